-- Only adds tables, as the step before it does. `details` and `state` are JSON, so that they can gain fields.

-- A race without a row has the defaults.
CREATE TABLE race_details (
    race TEXT PRIMARY KEY REFERENCES races (id) ON DELETE CASCADE,
    details TEXT NOT NULL
);

-- A run without a row has the defaults. Until its race ends, a computer rival's `log` is all that it is going to play.
CREATE TABLE run_details (
    race TEXT NOT NULL REFERENCES races (id) ON DELETE CASCADE,
    player BIGINT NOT NULL,
    details TEXT NOT NULL,
    PRIMARY KEY (race, player)
);

-- A room's latest match. It counts only while `races`, the number of its latest round's race, equals the room's.
CREATE TABLE matches (
    room TEXT PRIMARY KEY REFERENCES rooms (id) ON DELETE CASCADE,
    races BIGINT NOT NULL,
    state TEXT NOT NULL
);

-- Only adds tables, as the steps before it do.

-- A seat without a row has the defaults.
CREATE TABLE seat_details (
    room TEXT NOT NULL,
    player BIGINT NOT NULL,
    details TEXT NOT NULL,
    PRIMARY KEY (room, player),
    FOREIGN KEY (room, player) REFERENCES seats (room, player) ON DELETE CASCADE
);

-- A player's latest name, which is read in place of any that the room's other rows hold.
-- It stays for as long as the room or one of its races does.
CREATE TABLE renames (
    room TEXT NOT NULL,
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (room, player)
);

-- The last time that a race's server was away, on the race's own clock. It begins at the last sign of life, which
-- on PostgreSQL is in `clocks` as `alive` and the lease's epoch.
CREATE TABLE outages (
    race TEXT PRIMARY KEY REFERENCES races (id) ON DELETE CASCADE,
    began_ms BIGINT NOT NULL,
    ended_ms BIGINT NOT NULL
);

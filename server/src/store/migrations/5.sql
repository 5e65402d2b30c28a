-- Only adds tables, as the steps before it do. Dates are `YYYY-MM-DD` in UTC, and months are `YYYY-MM`.

-- Makes its room one for a single attempt at `puzzle`. `ghosts` is as in `challenges`.
CREATE TABLE attempt_rooms (
    room TEXT PRIMARY KEY REFERENCES rooms (id) ON DELETE CASCADE,
    puzzle TEXT NOT NULL,
    ghosts TEXT NOT NULL,
    begun BIGINT NOT NULL
);

-- A `deleted` league is found by nothing but expiry, which removes its rows a few at a time.
-- `amendments` counts the entries struck out or restored, so that a summary from before one is not stored.
CREATE TABLE leagues (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    ranking TEXT NOT NULL,
    hints BIGINT NOT NULL,
    locked BIGINT NOT NULL,
    owner BIGINT,
    next_member BIGINT NOT NULL,
    amendments BIGINT NOT NULL,
    created TEXT NOT NULL,
    active_at BIGINT NOT NULL,
    deleted BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX leagues_by_activity ON leagues (deleted, active_at);

-- One who has gone has no `token_hash`. `last_date` is the latest at which they asked for an attempt.
CREATE TABLE league_members (
    league TEXT NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
    member BIGINT NOT NULL,
    name TEXT NOT NULL,
    token_hash TEXT,
    named_by_owner BIGINT NOT NULL,
    joined TEXT NOT NULL,
    last_date TEXT,
    PRIMARY KEY (league, member)
);
CREATE INDEX league_members_present ON league_members (league, member) WHERE token_hash IS NOT NULL;
CREATE INDEX league_members_gone ON league_members (league, last_date) WHERE token_hash IS NULL;

CREATE TABLE league_days (
    league TEXT NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
    date TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    daily TEXT,
    par BIGINT NOT NULL,
    shortest BIGINT NOT NULL,
    PRIMARY KEY (league, date)
);

-- An attempt is an entry once it has `started_at`. Its room's saves write that, and `ended` and `log` with the results.
-- Those are copies, so that an entry outlives its room and its race.
CREATE TABLE league_attempts (
    league TEXT NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
    date TEXT NOT NULL,
    member BIGINT NOT NULL,
    room TEXT NOT NULL UNIQUE,
    disqualified BIGINT NOT NULL DEFAULT 0,
    started_at BIGINT,
    ended TEXT,
    log TEXT,
    PRIMARY KEY (league, date, member)
);
CREATE INDEX league_attempts_under_way ON league_attempts (league, member)
    WHERE started_at IS NOT NULL AND ended IS NULL;

-- What a month that is over leaves to later ones, so that a page never reads it again. Any row can be made anew.
CREATE TABLE league_months (
    league TEXT NOT NULL REFERENCES leagues (id) ON DELETE CASCADE,
    month TEXT NOT NULL,
    champions TEXT NOT NULL,
    points BIGINT NOT NULL,
    streaks TEXT NOT NULL,
    PRIMARY KEY (league, month)
);

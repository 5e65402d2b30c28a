-- Runs unchanged on SQLite and PostgreSQL, so it keeps to BIGINT and TEXT.
-- Moments are milliseconds since 1970, and flags are 0 or 1.

-- One row.
CREATE TABLE site (
    id TEXT PRIMARY KEY,
    last_epoch BIGINT NOT NULL DEFAULT 0,
    probes BIGINT NOT NULL DEFAULT 0
);

-- One row for each running server on PostgreSQL. Deleting it frees that server's rooms and fences its writes.
CREATE TABLE leases (
    epoch BIGINT PRIMARY KEY,
    sole BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    watch TEXT NOT NULL UNIQUE,
    settings TEXT NOT NULL,
    challenge TEXT,
    host BIGINT,
    stand_in BIGINT,
    next_player BIGINT NOT NULL,
    first_ghost BIGINT NOT NULL,
    races BIGINT NOT NULL,
    dailies TEXT NOT NULL,
    racing BIGINT NOT NULL,
    active_at BIGINT NOT NULL,
    owner BIGINT REFERENCES leases (epoch) ON DELETE SET NULL,
    claims BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX rooms_by_activity ON rooms (racing, active_at);
CREATE INDEX rooms_by_owner ON rooms (owner) WHERE owner IS NOT NULL;
CREATE INDEX rooms_by_challenge ON rooms (challenge) WHERE challenge IS NOT NULL;

CREATE TABLE seats (
    room TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    token_hash TEXT NOT NULL,
    bot BIGINT NOT NULL,
    sitting_out BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    stars BIGINT NOT NULL,
    away_since BIGINT,
    PRIMARY KEY (room, player)
);

-- A race outlives its room. `results` is the message of that name, and is written once.
CREATE TABLE races (
    id TEXT PRIMARY KEY,
    room TEXT NOT NULL,
    number BIGINT NOT NULL,
    puzzle TEXT NOT NULL,
    daily TEXT,
    par BIGINT NOT NULL,
    shortest BIGINT NOT NULL,
    ranking TEXT NOT NULL,
    time_limit_ms BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    interrupted BIGINT NOT NULL,
    ended_at BIGINT,
    fewest BIGINT,
    results TEXT,
    UNIQUE (room, number)
);
CREATE INDEX races_by_end ON races (ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX races_by_fewest ON races (puzzle, fewest) WHERE fewest IS NOT NULL;
CREATE INDEX races_by_room_fewest ON races (room, puzzle, fewest, number) WHERE fewest IS NOT NULL;

-- `log` is moves like `0>2@1534`, split by spaces; `<` marks an undo. It is whole once the run has ended.
CREATE TABLE runs (
    race TEXT NOT NULL REFERENCES races (id) ON DELETE CASCADE,
    player BIGINT NOT NULL,
    name TEXT NOT NULL,
    bot BIGINT NOT NULL,
    ghost BIGINT NOT NULL,
    self_reported BIGINT NOT NULL,
    lag_ms BIGINT NOT NULL,
    status TEXT NOT NULL,
    hinted BIGINT NOT NULL,
    log TEXT NOT NULL,
    PRIMARY KEY (race, player)
);

-- One row for each commit, with the moves of all of a server's rooms as lines of `race player n move`.
CREATE TABLE journal (
    epoch BIGINT NOT NULL,
    lines TEXT NOT NULL
);

-- The journal sorted by race, as lines of `player n move`. Only races under way have any.
CREATE TABLE moves (
    race TEXT NOT NULL REFERENCES races (id) ON DELETE CASCADE,
    lines TEXT NOT NULL
);
CREATE INDEX moves_by_race ON moves (race);

CREATE TABLE challenges (
    id TEXT PRIMARY KEY,
    puzzle TEXT NOT NULL,
    ranking TEXT NOT NULL,
    ghosts TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX challenges_by_age ON challenges (created_at);

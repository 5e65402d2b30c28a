-- Only adds tables. A new column would break the prepared statements of older nodes during an upgrade.

-- The challenge whose ghosts ran in a race. Their `runs` have no log: each is the start of its ghost's, in the same order.
CREATE TABLE race_challenges (
    race TEXT PRIMARY KEY REFERENCES races (id) ON DELETE CASCADE,
    challenge TEXT NOT NULL
);
CREATE INDEX race_challenges_by_challenge ON race_challenges (challenge);

-- The `ghosts` of an expired challenge, for as long as a race refers to them.
CREATE TABLE expired_challenges (
    id TEXT PRIMARY KEY,
    ghosts TEXT NOT NULL
);

-- A race under way with no player connected, which can be loaded whole. The row goes when the server that wrote it does.
-- The next server parks the race anew, as `interrupted`.
CREATE TABLE parked_races (
    race TEXT PRIMARY KEY REFERENCES races (id) ON DELETE CASCADE,
    lease BIGINT REFERENCES leases (epoch) ON DELETE CASCADE,
    ends_at BIGINT NOT NULL,
    grace_until BIGINT NOT NULL,
    interrupted BIGINT NOT NULL
);
CREATE INDEX parked_races_by_end ON parked_races (ends_at);
CREATE INDEX parked_races_by_lease ON parked_races (lease) WHERE lease IS NOT NULL;

-- What the clock last read, to notice when it jumps. The names are `alive` and `expiry`.
CREATE TABLE clocks (
    name TEXT PRIMARY KEY,
    moment BIGINT NOT NULL
);

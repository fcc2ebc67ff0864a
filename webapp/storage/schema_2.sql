-- Format 2. Released formats never change: a later one is a further file beside this one.
-- Columns marked JSON hold the class named beside them. Tables that format 1 had too are IF NOT EXISTS.

CREATE TABLE IF NOT EXISTS settings (
    name TEXT PRIMARY KEY,
    value NOT NULL
);

-- The columns after checks_made only repeat what the events say, so that no log is read to list matches.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,  -- lets devices in, and tells the same match in another file
    copy_of TEXT,  -- the first key of a match that went on differently in two files, and is kept twice
    checks_made INTEGER NOT NULL DEFAULT 0,
    practice INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0,
    started REAL,  -- Unix time
    watched_until REAL,  -- set while the clock runs
    scorecard TEXT  -- JSON Scorecard
);
CREATE INDEX running_matches ON matches (watched_until) WHERE watched_until IS NOT NULL;

CREATE TABLE events (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    now REAL NOT NULL,  -- on the host's own clock
    date TEXT NOT NULL,
    event TEXT NOT NULL,  -- JSON Event
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;

-- A table or a rack, photographed or tapped in. It is apart from the log, so that it can be deleted.
CREATE TABLE checks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- within its match, as events and addresses name it
    game INTEGER NOT NULL,  -- the stamp of its game
    made TEXT NOT NULL,
    device TEXT NOT NULL,
    kept INTEGER NOT NULL DEFAULT 0,
    rules TEXT NOT NULL,  -- JSON RuleSet
    question TEXT NOT NULL,  -- JSON Question
    draft TEXT NOT NULL,  -- JSON Draft, before any edit
    edits TEXT NOT NULL DEFAULT '[]',  -- JSON list of Edit
    UNIQUE (match_id, number)
);

CREATE TABLE IF NOT EXISTS photos (
    check_id INTEGER PRIMARY KEY REFERENCES checks ON DELETE CASCADE,
    jpeg BLOB NOT NULL
);

-- The table as a turn left it, by the table camera. Deleted when the checks of its game are.
CREATE TABLE sightings (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    turn INTEGER NOT NULL,  -- the stamps of that turn, of the next, and of their game
    ended INTEGER NOT NULL,
    game INTEGER NOT NULL,
    made TEXT NOT NULL,
    sighting TEXT NOT NULL,  -- JSON Sighting
    jpeg BLOB NOT NULL,  -- with racks painted over
    UNIQUE (match_id, turn),
    UNIQUE (match_id, ended)
);

-- The latest requests that took effect, so that a retry is answered without taking effect again.
CREATE TABLE IF NOT EXISTS taps (
    id INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,
    location TEXT NOT NULL
);

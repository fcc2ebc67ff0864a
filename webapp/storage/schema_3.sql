-- What format 3 adds to format 2.

CREATE TABLE groups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE  -- tells the same group in another file
);

CREATE TABLE group_events (
    group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    number INTEGER NOT NULL,
    now REAL NOT NULL,
    date TEXT NOT NULL,
    event TEXT NOT NULL,  -- JSON GroupEvent
    PRIMARY KEY (group_id, number)
) WITHOUT ROWID;

-- The columns after key, and all of night_tables, only repeat what the events say.
CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,  -- lets devices in, and tells the same night in another file
    group_key TEXT REFERENCES groups (key) ON DELETE CASCADE,
    day TEXT
);

CREATE TABLE night_events (
    night_id INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    number INTEGER NOT NULL,
    now REAL NOT NULL,
    date TEXT NOT NULL,
    event TEXT NOT NULL,  -- JSON NightEvent
    PRIMARY KEY (night_id, number)
) WITHOUT ROWID;

CREATE TABLE night_tables (
    match_key TEXT PRIMARY KEY,
    night_id INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX tables_of_a_night ON night_tables (night_id);

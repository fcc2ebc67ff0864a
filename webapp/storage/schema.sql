-- Format 1. Released formats never change: a later one is a further step in formats.py.
-- Columns marked JSON hold the dataclass named beside them.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value NOT NULL
);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL,
    started TEXT NOT NULL,
    players TEXT NOT NULL,  -- JSON list of names, in seat order
    rules TEXT NOT NULL,  -- JSON object of every house rule, so that a later preset cannot change the past
    hints INTEGER NOT NULL,
    practice INTEGER NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    started TEXT NOT NULL,
    play TEXT NOT NULL,  -- JSON Play
    deadline REAL,  -- that of a running clock, to find it without reading every game
    sheet TEXT NOT NULL,  -- JSON Sheet: the racks as entered so far
    result TEXT,  -- JSON GameScore, once confirmed
    UNIQUE (match_id, number)
);
CREATE INDEX running_games ON games (deadline) WHERE deadline IS NOT NULL;

-- What Undo goes back to, newest last.
CREATE TABLE earlier_plays (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    play TEXT NOT NULL  -- JSON Play
);
CREATE INDEX earlier_plays_of_game ON earlier_plays (game_id);

-- A table or a rack, photographed or tapped in.
CREATE TABLE checks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    device TEXT NOT NULL,
    question TEXT NOT NULL,  -- JSON Question
    draft TEXT NOT NULL,  -- JSON Draft
    earlier_draft TEXT,  -- JSON Draft before the last correction
    kept INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX checks_of_game ON checks (game_id);

CREATE TABLE photos (
    check_id INTEGER PRIMARY KEY REFERENCES checks ON DELETE CASCADE,
    jpeg BLOB NOT NULL
);

-- The latest requests that took effect, so that a retry is answered without taking effect again.
CREATE TABLE taps (
    id INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,
    location TEXT NOT NULL
);

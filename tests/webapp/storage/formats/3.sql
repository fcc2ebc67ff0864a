-- A database of format 3, stopped between two rounds of a club night. Never edit this file.
PRAGMA user_version = 3;
BEGIN TRANSACTION;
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
CREATE TABLE events (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    now REAL NOT NULL,  -- on the host's own clock
    date TEXT NOT NULL,
    event TEXT NOT NULL,  -- JSON Event
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,1000.0,'2026-12-31T06:44:42.400684+00:00','{"type":"MatchStarted","players":[{"name":"Anna","presence":"playing","extra_seconds":0,"own_opening":null},{"name":"Ben","presence":"playing","extra_seconds":0,"own_opening":null}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false,"joker_to_new_meld":false},"hints":false,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":0,"finish_points":0},"starter":"Anna","practice":false}');
INSERT INTO "events" VALUES(1,2,1000.0,'2026-12-31T06:44:42.406591+00:00','{"type":"RackEntered","game":1,"seat":0,"entry":{"total":0,"counted":false,"pieces":[],"unopened":false,"could_open":false},"amends":false}');
INSERT INTO "events" VALUES(1,3,1000.0,'2026-12-31T06:44:42.414014+00:00','{"type":"RackEntered","game":1,"seat":1,"entry":{"total":7,"counted":false,"pieces":[],"unopened":false,"could_open":false},"amends":false}');
INSERT INTO "events" VALUES(1,4,1000.0,'2026-12-31T06:44:42.418719+00:00','{"type":"GameScored","game":1,"result":{"scores":{"Anna":7,"Ben":-7},"winners":["Anna"],"racks":{"Anna":0,"Ben":7},"went_out":true},"ends_match":false,"reopens_match":false}');
INSERT INTO "events" VALUES(2,1,1000.0,'2026-12-31T06:44:42.450134+00:00','{"type":"MatchStarted","players":[{"name":"Ben","presence":"playing","extra_seconds":0,"own_opening":null},{"name":"Cal","presence":"playing","extra_seconds":0,"own_opening":null}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false,"joker_to_new_meld":false},"hints":false,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":1,"finish_points":0},"starter":"Ben","practice":false}');
INSERT INTO "events" VALUES(2,2,1000.0,'2026-12-31T06:44:42.455077+00:00','{"type":"GameTyped","game":1,"starter":"Ben","sheet":{"entries":[{"total":null,"counted":false,"pieces":[],"unopened":false,"could_open":false},{"total":20,"counted":false,"pieces":[],"unopened":false,"could_open":false}],"marked_out":0},"result":{"scores":{"Ben":20,"Cal":-20},"winners":["Ben"],"racks":{"Ben":0,"Cal":20},"went_out":true},"ends_match":true,"follows":false}');
INSERT INTO "events" VALUES(3,1,1000.0,'2026-12-31T06:44:42.450518+00:00','{"type":"MatchStarted","players":[{"name":"Ana","presence":"playing","extra_seconds":0,"own_opening":null},{"name":"Zoe","presence":"playing","extra_seconds":0,"own_opening":null}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false,"joker_to_new_meld":false},"hints":false,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":1,"finish_points":0},"starter":"Ana","practice":false}');
INSERT INTO "events" VALUES(3,2,1000.0,'2026-12-31T06:44:42.464083+00:00','{"type":"GameTyped","game":1,"starter":"Ana","sheet":{"entries":[{"total":9,"counted":false,"pieces":[],"unopened":false,"could_open":false},{"total":null,"counted":false,"pieces":[],"unopened":false,"could_open":false}],"marked_out":1},"result":{"scores":{"Ana":-9,"Zoe":9},"winners":["Zoe"],"racks":{"Ana":9,"Zoe":0},"went_out":true},"ends_match":true,"follows":false}');
CREATE TABLE group_events (
    group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
    number INTEGER NOT NULL,
    now REAL NOT NULL,
    date TEXT NOT NULL,
    event TEXT NOT NULL,  -- JSON GroupEvent
    PRIMARY KEY (group_id, number)
) WITHOUT ROWID;
INSERT INTO "group_events" VALUES(1,1,1000.0,'2026-12-31T06:44:42.422083+00:00','{"type":"GroupFounded","name":"Club","people":[{"name":"Ana","presence":"playing","extra_seconds":0,"own_opening":null},{"name":"Ben","presence":"playing","extra_seconds":0,"own_opening":null},{"name":"Cal","presence":"playing","extra_seconds":0,"own_opening":null},{"name":"Zoe","presence":"playing","extra_seconds":0,"own_opening":null}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false,"joker_to_new_meld":false},"hints":false,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":0,"finish_points":0}}');
INSERT INTO "group_events" VALUES(1,2,1000.0,'2026-12-31T06:44:42.426552+00:00','{"type":"MatchesMoved","holds":{"match-key":true},"players":[{"name":"Anna","presence":"playing","extra_seconds":0,"own_opening":null}]}');
INSERT INTO "group_events" VALUES(1,3,1000.0,'2026-12-31T06:44:42.431577+00:00','{"type":"PeopleMerged","spelling":"Anna","into":{"name":"Ana","presence":"playing","extra_seconds":0,"own_opening":null}}');
INSERT INTO "group_events" VALUES(1,4,1000.0,'2026-12-31T06:44:42.436775+00:00','{"type":"SeasonSet","name":"Autumn","span":{"first":"2026-09-01","last":null}}');
INSERT INTO "group_events" VALUES(1,5,1000.0,'2026-12-31T06:44:42.474787+00:00','{"type":"GroupRevised","name":"Club","people":[{"name":"Ana","presence":"playing","extra_seconds":0,"own_opening":null},{"name":"Ben","presence":"playing","extra_seconds":0,"own_opening":null},{"name":"Cal","presence":"playing","extra_seconds":0,"own_opening":null},{"name":"Zoë","presence":"playing","extra_seconds":60,"own_opening":15}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false,"joker_to_new_meld":false},"hints":false,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":0,"finish_points":0},"renamed":{"Zoe":"Zoë"}}');
INSERT INTO "group_events" VALUES(1,6,1000.0,'2026-12-31T06:44:42.499854+00:00','{"type":"PeopleCame","players":[{"name":"Dee","presence":"playing","extra_seconds":0,"own_opening":null}],"match":null}');
CREATE TABLE groups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE  -- tells the same group in another file
);
INSERT INTO "groups" VALUES(1,'7c9bcf888ce3914230f79119cd8bc360');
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
INSERT INTO "matches" VALUES(1,'match-key',NULL,0,0,0,1.79869948240068411827e+09,NULL,'{"id":1,"started":"2026-12-31T06:44:42.400684Z","players":[{"name":"Anna","presence":"playing","extra_seconds":0,"own_opening":null},{"name":"Ben","presence":"playing","extra_seconds":0,"own_opening":null}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false,"joker_to_new_meld":false},"hints":false,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":0,"finish_points":0},"games":[{"number":1,"started":"2026-12-31T06:44:42.400684Z","rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false,"joker_to_new_meld":false},"result":{"scores":{"Anna":7,"Ben":-7},"winners":["Anna"],"racks":{"Anna":0,"Ben":7},"went_out":true},"thinking":{}}],"finished":false,"first_key":"","is_copy":false,"key":""}');
INSERT INTO "matches" VALUES(2,'00649bffcbace6e6f1138b13bf7207ea',NULL,0,0,1,1.79869948245013403899e+09,NULL,'{"id":2,"started":"2026-12-31T06:44:42.450134Z","players":[{"name":"Ben","presence":"playing","extra_seconds":0,"own_opening":null},{"name":"Cal","presence":"playing","extra_seconds":0,"own_opening":null}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false,"joker_to_new_meld":false},"hints":false,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":1,"finish_points":0},"games":[{"number":1,"started":"2026-12-31T06:44:42.450134Z","rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false,"joker_to_new_meld":false},"result":{"scores":{"Ben":20,"Cal":-20},"winners":["Ben"],"racks":{"Ben":0,"Cal":20},"went_out":true},"thinking":{}}],"finished":true,"first_key":"","is_copy":false,"key":""}');
INSERT INTO "matches" VALUES(3,'39e6effa5a044721501f2b96fd575537',NULL,0,0,1,1.79869948245051789284e+09,NULL,'{"id":3,"started":"2026-12-31T06:44:42.450518Z","players":[{"name":"Ana","presence":"playing","extra_seconds":0,"own_opening":null},{"name":"Zoe","presence":"playing","extra_seconds":0,"own_opening":null}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false,"joker_to_new_meld":false},"hints":false,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":1,"finish_points":0},"games":[{"number":1,"started":"2026-12-31T06:44:42.450518Z","rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false,"joker_to_new_meld":false},"result":{"scores":{"Ana":-9,"Zoe":9},"winners":["Zoe"],"racks":{"Ana":9,"Zoe":0},"went_out":true},"thinking":{}}],"finished":true,"first_key":"","is_copy":false,"key":""}');
CREATE TABLE night_events (
    night_id INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    number INTEGER NOT NULL,
    now REAL NOT NULL,
    date TEXT NOT NULL,
    event TEXT NOT NULL,  -- JSON NightEvent
    PRIMARY KEY (night_id, number)
) WITHOUT ROWID;
INSERT INTO "night_events" VALUES(1,1,1000.0,'2026-12-31T06:44:42.442436+00:00','{"type":"NightPlanned","group":"7c9bcf888ce3914230f79119cd8bc360","seed":4081909469,"plan":{"rounds":3,"games":1,"pairs":true,"method":"mixed","final":true},"players":["Ana","Ben","Cal","Zoe"],"seated":{"number":1,"seating":[["Ana","Cal"],["Ben","Zoe"]],"is_final":false,"named":0,"keys":[]}}');
INSERT INTO "night_events" VALUES(1,2,1000.0,'2026-12-31T06:44:42.446330+00:00','{"type":"SeatsSwapped","names":["Ana","Ben"],"seated":{"number":1,"seating":[["Ben","Cal"],["Ana","Zoe"]],"is_final":false,"named":1798699482.442436,"keys":[]}}');
INSERT INTO "night_events" VALUES(1,3,1000.0,'2026-12-31T06:44:42.449471+00:00','{"type":"RoundStarted","keys":["00649bffcbace6e6f1138b13bf7207ea","39e6effa5a044721501f2b96fd575537"]}');
INSERT INTO "night_events" VALUES(1,4,1000.0,'2026-12-31T06:44:42.478728+00:00','{"type":"NightEnded"}');
INSERT INTO "night_events" VALUES(1,5,1000.0,'2026-12-31T06:44:42.483893+00:00','{"type":"Undone","replays":true}');
INSERT INTO "night_events" VALUES(1,6,1000.0,'2026-12-31T06:44:42.492732+00:00','{"type":"RoundSeated","seated":{"number":2,"seating":[["Zoë","Cal"],["Ana","Ben"]],"is_final":false,"named":0,"keys":[]}}');
INSERT INTO "night_events" VALUES(1,7,1000.0,'2026-12-31T06:44:42.499184+00:00','{"type":"NightRevised","plan":{"rounds":3,"games":1,"pairs":true,"method":"mixed","final":true},"players":["Ana","Ben","Cal","Zoë","Dee"],"seated":{"number":2,"seating":[["Cal","Zoë"],["Ana","Dee","Ben"]],"is_final":false,"named":0,"keys":[]}}');
CREATE TABLE night_tables (
    match_key TEXT PRIMARY KEY,
    night_id INTEGER NOT NULL REFERENCES nights ON DELETE CASCADE,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "night_tables" VALUES('00649bffcbace6e6f1138b13bf7207ea',1,1,1);
INSERT INTO "night_tables" VALUES('39e6effa5a044721501f2b96fd575537',1,1,2);
CREATE TABLE nights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,  -- lets devices in, and tells the same night in another file
    group_key TEXT REFERENCES groups (key) ON DELETE CASCADE,
    day TEXT
);
INSERT INTO "nights" VALUES(1,'night-key','7c9bcf888ce3914230f79119cd8bc360','2026-12-31');
CREATE TABLE photos (
    check_id INTEGER PRIMARY KEY REFERENCES checks ON DELETE CASCADE,
    jpeg BLOB NOT NULL
);
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value NOT NULL
);
INSERT INTO "settings" VALUES('host_key','host-key');
INSERT INTO "settings" VALUES('alive',1000.0);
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
CREATE TABLE taps (
    id INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,
    location TEXT NOT NULL
);
CREATE INDEX running_matches ON matches (watched_until) WHERE watched_until IS NOT NULL;
CREATE INDEX tables_of_a_night ON night_tables (night_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',3);
INSERT INTO "sqlite_sequence" VALUES('groups',1);
INSERT INTO "sqlite_sequence" VALUES('nights',1);
COMMIT;

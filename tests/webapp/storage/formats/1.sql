-- A database of format 1, stopped in the middle of a match's second game. Never edit this file.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE checks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    device TEXT NOT NULL,
    question TEXT NOT NULL,  -- JSON Question
    draft TEXT NOT NULL,  -- JSON Draft
    earlier_draft TEXT,  -- JSON Draft before the last correction
    kept INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "checks" VALUES(2,2,'phone','{"ask":"turn","seat":0,"turn":1,"opening":true,"before":{"melds":[],"turn":1},"late":false,"for_hint":null,"sample":false}','{"size":null,"pieces":[{"piece":{"suit":"r","rank":10},"x":0,"y":0,"outline":[[0,0],[0,0],[0,0],[0,0]],"place":"table","confidence":1.0,"alternatives":[]},{"piece":{"suit":"r","rank":11},"x":0,"y":0,"outline":[[0,0],[0,0],[0,0],[0,0]],"place":"table","confidence":1.0,"alternatives":[]},{"piece":{"suit":"J","rank":0},"x":0,"y":0,"outline":[[0,0],[0,0],[0,0],[0,0]],"place":"table","confidence":1.0,"alternatives":[]}],"rows":[[0,1,2]],"cautions":[],"corrected":true,"row_closed":false}','{"size":null,"pieces":[{"piece":{"suit":"r","rank":10},"x":0,"y":0,"outline":[[0,0],[0,0],[0,0],[0,0]],"place":"table","confidence":1.0,"alternatives":[]},{"piece":{"suit":"r","rank":11},"x":0,"y":0,"outline":[[0,0],[0,0],[0,0],[0,0]],"place":"table","confidence":1.0,"alternatives":[]}],"rows":[[0,1]],"cautions":[],"corrected":true,"row_closed":false}',0);
INSERT INTO "checks" VALUES(3,2,'phone','{"ask":"melds","seat":2,"turn":3,"opening":true,"before":{"melds":[[{"suit":"r","rank":10},{"suit":"r","rank":11},{"suit":"J","rank":0}]],"turn":3},"late":false,"for_hint":null,"sample":false}','{"size":[1200,900],"pieces":[{"piece":{"suit":"r","rank":4},"x":100,"y":100,"outline":[[75,65],[125,65],[125,135],[75,135]],"place":"table","confidence":0.99,"alternatives":[]},{"piece":{"suit":"r","rank":5},"x":150,"y":100,"outline":[[125,65],[175,65],[175,135],[125,135]],"place":"table","confidence":0.6,"alternatives":[{"suit":"o","rank":5},null]},{"piece":{"suit":"r","rank":6},"x":200,"y":100,"outline":[[175,65],[225,65],[225,135],[175,135]],"place":"table","confidence":1.0,"alternatives":[]}],"rows":[[0,1,2]],"cautions":[{"code":"hole","region":"middle","at":[250,100],"meld":0}],"corrected":true,"row_closed":false}','{"size":[1200,900],"pieces":[{"piece":{"suit":"r","rank":4},"x":100,"y":100,"outline":[[75,65],[125,65],[125,135],[75,135]],"place":"table","confidence":0.99,"alternatives":[]},{"piece":{"suit":"r","rank":5},"x":150,"y":100,"outline":[[125,65],[175,65],[175,135],[125,135]],"place":"table","confidence":0.6,"alternatives":[{"suit":"o","rank":5},null]},{"piece":{"suit":"r","rank":7},"x":200,"y":100,"outline":[[175,65],[225,65],[225,135],[175,135]],"place":"table","confidence":0.99,"alternatives":[]}],"rows":[[0,1,2]],"cautions":[{"code":"hole","region":"middle","at":[250,100],"meld":0}],"corrected":false,"row_closed":false}',1);
CREATE TABLE earlier_plays (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    play TEXT NOT NULL  -- JSON Play
);
INSERT INTO "earlier_plays" VALUES(1,2,'{"starter":0,"clock":{"banked":90.0,"deadline":null,"interrupted":false},"begun":true,"turn":1,"stamp":1,"added":0.0,"opened":[],"table":{"melds":[],"turn":1},"shown":null}');
INSERT INTO "earlier_plays" VALUES(2,2,'{"starter":0,"clock":{"banked":90.0,"deadline":null,"interrupted":false},"begun":true,"turn":2,"stamp":2,"added":0.0,"opened":[0],"table":{"melds":[[{"suit":"r","rank":10},{"suit":"r","rank":11},{"suit":"J","rank":0}]],"turn":2},"shown":null}');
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
INSERT INTO "games" VALUES(1,1,1,'2026-12-25T20:00:00+00:00','{"starter":0,"clock":{"banked":90,"deadline":null,"interrupted":false},"begun":false,"turn":1,"stamp":0,"added":0,"opened":[],"table":{"melds":[],"turn":1},"shown":null}',NULL,'{"entries":[{"total":0,"pieces":[],"unopened":false,"could_open":false},{"total":7,"pieces":[],"unopened":false,"could_open":false},{"total":35,"pieces":[{"suit":"r","rank":5},{"suit":"J","rank":0}],"unopened":false,"could_open":false}]}','{"scores":{"Ana":42,"Ben":-7,"Zoë":-35},"winners":["Ana"],"racks":{"Ana":0,"Ben":7,"Zoë":35},"went_out":true}');
INSERT INTO "games" VALUES(2,1,2,'2026-12-25T20:00:00+00:00','{"starter":0,"clock":{"banked":0.0,"deadline":1090.0,"interrupted":false},"begun":true,"turn":3,"stamp":3,"added":0.0,"opened":[0],"table":{"melds":[[{"suit":"r","rank":10},{"suit":"r","rank":11},{"suit":"J","rank":0}]],"turn":3},"shown":3}',1090.0,'{"entries":[{"total":null,"pieces":[],"unopened":false,"could_open":false},{"total":null,"pieces":[],"unopened":false,"could_open":false},{"total":null,"pieces":[],"unopened":false,"could_open":false}]}',NULL);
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
INSERT INTO "matches" VALUES(1,'match-key','2026-12-25T20:00:00+00:00','["Ana","Ben","Zoë"]','{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":90,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0}',1,0,0);
CREATE TABLE photos (
    check_id INTEGER PRIMARY KEY REFERENCES checks ON DELETE CASCADE,
    jpeg BLOB NOT NULL
);
INSERT INTO "photos" VALUES(3,X'FFD8FFD9');
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value NOT NULL
);
INSERT INTO "settings" VALUES('keep_photos',1);
INSERT INTO "settings" VALUES('alive',1012.0);
INSERT INTO "settings" VALUES('host_key','host-key');
CREATE TABLE taps (
    id INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,
    location TEXT NOT NULL
);
INSERT INTO "taps" VALUES(1,'/m/1/checks/3/tablet 1-2-3-4','/m/1/checks/3');
CREATE INDEX running_games ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX earlier_plays_of_game ON earlier_plays (game_id);
CREATE INDEX checks_of_game ON checks (game_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',1);
INSERT INTO "sqlite_sequence" VALUES('games',2);
INSERT INTO "sqlite_sequence" VALUES('checks',3);
INSERT INTO "sqlite_sequence" VALUES('earlier_plays',2);
COMMIT;

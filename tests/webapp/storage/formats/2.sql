-- A database of format 2, stopped in the middle of a match's third game. Never edit this file.
PRAGMA user_version = 2;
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
INSERT INTO "checks" VALUES(2,1,2,18,'2026-12-25T20:00:00+00:00','phone',0,'{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":50,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false}','{"ask":"turn","seat":0,"player":"Ana","turn":1,"stamp":18,"opening":true,"before":{"melds":[],"turn":1,"stamp":0},"vouched":true,"late":false,"previous_seat":null,"just_begun":false,"for_hint":null,"sample":false,"alone":null}','{"size":[1200,900],"pieces":[{"piece":{"suit":"r","rank":10},"x":100,"y":100,"outline":[[75,65],[125,65],[125,135],[75,135]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null},{"piece":{"suit":"r","rank":11},"x":150,"y":100,"outline":[[125,65],[175,65],[175,135],[125,135]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null},{"piece":{"suit":"J","rank":0},"x":200,"y":100,"outline":[[175,65],[225,65],[225,135],[175,135]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null}],"rows":[[0,1,2]],"cautions":[],"corrected":false,"row_closed":false}','[]');
INSERT INTO "checks" VALUES(3,1,3,18,'2026-12-25T20:00:00+00:00','phone',0,'{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":50,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false}','{"ask":"table","seat":1,"player":"Benito","turn":2,"stamp":20,"opening":true,"before":{"melds":[[{"suit":"r","rank":10},{"suit":"r","rank":11},{"suit":"J","rank":0}]],"turn":2,"stamp":20},"vouched":true,"late":false,"previous_seat":0,"just_begun":true,"for_hint":null,"sample":false,"alone":null}','{"size":[1200,900],"pieces":[{"piece":{"suit":"J","rank":0},"x":100,"y":100,"outline":[[75,65],[125,65],[125,135],[75,135]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null},{"piece":{"suit":"r","rank":11},"x":150,"y":100,"outline":[[125,65],[175,65],[175,135],[125,135]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null},{"piece":{"suit":"r","rank":10},"x":200,"y":100,"outline":[[175,65],[225,65],[225,135],[175,135]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null}],"rows":[[0,1,2]],"cautions":[],"corrected":false,"row_closed":false}','[]');
INSERT INTO "checks" VALUES(4,1,4,18,'2026-12-25T20:00:00+00:00','phone',0,'{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":50,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false}','{"ask":"hint","seat":2,"player":"Zoë","turn":3,"stamp":23,"opening":true,"before":{"melds":[[{"suit":"J","rank":0},{"suit":"r","rank":11},{"suit":"r","rank":10}]],"turn":3,"stamp":21},"vouched":true,"late":false,"previous_seat":1,"just_begun":true,"for_hint":null,"sample":false,"alone":null}','{"size":null,"pieces":[],"rows":[],"cautions":[],"corrected":false,"row_closed":true}','[{"type":"TapIn","piece":{"suit":"k","rank":1},"place":"rack"}]');
INSERT INTO "checks" VALUES(5,1,5,18,'2026-12-25T20:00:00+00:00','phone',1,'{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":50,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false}','{"ask":"melds","seat":2,"player":"Zoë","turn":3,"stamp":23,"opening":true,"before":{"melds":[[{"suit":"J","rank":0},{"suit":"r","rank":11},{"suit":"r","rank":10}]],"turn":3,"stamp":21},"vouched":true,"late":false,"previous_seat":1,"just_begun":true,"for_hint":null,"sample":false,"alone":null}','{"size":[1200,900],"pieces":[{"piece":{"suit":"r","rank":4},"x":100,"y":100,"outline":[[75,65],[125,65],[125,135],[75,135]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null},{"piece":{"suit":"r","rank":5},"x":150,"y":100,"outline":[[125,65],[175,65],[175,135],[125,135]],"place":"table","confidence":0.6,"alternatives":[{"suit":"o","rank":5}],"ink_may_be":null},{"piece":{"suit":"r","rank":6},"x":200,"y":100,"outline":[[175,65],[225,65],[225,135],[175,135]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null},{"piece":{"suit":"r","rank":9},"x":250,"y":100,"outline":[[225,65],[275,65],[275,135],[225,135]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null},{"piece":{"suit":"k","rank":1},"x":100,"y":190,"outline":[[75,155],[125,155],[125,225],[75,225]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null},{"piece":{"suit":"k","rank":2},"x":150,"y":190,"outline":[[125,155],[175,155],[175,225],[125,225]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null},{"piece":{"suit":"k","rank":3},"x":200,"y":190,"outline":[[175,155],[225,155],[225,225],[175,225]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null},{"piece":{"suit":"b","rank":1},"x":100,"y":280,"outline":[[75,245],[125,245],[125,315],[75,315]],"place":"table","confidence":0.99,"alternatives":[],"ink_may_be":null}],"rows":[[0,1,2,3],[4,5,6],[7]],"cautions":[{"caution":{"code":"hole","region":"middle","at":[300,100],"meld":null,"mild":false,"alone":false},"numbers":[0,1,2,3]}],"corrected":false,"row_closed":false}','[{"type":"Change","number":3,"piece":{"suit":"r","rank":7}},{"type":"Remove","number":3},{"type":"UndoEdit"},{"type":"RedoEdit"},{"type":"Insert","number":6,"piece":{"suit":"k","rank":4},"after":true},{"type":"PlaceOnPhoto","piece":{"suit":"r","rank":3},"at":[50,100]},{"type":"Split","number":5},{"type":"Join","number":4,"other":5},{"type":"MoveRow","number":7,"place":"rack"}]');
INSERT INTO "checks" VALUES(6,1,6,18,'2026-12-25T20:00:00+00:00','phone',0,'{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":50,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false}','{"ask":"melds","seat":2,"player":"Zoë","turn":3,"stamp":23,"opening":true,"before":{"melds":[[{"suit":"J","rank":0},{"suit":"r","rank":11},{"suit":"r","rank":10}]],"turn":3,"stamp":21},"vouched":true,"late":false,"previous_seat":1,"just_begun":true,"for_hint":null,"sample":false,"alone":null}','{"size":null,"pieces":[],"rows":[],"cautions":[],"corrected":false,"row_closed":true}','[{"type":"TapIn","piece":{"suit":"k","rank":1},"place":"table"},{"type":"TapIn","piece":{"suit":"k","rank":2},"place":"table"},{"type":"TapIn","piece":{"suit":"k","rank":3},"place":"table"},{"type":"NewRow"},{"type":"TapIn","piece":{"suit":"b","rank":1},"place":"table"}]');
CREATE TABLE events (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    now REAL NOT NULL,  -- on the host's own clock
    date TEXT NOT NULL,
    event TEXT NOT NULL,  -- JSON Event
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,1,1000.0,'2026-12-27T00:03:21.983194+00:00','{"type":"MatchStarted","players":[{"name":"Ana","presence":"playing","extra_seconds":0},{"name":"Ben","presence":"playing","extra_seconds":0},{"name":"Zoë","presence":"playing","extra_seconds":0}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false},"hints":true,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":0,"finish_points":0},"starter":"Ana","practice":false}');
INSERT INTO "events" VALUES(1,2,1000.0,'2026-12-27T00:03:22.421058+00:00','{"type":"StarterChosen","seat":0}');
INSERT INTO "events" VALUES(1,3,1000.0,'2026-12-27T00:03:22.441604+00:00','{"type":"StarterChosen","seat":1}');
INSERT INTO "events" VALUES(1,4,1000.0,'2026-12-27T00:03:22.475973+00:00','{"type":"ClockStarted"}');
INSERT INTO "events" VALUES(1,5,1000.0,'2026-12-27T00:03:22.499309+00:00','{"type":"TimeAdded","seconds":30.0}');
INSERT INTO "events" VALUES(1,6,1000.0,'2026-12-27T00:03:22.512793+00:00','{"type":"OpenedMarked","seat":1,"opened":true}');
INSERT INTO "events" VALUES(1,7,1000.0,'2026-12-27T00:03:22.543346+00:00','{"type":"GameAbandoned"}');
INSERT INTO "events" VALUES(1,8,1000.0,'2026-12-27T00:03:22.558574+00:00','{"type":"GameDealt","starter":"Zoë"}');
INSERT INTO "events" VALUES(1,9,1000.0,'2026-12-27T00:03:22.570426+00:00','{"type":"WentOut","game":2,"seat":0}');
INSERT INTO "events" VALUES(1,10,1000.0,'2026-12-27T00:03:23.064307+00:00','{"type":"CheckChanged","check":1}');
INSERT INTO "events" VALUES(1,11,1000.0,'2026-12-27T00:03:23.108496+00:00','{"type":"CheckChanged","check":1}');
INSERT INTO "events" VALUES(1,12,1000.0,'2026-12-27T00:03:23.149781+00:00','{"type":"RackEntered","game":2,"seat":2,"entry":{"total":35,"counted":true,"pieces":[{"suit":"r","rank":5},{"suit":"J","rank":0}],"unopened":false,"could_open":false}}');
INSERT INTO "events" VALUES(1,13,1000.0,'2026-12-27T00:03:23.180222+00:00','{"type":"RackEntered","game":2,"seat":1,"entry":{"total":7,"counted":false,"pieces":[],"unopened":false,"could_open":false}}');
INSERT INTO "events" VALUES(1,14,1000.0,'2026-12-27T00:03:23.218426+00:00','{"type":"GameScored","game":2,"result":{"scores":{"Ana":42,"Ben":-7,"Zoë":-35},"winners":["Ana"],"racks":{"Ana":0,"Ben":7,"Zoë":35},"went_out":true},"ends_match":false}');
INSERT INTO "events" VALUES(1,15,1000.0,'2026-12-27T00:03:23.330275+00:00','{"type":"MatchEnded"}');
INSERT INTO "events" VALUES(1,16,1000.0,'2026-12-27T00:03:23.370828+00:00','{"type":"MatchReopened"}');
INSERT INTO "events" VALUES(1,17,1000.0,'2026-12-27T00:03:23.408131+00:00','{"type":"GameDealt","starter":"Ana"}');
INSERT INTO "events" VALUES(1,18,1000.0,'2026-12-27T00:03:23.434355+00:00','{"type":"MatchRevised","players":[{"name":"Ana","presence":"playing","extra_seconds":0},{"name":"Benito","presence":"playing","extra_seconds":30},{"name":"Zoë","presence":"playing","extra_seconds":0},{"name":"Dee","presence":"playing","extra_seconds":0}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":50,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false},"hints":true,"clock":"bank","bank_minutes":10,"delay_seconds":10,"finish_games":5,"finish_points":0},"renamed":{"Ben":"Benito"}}');
INSERT INTO "events" VALUES(1,19,1000.0,'2026-12-27T00:03:23.454745+00:00','{"type":"ClockStarted"}');
INSERT INTO "events" VALUES(1,20,1025.0,'2026-12-27T00:03:24.337614+00:00','{"type":"TurnEnded","drew":false,"table":[[{"suit":"r","rank":10},{"suit":"r","rank":11},{"suit":"J","rank":0}]],"opened":true}');
INSERT INTO "events" VALUES(1,21,1025.0,'2026-12-27T00:03:24.417663+00:00','{"type":"TableKept","table":[[{"suit":"J","rank":0},{"suit":"r","rank":11},{"suit":"r","rank":10}]],"opened_by":null}');
INSERT INTO "events" VALUES(1,22,1025.0,'2026-12-27T00:03:24.448961+00:00','{"type":"PlayerLeft","seat":3}');
INSERT INTO "events" VALUES(1,23,1025.0,'2026-12-27T00:03:24.466805+00:00','{"type":"TurnEnded","drew":true,"table":null,"opened":false}');
INSERT INTO "events" VALUES(1,24,1025.0,'2026-12-27T00:03:24.501212+00:00','{"type":"Undone"}');
INSERT INTO "events" VALUES(1,25,1025.0,'2026-12-27T00:03:24.517703+00:00','{"type":"Redone"}');
INSERT INTO "events" VALUES(1,26,1025.0,'2026-12-27T00:03:24.545973+00:00','{"type":"HintTaken","seat":2}');
INSERT INTO "events" VALUES(1,27,1025.0,'2026-12-27T00:03:24.594839+00:00','{"type":"CheckChanged","check":4}');
INSERT INTO "events" VALUES(1,28,1025.0,'2026-12-27T00:03:24.992200+00:00','{"type":"CheckChanged","check":5}');
INSERT INTO "events" VALUES(1,29,1025.0,'2026-12-27T00:03:25.051873+00:00','{"type":"CheckChanged","check":5}');
INSERT INTO "events" VALUES(1,30,1025.0,'2026-12-27T00:03:25.105690+00:00','{"type":"CheckChanged","check":5}');
INSERT INTO "events" VALUES(1,31,1025.0,'2026-12-27T00:03:25.165770+00:00','{"type":"CheckChanged","check":5}');
INSERT INTO "events" VALUES(1,32,1025.0,'2026-12-27T00:03:25.205661+00:00','{"type":"CheckChanged","check":5}');
INSERT INTO "events" VALUES(1,33,1025.0,'2026-12-27T00:03:25.252318+00:00','{"type":"CheckChanged","check":5}');
INSERT INTO "events" VALUES(1,34,1025.0,'2026-12-27T00:03:25.305342+00:00','{"type":"CheckChanged","check":5}');
INSERT INTO "events" VALUES(1,35,1025.0,'2026-12-27T00:03:25.358308+00:00','{"type":"CheckChanged","check":5}');
INSERT INTO "events" VALUES(1,36,1025.0,'2026-12-27T00:03:25.410682+00:00','{"type":"CheckChanged","check":5}');
INSERT INTO "events" VALUES(1,37,1025.0,'2026-12-27T00:03:25.510887+00:00','{"type":"CheckChanged","check":6}');
INSERT INTO "events" VALUES(1,38,1025.0,'2026-12-27T00:03:25.551777+00:00','{"type":"CheckChanged","check":6}');
INSERT INTO "events" VALUES(1,39,1025.0,'2026-12-27T00:03:25.599738+00:00','{"type":"CheckChanged","check":6}');
INSERT INTO "events" VALUES(1,40,1025.0,'2026-12-27T00:03:25.664273+00:00','{"type":"CheckChanged","check":6}');
INSERT INTO "events" VALUES(1,41,1025.0,'2026-12-27T00:03:25.722263+00:00','{"type":"CheckChanged","check":6}');
INSERT INTO "events" VALUES(1,42,1025.0,'2026-12-27T00:03:25.779838+00:00','{"type":"CheckChanged","check":6}');
INSERT INTO "events" VALUES(1,43,1025.0,'2026-12-27T00:03:25.840669+00:00','{"type":"CheckChanged","check":6}');
INSERT INTO "events" VALUES(1,44,1025.0,'2026-12-27T00:03:25.881804+00:00','{"type":"RulingShown","check":5}');
INSERT INTO "events" VALUES(1,45,1025.0,'2026-12-27T00:03:25.930723+00:00','{"type":"ClockStopped","reason":"challenge"}');
INSERT INTO "events" VALUES(1,46,1025.0,'2026-12-27T00:03:25.953808+00:00','{"type":"ClockStarted"}');
INSERT INTO "events" VALUES(2,1,1037.0,'2026-12-27T00:03:26.061405+00:00','{"type":"MatchStarted","players":[{"name":"Ana","presence":"playing","extra_seconds":0},{"name":"Ben","presence":"playing","extra_seconds":0},{"name":"Cal","presence":"playing","extra_seconds":0}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false},"hints":true,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":0,"finish_points":0},"starter":"Ana","practice":false}');
INSERT INTO "events" VALUES(2,2,1037.0,'2026-12-27T00:03:26.120625+00:00','{"type":"RackEntered","game":1,"seat":0,"entry":{"total":0,"counted":false,"pieces":[],"unopened":false,"could_open":false}}');
INSERT INTO "events" VALUES(2,3,1037.0,'2026-12-27T00:03:26.155810+00:00','{"type":"RackEntered","game":1,"seat":1,"entry":{"total":1,"counted":false,"pieces":[],"unopened":false,"could_open":false}}');
INSERT INTO "events" VALUES(2,4,1037.0,'2026-12-27T00:03:26.173665+00:00','{"type":"RackEntered","game":1,"seat":2,"entry":{"total":2,"counted":false,"pieces":[],"unopened":false,"could_open":false}}');
INSERT INTO "events" VALUES(2,5,1037.0,'2026-12-27T00:03:26.221495+00:00','{"type":"GameScored","game":1,"result":{"scores":{"Ana":3,"Ben":-1,"Cal":-2},"winners":["Ana"],"racks":{"Ana":0,"Ben":1,"Cal":2},"went_out":true},"ends_match":false}');
INSERT INTO "events" VALUES(2,6,1037.0,'2026-12-27T00:03:26.254672+00:00','{"type":"MatchEnded"}');
INSERT INTO "events" VALUES(2,7,1037.0,'2026-12-27T00:03:26.286270+00:00','{"type":"RematchStarted","key":"1e545e42f9c6dc5c63feedb9d943baf0"}');
INSERT INTO "events" VALUES(3,1,1037.0,'2026-12-27T00:03:26.280927+00:00','{"type":"MatchStarted","players":[{"name":"Ana","presence":"playing","extra_seconds":0},{"name":"Ben","presence":"playing","extra_seconds":0},{"name":"Cal","presence":"playing","extra_seconds":0}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false},"hints":true,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":0,"finish_points":0},"starter":"Ben","practice":false}');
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
INSERT INTO "matches" VALUES(1,'match-key',NULL,6,0,0,1.79832980198319411276e+09,1695.0,'{"id":1,"started":"2026-12-27T00:03:21.983194Z","players":[{"name":"Ana","presence":"playing","extra_seconds":0},{"name":"Benito","presence":"playing","extra_seconds":30},{"name":"Zoë","presence":"playing","extra_seconds":0}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":50,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false},"hints":true,"clock":"bank","bank_minutes":10,"delay_seconds":10,"finish_games":5,"finish_points":0},"games":[{"number":2,"started":"2026-12-27T00:03:22.558574Z","rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false},"result":{"scores":{"Ana":42,"Benito":-7,"Zoë":-35},"winners":["Ana"],"racks":{"Ana":0,"Benito":7,"Zoë":35},"went_out":true},"thinking":{}}],"finished":false}');
INSERT INTO "matches" VALUES(2,'7b6c71b019c4e2b0db92a9e10fc16d74',NULL,0,0,1,1.79832980606140494343e+09,NULL,'{"id":2,"started":"2026-12-27T00:03:26.061405Z","players":[{"name":"Ana","presence":"playing","extra_seconds":0},{"name":"Ben","presence":"playing","extra_seconds":0},{"name":"Cal","presence":"playing","extra_seconds":0}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false},"hints":true,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":0,"finish_points":0},"games":[{"number":1,"started":"2026-12-27T00:03:26.061405Z","rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false},"result":{"scores":{"Ana":3,"Ben":-1,"Cal":-2},"winners":["Ana"],"racks":{"Ana":0,"Ben":1,"Cal":2},"went_out":true},"thinking":{}}],"finished":true}');
INSERT INTO "matches" VALUES(3,'1e545e42f9c6dc5c63feedb9d943baf0',NULL,0,0,0,1.79832980628092694284e+09,NULL,'{"id":3,"started":"2026-12-27T00:03:26.280927Z","players":[{"name":"Ana","presence":"playing","extra_seconds":0},{"name":"Ben","presence":"playing","extra_seconds":0},{"name":"Cal","presence":"playing","extra_seconds":0}],"terms":{"rules":{"preset":"classic","box":"tiles","suits":["k","b","r","o"],"top_rank":13,"copies":2,"jokers":2,"usual_players":[2,4],"dealt":14,"turn_seconds":60,"opening_points":30,"opening_in_one_meld":false,"table_on_opening_turn":false,"drawn_piece_may_open":false,"joker_fixed":false,"keep_three":false,"time_out":"draw_or_undo_and_draw_three","joker_penalty":30,"match_by":"games","one_after_top":false,"never_opened_penalty":0,"could_have_opened_penalty":0,"borrowed_to_new_meld":false},"hints":true,"clock":"turn","bank_minutes":10,"delay_seconds":10,"finish_games":0,"finish_points":0},"games":[],"finished":false}');
CREATE TABLE photos (
    check_id INTEGER PRIMARY KEY REFERENCES checks ON DELETE CASCADE,
    jpeg BLOB NOT NULL
);
INSERT INTO "photos" VALUES(2,X'FFD8FFD9');
INSERT INTO "photos" VALUES(3,X'FFD8FFD9');
INSERT INTO "photos" VALUES(5,X'FFD8FFD9');
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value NOT NULL
);
INSERT INTO "settings" VALUES('keep_photos',1);
INSERT INTO "settings" VALUES('alive',1037.0);
INSERT INTO "settings" VALUES('host_key','host-key');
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',3);
INSERT INTO "sqlite_sequence" VALUES('checks',6);
COMMIT;

"""The stored examples are never made anew: if one no longer opens, add a step to formats.py."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorer import format_table
from webapp.storage.database import FILE_NAME, Database, StorageError
from webapp.storage.formats import FORMAT

EXAMPLES = Path(__file__).with_name("formats")


def write_example(folder, number, changes=""):
    with closing(sqlite3.connect(folder / FILE_NAME)) as old:
        old.executescript((EXAMPLES / f"{number}.sql").read_text("utf-8") + changes)


def contents(path):
    with closing(sqlite3.connect(path)) as stored:
        return stored.execute("PRAGMA user_version").fetchone(), list(stored.iterdump())


@pytest.fixture
def open_example(evening):
    def open_it(number, changes=""):
        evening.services.close()
        (evening.folder / FILE_NAME).unlink()
        write_example(evening.folder, number, changes)
        evening.restart(clock_reads=7)
        evening.host.client.set_cookie("meldcam_device", "phone")
        assert evening.host.get("/?key=host-key").status == 200
        assert evening.stranger().get("/m/1/?key=match-key").status == 200
        return evening.services.matches.log(1).match

    return open_it


def test_every_format_has_a_stored_example():
    assert {path.stem for path in EXAMPLES.glob("*.sql")} == {str(n + 1) for n in range(FORMAT)}


def test_format_1_opens_with_all_that_it_held(evening, open_example):
    match, host, checks = open_example(1), evening.host, evening.services.checks
    game, position = match.game, match.game.position
    assert (game.player, host.get("/m/1/").clock, game.rules.turn_seconds) == ("Zoë", ("paused", 78), 90)
    assert (list(position.opened), position.shown, position.table_is_current) == ([0], 3, True)
    assert format_table(position.table.melds) == "r10 r11 J"
    assert match.games[0].preview() == match.games[0].result
    exported = host.client.get("/history/scores.json").json["matches"]
    assert [game["scores"] for game in exported[0]["games"]] == [{"Ana": 42, "Ben": -7, "Zoë": -35}]

    (check,) = checks.kept()
    assert (check.id, checks.photo(check), checks.keep_photos) == (3, b"\xff\xd8\xff\xd9", True)
    assert (check.corrections.draft.pieces[1].doubtful, check.draft.reading().cautions[0].meld) == (True, 0)
    assert check.is_of_this_turn(match) and check.corrections.done.top
    assert host.get("/m/1/checks/3").state == "doubt"
    assert host.post("/m/1/checks", ask="melds").path == "/m/1/checks/4"
    retry = host.post("/m/1/checks/3/tablet", headers={"X-Tap": "1-2-3-4"}, show="no")
    assert (retry.status, evening.services.matches.log(1).match.game.position.shown) == (200, 3)


def test_the_steps_of_format_1_can_still_be_undone(evening, open_example):
    open_example(1)
    players = []
    for path in ("undo", "undo", "redo", "redo"):
        evening.host.post(f"/m/1/{path}")
        players.append(evening.services.matches.log(1).match.game.player)
    assert players == ["Ben", "Ana", "Ben", "Zoë"]


def test_format_1_keeps_its_dates_its_end_and_the_numbers_of_deleted_matches(evening, open_example):
    open_example(
        1,
        """UPDATE matches SET started = '2026-12-25T19:59:59+00:00', finished = 1;
        DELETE FROM games WHERE number = 2; DELETE FROM earlier_plays; DELETE FROM checks; DELETE FROM photos;
        UPDATE sqlite_sequence SET seq = 5 WHERE name = 'matches';""",
    )
    (match,) = evening.host.client.get("/history/scores.json").json["matches"]
    dates = match["started"], match["games"][0]["started"]
    assert (dates, match["winners"]) == (("2026-12-25T19:59:59+00:00", "2026-12-25T20:00:00+00:00"), ["Ana"])
    assert evening.set_up().path == "/m/6/"


def test_a_copy_of_the_old_file_is_left_and_no_copy_is_overwritten(tmp_path):
    for copy in ("meldcam.format-1.sqlite3", "meldcam.format-1.2.sqlite3"):
        write_example(tmp_path, 1)
        before = contents(tmp_path / FILE_NAME)
        for _ in range(2):
            Database(tmp_path).close()
        assert contents(tmp_path / copy) == before
        (tmp_path / FILE_NAME).unlink()
    assert len(list(tmp_path.iterdir())) == 2


def test_a_migration_that_fails_changes_nothing(tmp_path):
    write_example(tmp_path, 1, "UPDATE checks SET draft = '{}' WHERE id = 3;")
    before = contents(tmp_path / FILE_NAME)
    with pytest.raises(StorageError, match="damaged"):
        Database(tmp_path)
    assert [contents(path) for path in tmp_path.iterdir()] == [before]


def test_a_migrated_file_has_the_tables_of_a_new_one(tmp_path):
    def columns(folder):
        with closing(Database(folder)) as database:
            sql = "SELECT t.name, c.* FROM sqlite_master t, pragma_table_info(t.name) c ORDER BY t.name, cid"
            assert not database.run("PRAGMA foreign_key_check")
            return [tuple(row) for row in database.run(sql)]

    new = columns(tmp_path / "new")
    for number in range(1, FORMAT + 1):
        (folder := tmp_path / str(number)).mkdir()
        write_example(folder, number)
        assert columns(folder) == new


def test_format_2_opens_with_all_that_it_held(evening, open_example):
    match = open_example(2)
    game = match.game
    assert [(row.name, row.points) for row in match.standings] == [("Ana", 42), ("Benito", -7), ("Zoë", -35)]
    assert [(each.abandoned, each.rules.joker_penalty) for each in match.games] == [(1, 30), (0, 30), (0, 50)]
    assert (game.player, evening.host.get("/m/1/").clock, game.gone) == ("Zoë", ("paused", 598), {3})
    assert [(turn.seat, turn.seconds, turn.drew) for turn in game.turns] == [(0, 25, False), (1, 0, True)]
    assert (format_table(game.position.table.melds), game.hints) == ("J r11 r10", {(3, 2): 3})
    (check,) = evening.services.checks.kept()
    assert format_table(check.draft.table()) == "r3 r4 r5 r6 | k1 k2 k3 k4"
    assert evening.host.get("/m/2/").path == "/m/3/"


def test_format_2_leaves_a_copy_and_its_matches_can_join_a_group(evening, open_example):
    open_example(2)
    assert contents(evening.folder / "meldcam.format-2.sqlite3")[0] == (2,)
    evening.host.post("/groups/new", name="Family")
    assert "Ana 1 1 100% 0 +42" in evening.host.post("/groups/1/matches", match=[1]).text


def test_format_3_opens_with_all_that_it_held(evening, open_example):
    open_example(3)
    group, night = evening.services.groups.log(1).state, evening.services.nights.log(1).state
    assert (group.names, list(group.seasons)) == (["Ana", "Ben", "Cal", "Zoë", "Dee"], ["Autumn"])
    assert (group.person("Zoë").extra_seconds, group.person("Zoë").own_opening) == (60, 15)
    assert (night.seated.seating, night.plan.final) == ((("Cal", "Zoë"), ("Ana", "Dee", "Ben")), True)
    board = evening.stranger().get("/n/1/?key=night-key").text
    assert "1. Ben 1 +20 2. Zoë 1 +9 3. Ana 0 -9 4. Cal 0 -20" in board
    assert "Ana 2 1 50% 0 -2" in evening.host.get("/groups/1/").text

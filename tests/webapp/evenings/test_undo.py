import pytest

from scorer import format_table


def test_undo_goes_back_many_steps_and_redo_returns(table):
    table.tap(*["end"] * 7)
    table.tap(*["undo"] * 9)
    assert table.game.position.turn == 1
    table.tap(*["redo"] * 9)
    assert (table.game.position.turn, table.game.player) == (8, "Ben")


def test_a_new_step_leaves_nothing_to_redo(table):
    table.tap("end", "end", "undo", "extend", "redo")
    assert table.game.player == "Ben"


def test_undo_says_what_it_undid(table):
    assert "Ben drew" in table.tap("end", "drew", "undo").find(r'id="undone"(.*?)</p>')


def test_undoing_a_draw_keeps_the_pause_before_it(evening, table):
    evening.wait(10)
    assert table.tap("pause", "drew", "undo").clock == ("paused", 50)


def test_undo_keeps_a_pause_made_since(table):
    assert table.tap("end", "pause", "undo").clock[0] == "paused"


def test_tapped_pieces_are_undone_one_by_one_and_redone(evening, table):
    page = table.phone.tap_in("r1 r2 r3 r4 r5")
    evening.restart(clock_reads=0)
    for _ in range(2):
        table.post(f"{page.path}/edit", edit="undo")
    assert format_table(table.check(page).draft.table()) == "r1 r2 r3"
    table.post(f"{page.path}/edit", edit="redo")
    assert format_table(table.check(page).draft.table()) == "r1 r2 r3 r4"


@pytest.mark.parametrize(("path", "form"), [("undo", {"sheet": 1}), ("games/1/out", {"seat": 0})])
def test_a_wrong_went_out_loses_no_rack(table, path, form):
    table.post("games/1/out", seat=0)
    table.post(f"{table.phone.photograph('rack r5 k6', 'score', seat=1).path}/count")
    table.post("games/1/total", seat=2, total=9)
    table.post("games/1/out", seat=1)
    assert table.post(path, **form).path.endswith("/games/1")
    assert table.game.preview().racks == {"Ana": 0, "Ben": 11, "Cal": 9}


def test_undoing_went_out_lets_the_clock_run_on(evening, table):
    evening.wait(10)
    table.post("games/1/out", seat=0)
    evening.wait(30)
    assert table.tap("undo").clock == ("running", 50)


def test_undo_covers_the_scores_and_the_next_deal(table):
    table.play(0, 4, 6)
    table.post("undo")
    assert (table.game.number, table.standings[0]) == (1, ("Ana", 1, 10))
    table.post("undo")
    assert (table.standings, table.game.preview().racks["Cal"]) == ([], 6)
    assert table.evening.services.matches.played()[0].games == ()


def test_undo_brings_back_a_player_who_left_and_an_abandoned_game(table):
    table.post("leave", seat=0)
    table.post("abandon")
    table.tap("undo", "undo")
    assert (table.game.player, table.clock[0], len(table.game.seated)) == ("Ana", "running", 3)


def test_undo_after_a_restart_gives_the_turn_back_with_its_time(evening, table):
    evening.wait(25)
    table.tap("end")
    evening.restart(clock_reads=3)
    assert table.tap("undo").clock == ("paused", 35)

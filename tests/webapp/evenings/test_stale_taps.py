"""A tap never acts on a state that its sender has not seen."""

import pytest

from scorer import format_table

RUN, LONGER_RUN, GROUP = "r10 r11 r12", "r10 r11 r12 r13", "k10 b10 o10"


def kept(table):
    return format_table(table.game.position.table.melds)


@pytest.mark.parametrize("second", ["start", "end"])
def test_resume_twice_resumes(table, second):
    """By the second tap, the same button may already say End turn."""
    table.tap("pause")
    table.tap("start", second, saw=table.look())
    assert (table.game.player, table.clock[0]) == ("Ana", "running")


@pytest.mark.parametrize("action", ["drew", "end"])
def test_ending_a_turn_twice_is_one_step(table, action):
    table.tap(action, action, saw=table.look())
    assert table.game.player == "Ben"


def test_undo_twice_is_one_step_and_so_is_redo(table):
    table.tap("end", "end")
    table.tap("undo", "undo", saw=table.look())
    assert table.game.player == "Ben"
    table.tap("undo")
    table.tap("redo", "redo", saw=table.look())
    assert table.game.player == "Ben"


def test_answering_twice_does_not_answer_the_next_question(table):
    page = table.phone.photograph("r4?o4 r5?o5 r6")
    saw = table.look()
    table.post(f"{page.path}/edit", saw, edit="change", number=0, piece="r4")
    table.post(f"{page.path}/edit", saw, edit="change", number=1, piece="r5")
    assert [seen.known for seen in table.check(page).draft.pieces] == [True, False, False]


def test_keys_of_the_keypad_need_not_wait_for_the_page(table):
    page, saw = table.phone.tap_in(""), table.look()
    for piece in RUN.split():
        table.post(f"{page.path}/edit", saw, edit="type", piece=piece)
    assert format_table(table.check(page).draft.table()) == RUN


@pytest.mark.parametrize(("meanwhile", "seconds"), [(("pause", "start"), 5), (("extend",), 30)])
def test_a_pause_from_a_dead_connection_is_dropped(evening, table, meanwhile, seconds):
    saw = table.look()
    table.tap(*meanwhile)
    evening.wait(seconds)
    assert table.tap("pause", saw=saw).clock[0] == "running"


def test_a_change_elsewhere_voids_no_tap(table):
    saw = table.look()
    table.tap("opened", seat=1)
    table.tap("extend")
    table.phone.tap_in(RUN)
    table.tap("end", saw=saw)
    assert table.game.player == "Ben"


@pytest.mark.parametrize("ask", ["table", "turn"])
def test_a_photo_of_a_turn_that_was_undone_cannot_be_kept(table, ask):
    table.tap("drew")
    first = table.phone.photograph(LONGER_RUN, "table")
    table.tap("undo")
    table.keep(RUN, ask)
    assert table.post(f"{first.path}/accept").status == 409
    assert kept(table) == RUN


def test_two_different_tables_in_one_turn_raise_a_question(evening, table):
    other = evening.join()
    theirs = other.photograph(LONGER_RUN, "table")
    table.keep(RUN)
    assert (other.post(f"{theirs.path}/accept").status, kept(table)) == (409, RUN)
    assert 'id="rival"' in other.get(theirs.path).html
    other.post(f"{theirs.path}/accept", anyway="yes", **table.look())
    assert kept(table) == LONGER_RUN


def test_the_same_table_from_the_other_side_raises_none(table):
    table.keep(f"{RUN} | {GROUP}")
    assert table.keep("o10 b10 k10 | r12 r11 r10").status == 200


def test_overruling_a_table_does_not_overrule_a_later_one(table):
    table.keep(RUN)
    mine = table.phone.photograph(GROUP, "table")
    saw = table.look()
    table.post(f"{table.phone.photograph(LONGER_RUN, 'table').path}/accept", anyway="yes")
    assert (table.post(f"{mine.path}/accept", saw, anyway="yes").status, kept(table)) == (409, LONGER_RUN)


def test_a_total_that_changed_unseen_is_neither_confirmed_nor_overwritten(evening, table):
    for seat, total in enumerate((0, 4, 6)):
        table.post("games/1/total", seat=seat, total=total)
    saw = table.look()
    evening.join().post("games/1/total", seat=2, total=60)
    assert table.post("games/1/confirm", saw, figures="64 -4 -60").status == 409
    assert table.post("games/1/total", saw, seat=2, total=7).status == 409
    assert table.post("games/1/total", saw, seat=1, total=5).status == 200
    assert table.game.preview().racks == {"Ana": 0, "Ben": 5, "Cal": 60}


def test_two_people_revising_the_match_do_not_erase_each_other(table):
    saw = table.look()
    table.revise("Ana", "Ben", "Cal", "Dee")
    assert table.revise("Ana", "Ben", "Cal", "Eve", saw=saw).status == 409
    assert table.match.players[-1].name == "Dee"


def test_a_late_tap_abandons_no_later_game(table):
    saw = table.look()
    table.play(0, 4, 6)
    assert table.post("abandon", saw).status == table.post("finish", saw).status == 409
    assert table.match.is_playing

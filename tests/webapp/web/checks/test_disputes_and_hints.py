from dataclasses import replace

import pytest

from webapp.server import hint_desk

OPENING = "r10 r11 r12 r13"


@pytest.fixture
def bens_turn(phone):
    """Ana has opened, and her table was kept."""
    page = phone.post(f"{phone.photograph(OPENING, 'turn').path}/accept")
    assert (page.player, "Ana opened" in page.text) == ("Ben", True)
    return phone


def test_the_first_turn_is_judged_against_the_empty_table(phone):
    page = phone.photograph("r1 r2 r3", "turn")
    assert "Ana: the turn is not legal The opening counts 6, but 30 are needed." in page.text
    assert phone.post(f"{page.path}/accept").status == 409
    assert phone.post(f"{page.path}/question", opening="no").state == "legal"


def test_a_dispute_shows_what_was_laid_what_is_missing_and_the_table_to_restore(bens_turn):
    page = bens_turn.photograph("r10 r11 r12 | k10 k11 k12", "turn")
    assert page.state == "illegal"
    assert "Laid [black 10] [black 11] [black 12] Missing [red 13]" in page.text
    assert "The table as this turn began [red 10] [red 11] [red 12] [red 13]" in page.text


def test_the_clock_holds_the_table_to_restore_after_a_time_out(evening, bens_turn):
    evening.wait(60)
    assert "The table as this turn began [red 10]" in bens_turn.get().text


def test_a_close_up_is_not_judged_as_a_whole_table(bens_turn):
    page = bens_turn.photograph("k1 k2 k3")
    assert page.state == "legal"
    assert bens_turn.post(f"{page.path}/accept").status == 409


def test_a_table_is_stale_once_a_turn_has_passed_unseen(bens_turn):
    clock = bens_turn.tap("end").text
    assert "The table as this turn began" not in clock
    assert "An older table, from turn 2 This is not the table to restore" in clock
    # Against the stale table this would be a legal opening by Cal, who may have laid nothing.
    page = bens_turn.photograph(f"{OPENING} | k10 k11 k12", "turn")
    assert page.state == "unjudged"
    assert "from turn 2, and this is turn 3" in page.text
    assert "Cal not opened" in bens_turn.post(f"{page.path}/accept").text
    assert "The table as this turn began" in bens_turn.get("table").text


def test_a_piece_may_not_go_missing_however_old_the_table(bens_turn):
    bens_turn.tap("end")
    page = bens_turn.photograph("r10 r11 r12", "turn")
    assert page.state == "illegal"
    assert "Cal: the turn" not in page.text


def test_drawing_keeps_the_table_current_but_never_freshens_it(bens_turn):
    assert "The table as this turn began" in bens_turn.tap("drew").text
    bens_turn.tap("end")
    assert "An older table, from turn 3" in bens_turn.tap("drew").text


def test_a_turn_can_be_disputed_just_after_it_ended(bens_turn):
    bens_turn.tap("end")
    page = bens_turn.photograph(f"{OPENING} | k10 k11 k12", "turn")
    assert "Ben: the turn is legal" in bens_turn.post(f"{page.path}/question", late="yes").text
    clock = bens_turn.post(f"{page.path}/accept")
    assert (clock.player, "Ben opened" in clock.text) == ("Cal", True)


def test_without_the_clock_the_empty_table_is_not_taken_for_the_current_one(evening):
    page = evening.match().photograph("r1 r2 r3", "turn")
    assert page.state == "unjudged"
    assert (page.text.count("is not known"), "Laid" in page.text, "Remember the table" in page.text) == (
        1,
        False,
        True,
    )


@pytest.mark.parametrize(("taps", "seconds"), [(["pause"], 0), ([], 600)])
def test_when_play_may_have_gone_on_without_the_clock_a_player_must_vouch(evening, bens_turn, taps, seconds):
    for tap in taps:
        bens_turn.tap(tap)
    evening.wait(seconds)
    page = bens_turn.photograph(f"{OPENING} | k1 k2 k3", "turn")
    assert page.state == "unjudged"
    assert "Did the table lie like this before Ben moved? [red 10]" in page.text
    assert "Ben: the turn is not legal" in bens_turn.post(f"{page.path}/question", vouched="yes").text


def test_undoing_the_first_kept_table_forgets_it(evening):
    phone = evening.match()
    phone.post(f"{phone.photograph(OPENING, 'table').path}/accept")
    phone.tap("start")
    assert phone.tap("undo").clock == ("running", 60)
    assert "[red 10]" not in phone.get("table").text


def test_a_photo_from_an_earlier_turn_cannot_be_kept(phone):
    page = phone.photograph(OPENING, "turn")
    phone.tap("end")
    assert "The game has moved on" in phone.post(f"{page.path}/accept").text
    assert phone.get().player == "Ben"


def test_keeping_a_table_can_be_undone(bens_turn):
    page = bens_turn.tap("undo")
    assert page.player == "Ana"
    assert "Ana not opened" in page.text
    assert "The table is empty" in page.text


def test_a_turn_is_tapped_in_from_the_last_table(bens_turn):
    assert "Ben: the turn is legal" in bens_turn.tap_in("k10 k11 k12", "turn").text


def test_a_hint_gives_steps_on_the_current_table(bens_turn):
    page = bens_turn.photograph("k1 k2 k3 | rack r9 b2", "hint")
    assert "Nothing can be laid" in page.text
    page = bens_turn.post(f"{page.path}/question", opening="no")
    assert "Add [red 9] from your rack to [red 10]" in bens_turn.post(f"{page.path}/more", step=3).text


def test_a_hint_asks_for_the_table_when_it_is_stale(bens_turn):
    bens_turn.tap("end")
    opening = bens_turn.tap_in("r9", "hint")
    assert "Photograph the table" not in opening.text
    hint = bens_turn.post(f"{opening.path}/question", opening="no")
    assert "No move, as far as the table is known" in hint.text
    assert "uses your rack alone" in hint.text
    kept = bens_turn.get("table").text
    assert (
        bens_turn.photograph(f"{OPENING} | k1 k2 k3", "table", for_hint=hint.field("for_hint")).path
        == hint.path
    )
    assert "Add [red 9]" in bens_turn.post(f"{hint.path}/more", step=3).text
    assert bens_turn.get("table").text == kept


def test_a_rack_shows_only_on_the_phone_that_asked(evening, phone):
    page = phone.photograph("rack k11 k12 k13", "hint")
    assert "You can lay these [black 11]" in phone.post(f"{page.path}/more", step=3).text
    assert phone.post(f"{page.path}/tablet", show="yes").status == 400
    assert "You can lay" in phone.post(f"{page.path}/question", ask="melds").text
    for other in (evening.join(), evening.host):
        assert other.get(page.path).status == other.get(f"{page.path}/photo.jpg").status == 404
        assert other.edit(page, "remove", number=0).status == 404
        assert "black 11" not in other.get(f"{phone.home}hint").text


def test_a_match_without_hints_gives_none(evening):
    phone = evening.match(hints=[])
    assert phone.photograph("rack k11 k12 k13", "hint").status == 403
    assert "Hint" not in phone.get().text


@pytest.mark.parametrize(
    ("rack", "admission"),
    [("rack k11 k12 k13", "There may be a better one"), ("rack k1", "No move was found in the time")],
)
def test_a_hint_whose_time_ran_out_says_so(phone, monkeypatch, rack, admission):
    solve = hint_desk.solve_here

    def cut_short(*arguments):
        answer = solve(*arguments)
        return replace(answer, value=replace(answer.value, exact=False))

    assert admission not in phone.photograph(f"{rack} b2", "hint").text
    monkeypatch.setattr(hint_desk, "solve_here", cut_short)
    assert admission in phone.post(f"{phone.photograph(rack, 'hint').path}/more", step=3).text


def test_a_hint_that_finds_no_room_gets_a_sentence(evening, monkeypatch):
    monkeypatch.setattr(hint_desk, "MOST_HINTS_WAITING", 0)
    evening.restart(clock_reads=0)
    page = evening.match().photograph("rack k1", "hint")
    assert page.status == 503
    assert "Too many hints are being worked out. Try again in a few seconds." in page.text

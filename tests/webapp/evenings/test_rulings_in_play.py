import pytest

from scorer import PRESETS, format_table
from webapp.game.checks.verdicts import judge

OPENING = "r10 r11 r12 r13"
PENALTIES = {"never_opened_penalty": 100, "could_have_opened_penalty": 200}


def count(table, rack, seat):
    return table.post(f"{table.phone.photograph(f'rack {rack}', 'score', seat=seat).path}/count")


def test_keeping_a_table_that_lacks_a_piece_warns_by_its_name(table):
    table.keep(OPENING, "turn")
    table.tap("end")
    page = table.phone.photograph("r10 r11 r12 | k1 k2 k3", "table")
    assert page.state != "legal"
    assert page.find(r'id="lacking".*?aria-label="([^"]*)"') == "red 13"
    refusal = table.post(f"{page.path}/accept")
    assert (refusal.status, "red 13" in refusal.text) == (409, True)
    table.post(f"{page.path}/accept", anyway="yes")
    assert format_table(table.game.position.table.melds) == "r10 r11 r12 | k1 k2 k3"


def test_the_turn_in_which_a_player_is_marked_is_still_their_opening(table):
    table.tap("opened", seat=0)
    assert judge(table.check(table.phone.photograph("r1 r2 r3", "turn"))).ruling.reason == "opening_too_low"
    table.tap("drew", "drew", "drew")
    assert table.phone.photograph("r1 r2 r3", "turn").state == "legal"


@pytest.mark.parametrize(("seconds", "form", "opened"), [(3, {}, 0), (3, {"seat": 1}, 1), (40, {}, 1)])
def test_an_opening_just_after_end_turn_is_credited_to_whoever_moved(evening, table, seconds, form, opened):
    table.tap("end")
    evening.wait(seconds)
    page = table.phone.photograph(OPENING, "opening")
    assert sorted(table.check(page).question.openers(table.game)) == [0, 1]
    saw = table.look()
    for _ in range(2):
        table.post(f"{page.path}/opened", saw, **form)
    assert list(table.game.position.opened) == [opened]


def test_a_hint_out_of_turn_goes_by_its_own_player(table):
    table.tap("opened", seat=2)
    for form in ({"seat": 2}, {}):
        page = table.phone.photograph("rack r1 r2 r3", "hint", **form)
        assert (table.check(page).question.opening, table.check(page).question.player) == (False, "Cal")
    assert table.game.hints == {(1, 2): 1}
    assert table.check(table.phone.photograph("rack r1 r2 r3", "hint", seat=1)).question.opening


def test_a_challenge_stops_the_clock_and_its_turn_can_still_be_judged(evening, table):
    table.tap("challenge")
    evening.wait(200)
    page = table.phone.photograph("r1 r2 r3", "turn")
    table.post(f"{page.path}/tablet", show="yes")
    assert (page.state, table.game.position.shown) == ("illegal", table.check(page).id)
    assert (table.tap("start").clock, table.game.position.shown) == (("running", 60), None)


def test_one_meld_can_be_asked_about_alone(table):
    page = table.phone.photograph("r1 r2 r4 | k1 k2 k3")
    assert table.post(f"{page.path}/question", ask="melds", alone=4).state == "legal"
    assert table.post(f"{page.path}/question", ask="melds").state == "illegal"


@pytest.mark.parametrize("played", [0, 1])
def test_a_kept_photo_outlives_a_game_whose_clock_never_ran(evening, sit_down, played):
    evening.host.post("/history/keep-photos", keep="on")
    table = sit_down()
    for _ in range(played):
        table.play(0, 4, 6)
    table.phone.edit(table.phone.photograph("r4 r5 r7"), "change", number=2, piece="r6")
    table.phone.photograph("r4 r5 r6")
    table.post("finish")
    (check,) = evening.services.checks.kept()
    assert evening.services.checks.photo(check)
    assert evening.services.database.value("SELECT count(*) FROM photos") == 1


def test_a_caution_stays_on_its_row_when_the_first_piece_goes(table):
    page = table.phone.edit(table.phone.photograph("r3 r4 r5 r6 !hole | k1 k2 k3"), "remove", number=0)
    assert [row.state for row in judge(table.check(page)).rows] == ["doubt", "legal"]


def test_the_ruling_page_is_linear_in_its_rows(table):
    def size(runs):
        starts = [(suit, low) for _ in range(2) for suit in "kbro" for low in (1, 4, 7, 10)][:runs]
        rows = " | ".join(f"{suit}{low} {suit}{low + 1} {suit}{low + 2}" for suit, low in starts)
        return len(table.phone.photograph(rows).html.encode())

    few, more, most = size(3), size(15), size(27)
    assert most - more < 1.1 * (more - few)
    assert most < 80_000


@pytest.mark.parametrize("first", [0, 1])
def test_a_joker_that_counts_nothing_is_not_going_out(sit_down, first):
    table = sit_down(joker_penalty=0)
    steps = [lambda: table.post("games/1/out", seat=0), lambda: count(table, "J", 1)]
    steps[first](), steps[1 - first]()
    table.post("games/1/total", seat=2, total=8)
    assert (table.game.preview().winners, table.game.preview().scores["Ben"]) == (("Ana",), 0)
    table.post("games/1/total", seat=0, total=3)
    assert not table.game.preview().went_out


@pytest.mark.parametrize("total", ["", 0])
def test_never_opened_is_enough_under_a_flat_penalty(sit_down, total):
    table = sit_down(players=["Ana", "Ben"], never_opened_penalty=100)
    table.post("games/1/out", seat=0)
    table.post("games/1/unopened", seat=1, unopened="on")
    table.post("games/1/total", seat=1, total=total)
    table.confirm()
    assert table.standings == [("Ana", 1, 100), ("Ben", 0, -100)]


def test_a_retyped_total_forgets_that_the_photo_could_have_opened(sit_down):
    table = sit_down(players=["Ana", "Ben"], **PENALTIES)
    table.post("games/1/out", seat=0)
    table.post("games/1/unopened", seat=1, unopened="on")
    count(table, "k11 k12 k13", 1)
    assert table.game.preview().racks["Ben"] == 200
    table.post("games/1/total", seat=1, total=12)
    assert table.game.preview().racks["Ben"] == 100


@pytest.mark.parametrize(("ask", "state"), [("score", "legal"), ("rack", "doubt")])
def test_a_doubtful_colour_matters_only_where_opening_is_asked(table, ask, state):
    assert judge(table.check(table.phone.photograph("rack r11 r12?o12 r13", ask, seat=1))).state == state


def test_an_unchanged_polish_match_has_no_house_rule(sit_down):
    """The form lists the colours in another order than the preset."""
    form = {key: value for key, value in PRESETS["polish"].to_dict().items() if value is not False}
    table = sit_down(**form, suits_tiles=["b", "r", "g", "y"])
    assert table.game.rules == PRESETS["polish"]

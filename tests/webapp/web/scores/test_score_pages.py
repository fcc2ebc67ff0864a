import re

import pytest

PENALTIES = {"never_opened_penalty": 100, "could_have_opened_penalty": 200}


def enter(phone, page):
    return phone.post(f"{page.path}/count")


def test_racks_are_photographed_tapped_in_or_typed_on_any_phone(evening):
    phone = evening.match(players=["Ana", "Ben", "Cal", "Dee"])
    other = evening.join()
    phone.post("games/1/out", seat=0)
    enter(phone, phone.photograph("k1 k2 k3 | rack r5 J", "score", seat=1))
    enter(other, other.tap_in("b1 b2", "score", seat=2))
    page = other.post("games/1/total", seat=3, total=" 12 ")
    assert page.field("figures") == "50 -35 -3 -12"
    assert "[red 5]" not in page.text
    assert "No game has been scored" in phone.get("standings").text
    assert "1. Ana 1 +50" in other.post("games/1/confirm", figures=page.field("figures")).text
    assert "Game 1 goes to: Ana" in phone.get().text


def test_an_empty_pool_with_a_tie(phone):
    phone.score(5, 5, 12)
    sheet = phone.get("games/1").text
    assert re.search(r"Ana \+4 .* Ben \+3 .* Cal -7", sheet)
    assert "scored as an empty pool" in sheet
    assert "share the win" in sheet


@pytest.mark.parametrize(("rack", "cost"), [("rack k1 r5", 100), ("rack k11 k12 k13", 200)])
def test_never_having_opened(evening, rack, cost):
    phone = evening.match(players=["Ana", "Ben"], **PENALTIES)
    phone.post("games/1/out", seat=0)
    phone.post("games/1/unopened", seat=1, unopened="on")
    assert f"Ben -{cost}" in enter(phone, phone.photograph(rack, "score", seat=1)).text


def test_a_doubtful_colour_does_not_hold_up_a_rack_but_a_doubtful_number_does(phone):
    assert "This rack counts 11" in phone.photograph("rack r5?o5 k6", "score", seat=1).text
    page = phone.photograph("rack r5 k6?k9", "score", seat=1)
    assert (page.state, enter(phone, page).status) == ("doubt", 409)


def test_a_doubtful_colour_matters_when_the_rack_might_have_opened(evening):
    assert evening.match(**PENALTIES).photograph("rack r11 r12?o12 r13", "score", seat=1).state == "doubt"


def test_racks_that_hold_more_than_the_box_are_pointed_out(phone):
    phone.post("games/1/out", seat=0)
    enter(phone, phone.photograph("rack r5 r5", "score", seat=1))
    page = enter(phone, phone.photograph("rack r5", "score", seat=2))
    assert "There are 3 of [red 5] , but the box holds only 2" in page.text
    assert page.field("figures") is None
    assert phone.post("games/1/total", seat=2, total=5).field("figures") == "15 -10 -5"


def test_only_one_player_goes_out(phone):
    assert (
        "Only one player can go out"
        in [phone.post("games/1/total", seat=s, total=0) for s in range(3)][-1].text
    )
    assert phone.post("games/1/out", seat=1).html.count('aria-pressed="true"') == 1


@pytest.mark.parametrize("total", ["-3", "many", "2.5", "99999"])
def test_a_bad_total_is_refused(phone, total):
    assert "whole number from 0 to 788" in phone.post("games/1/total", seat=0, total=total).text


def test_scores_that_changed_unseen_are_not_confirmed(phone):
    for seat, total in enumerate((0, 4, 6)):
        seen = phone.post("games/1/total", seat=seat, total=total).field("figures")
    phone.post("games/1/total", seat=2, total=60)
    assert phone.post("games/1/confirm", figures=seen).status == 409


def test_counting_racks_stops_the_clock(evening, phone):
    phone.post("games/1/out", seat=0)
    evening.wait(100)
    assert phone.get().clock == ("paused", 60)


def test_a_match_of_several_games_with_a_later_correction(evening, phone):
    phone.score(0, 4, 6)
    for _ in range(2):
        page = phone.post("games", after=1)
    assert (page.player, page.clock) == ("Ben", ("paused", 60))
    assert "1. Ben 1 +46 2. Ana 1 -10 3. Cal 0 -36" in phone.score(20, 0, 30, game=2).text
    phone.post("games/1/total", seat=2, total=66)
    assert "Cal 0 -36" in phone.get("standings").text
    standings = phone.score(0, 4, 66)
    assert "1. Ana 1 +50 2. Ben 1 +46 3. Cal 0 -96" in standings.text
    assert standings.html.count("<polyline points") == 3
    assert "The match goes to: Ana" in phone.post("finish").text


def test_a_tied_match_names_all_its_winners_and_drops_an_unplayed_game(evening):
    phone = evening.match(players=["Ana", "Ben"])
    phone.score(7, 7)
    phone.post("games", after=1)
    assert "The match goes to: Ana, Ben" in phone.post("finish").text
    assert len(evening.services.matches.played()[0].games) == 1


def test_a_match_can_end_in_the_middle_of_a_game(phone):
    phone.score(0, 4, 6)
    phone.post("games", after=1)
    phone.tap("start")
    phone.post("games/2/total", seat=0, total=9)
    assert "The match goes to: Ana" in phone.post("finish").text
    assert "1. Ana 1 +10" in phone.get("standings").text


def test_photos_go_when_the_next_game_starts(evening, phone):
    page = phone.photograph("r4 r5 r6")
    phone.score(0, 4, 6)
    phone.post("games", after=1)
    assert phone.get(f"{page.path}/photo.jpg").status == 404
    assert evening.services.database.value("SELECT count(*) FROM photos") == 0


def test_rummikub_turns_the_clock_into_the_sheet_and_each_photo_leads_on(evening, phone):
    phone.tap("end")
    assert "Photograph the rack of Cal" in phone.post("games/1/out", seat=1, on_clock="yes").text
    page = phone.photograph("rack r5 J", "score", seat=2, onward="yes")
    assert "[red 5] [joker] Change" in page.text
    assert "Photograph the rack of Ana" in page.text
    tablet = evening.host.get(phone.home)
    assert tablet.find(r'id="total-2"[^>]*value="(\d*)"') == "35"
    assert "[red 5]" not in tablet.text
    figures = phone.photograph("rack k1", "score", seat=0, onward="yes").field("figures")
    assert "Game 1 goes to: Ben" in phone.post("games/1/confirm", figures=figures, on_clock="yes").text
    assert "Ana -1 Ben +36 ★1 starts Cal -35" in phone.post("games", after=1).text


def test_a_rack_in_doubt_or_just_entered_elsewhere_is_not_entered_unasked(phone):
    assert phone.photograph("rack r5?r6", "score", seat=1, onward="yes").state == "doubt"
    seen = phone.get().find(r'data-seen="(\d+)"')
    phone.post("games/1/total", seat=1, total=9)
    assert "Enter 5 for Ben" in phone.photograph("rack r5", "score", seat=1, onward="yes", seen=seen).text


def test_tiles_that_were_left_out_are_named_beside_the_total(phone):
    page = phone.photograph("rack r5 r9 b2 | k13 o1", "score", seat=1, onward="yes")
    assert re.search(r"This rack counts 16 .* \[black 13\] \[orange 1\] Count them too: 30", page.text)
    assert "Enter 30 for Ben" in phone.edit(page, "count_left_out").text
    phone.edit(page, "undo")
    assert "Enter 16 for Ben" in phone.edit(page, "vouch").text


def test_after_a_false_rummikub_a_pause_is_a_pause(phone):
    phone.post("games/1/out", seat=0)
    phone.tap("start")
    assert phone.tap("pause").player == "Ana"
    assert "who went out?" in phone.post("games/1/out", seat=0, on_clock="yes").text


def test_those_who_never_opened_on_the_clock_are_named_beside_confirm(evening):
    phone = evening.match(**PENALTIES)
    phone.tap("start")
    phone.tap("opened", seat=0)
    for seat, total in enumerate((0, 5, 7)):
        page = phone.post("games/1/total", seat=seat, total=total)
    assert "Not marked as opened on the clock: Ben, Cal. Confirm" in page.text
    assert "on the clock: Cal." in phone.post("games/1/unopened", seat=1, unopened="on").text


def test_of_players_level_on_games_the_chart_has_the_leader_on_top(phone):
    phone.score(0, 5, 5)
    phone.post("games", after=1)
    labels = re.findall(r'<text x="285" y="([\d.]+)">(\w+)', phone.score(30, 0, 30, game=2).html)
    assert [name for _, name in sorted(labels, key=lambda label: float(label[0]))] == ["Ben", "Ana", "Cal"]


def test_a_refused_total_takes_its_first_digits_with_it(evening, phone):
    for total in ("35", "3", "34", "344", "3444"):
        page = phone.post("games/1/total", seat=1, total=total)
    assert (page.status, evening.services.matches.log(1).match.game.sheet.entries[1].total) == (400, 35)


def test_an_abandoned_game_is_not_one_of_the_games_to_play(evening):
    phone = evening.match(finish_games=2)
    phone.tap("start")
    phone.post("abandon")
    phone.post("games", after=1)
    page = phone.score(0, 5, 6, game=2)
    assert "Games scored: 1 of 2." in page.text and "Next game" in page.text


def test_time_is_not_up_while_racks_are_counted(evening, phone):
    evening.wait(61)
    assert phone.post("count-racks").clock[0] == "paused"

import csv
import io
import re
from datetime import date, timedelta

import pytest

from webapp.game.match.terms import Player

TODAY = date.today()


def test_someone_with_no_group_is_told_of_none_but_under_more(evening, phone):
    phone.score(0, 1, 2)
    for path in ("/", "/new", "/history/", "/m/1/", "/m/1/standings"):
        main = evening.host.get(path).find(r"<main(.*)</main>")
        assert not re.search(r"/groups/|Group|night", main), path


def test_each_group_keeps_its_own_people_rules_and_history(club):
    club.found("Family", ["Mum", "Kid"], preset="polish", extra_seconds=[0, 60], own_opening=["", 12])
    club.match(["Kid", "Mum"], (0, 7), group=2)
    club.match(["Ana", "Ben"], (9, 0))
    club.evening.match(players=["Ana", "Zed"]).score(0, 50)
    family = club.services.matches.log(1).match
    assert (family.players, family.game.rules.preset) == (
        (Player("Kid", "playing", 60, 12), Player("Mum")),
        "polish",
    )
    assert club.records() == ["Ben 1 1 100% 0 +9 -", "Ana 1 0 0% 0 -9 -"]
    assert club.rows("/history/", "records") == ["Ana 1 1 100% 0 +50 -", "Zed 1 0 0% 0 -50 -"]
    club.match(["Mum", "Kid"], group=2)
    assert club.services.matches.log(4).match.game.extra_seconds == (0, 60)
    assert re.findall(r'name="player" value="(\w+)"', club.host.get("/new").html) == ["Ana", "Zed"]


def test_the_last_players_are_ticked_and_sit_in_the_order_given(club):
    club.match(["Ana", "Ben", "Cal"], name=["Ana", "Ben", "Cal"], seat=[2, 3, 1], list=" zoë ,  ana")
    assert club.services.matches.log(1).match.game.players == ("Cal", "Ana", "Ben", "zoë")
    ticked = re.findall(r'name="came" value="(\w+)" checked', club.host.get("/groups/1/start").html)
    assert (ticked, len(club.group.people)) == (["Ana", "Ben", "Cal", "zoë"], 12)


def test_a_start_that_is_refused_leaves_nothing_behind(club):
    assert "2 to 6 players, not 12" in club.host.post("/groups/1/start", came=club.names, list="Zoë").text
    assert (club.services.matches.played(), len(club.group.people)) == ([], 11)


def test_a_rematch_stays_in_the_group_under_the_new_spelling(club):
    table = club.match(["Ana", "Ben"], (0, 5))
    table.post("finish")
    club.revise(("Ana", "Anna"), "Ben")
    table.home = table.post("rematch").path
    table.score(0, 6)
    assert club.records() == ["Anna 2 2 100% 1 +11 -", "Ben 2 0 0% 0 -11 -"]


@pytest.mark.parametrize(
    "text",
    [
        "Ana\r\nBen Li\r\n\r\nZoë\r\n",
        " Ana ,Ben   Li;Zoe\u0308,",
        "1. Ana\n2) Ben Li\n3 - Zoë",
        "• Ana\n- Ben\u00a0Li\n* Zoë\n\u200b",
        "Ana\tBen Li\tZoë",
    ],
)
def test_a_pasted_list_gives_the_same_people_in_any_form(club, text):
    club.found("Other", ["Ana"], list=text)
    assert club.services.groups.log(2).state.names == ["Ana", "Ben Li", "Zoë"]


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"name": " "}, "Give it a name of up to 40 letters"),
        ({"name": "x" * 41}, "Give it a name of up to 40 letters"),
        ({"name": " CLUB"}, "There is a group called CLUB already"),
        ({"list": "Zoë, zoë"}, "Zoë is given twice"),
        ({"list": "Li, Ben\nRuiz, Ana"}, "one person, or two?"),
        ({"list": "x" * 25}, "up to 24 letters"),
        ({"list": ",".join(f"P{n}" for n in range(5000))}, "up to 200 people"),
        ({"own_opening": ["999"]}, "“Points needed to open” must be a whole number from 0 to 150"),
    ],
)
def test_a_bad_group_is_refused_by_its_cause(club, form, message):
    assert message in club.found(**{"name": "Other", **form}).text
    assert len(club.services.groups.every()) == 1


def test_head_to_head_and_streaks(club):
    club.match(["Ana", "Ben", "Cal"], (0, 5, 7), (0, 1, 2), (4, 0, 6))
    club.match(["Cal", "Ben"], (3, 0))
    assert club.rows("/groups/1/?player=Ben", "head-to-head") == ["Cal 4 2 : 0 +25", "Ana 3 1 : 2 -7"]
    assert club.rows("/groups/1/", "streaks") == ["Ben 2 2", "Ana 2 0"]


def test_the_table_is_of_the_season_under_way_or_of_any_dates(club):
    club.match(["Ana", "Ben"], (0, 5))
    club.match(["Ana", "Ben"], (8, 0))
    backdate = "UPDATE matches SET scorecard = json_set(scorecard, '$.started', ?) WHERE id = 1"
    club.services.database.run(backdate, "2020-03-31T23:30:00+02:00")
    old, new = ["Ana 1 1 100% 0 +5 -", "Ben 1 0 0% 0 -5 -"], ["Ben 1 1 100% 0 +8 -", "Ana 1 0 0% 0 -8 -"]
    for day in ("2020-03-31", "31.3.2020", "3/31/2020", " 2020/3/31"):
        assert club.records(f"?first={day}&last={day}") == old
    club.host.post("/groups/1/dates", first=TODAY - timedelta(9), last="", season="Winter")
    assert (club.records(), club.records("?first=")[0]) == (new, "Ben 2 1 50% 0 +3 -")
    club.host.post("/groups/1/dates", first="", last="2020-12-31", season=" winter")
    assert list(club.group.seasons) == ["Winter"]
    club.host.post("/groups/1/delete-season", season="Winter")
    assert not club.group.seasons
    for query, message in (
        ("first=3/4/2020", "year, month and day"),
        ("first=2020-02-30", "year, month and day"),
        ("first=2021-01-01&last=2020-01-01", "after the last"),
    ):
        assert message in club.host.get(f"/groups/1/?{query}").text


def test_past_matches_move_in_and_are_never_in_two_groups(club):
    club.evening.match(players=["ana", "Zed"], extra_seconds=[0, 30]).score(0, 5)
    club.host.post("/groups/1/matches", match=[1])
    assert (club.records()[0], club.group.people[-1]) == ("Ana 1 1 100% 0 +5 -", Player("Zed", "playing", 30))
    assert club.rows("/history/", "records") == []
    club.found("Other", [])
    club.host.post("/groups/2/matches", match=[1])
    assert (club.records(), len(club.rows("/groups/2/", "records"))) == ([], 2)
    club.host.post("/groups/2/undo")
    assert (len(club.records()), club.rows("/groups/2/", "records")) == (2, [])
    club.host.post("/groups/1/matches")
    assert (club.records(), len(club.rows("/history/", "records"))) == ([], 2)


def test_a_stale_list_of_matches_takes_none_out(club):
    seen = club.services.groups.log(1).length
    club.match(["Ana", "Ben"], (0, 5))
    assert club.host.post("/groups/1/matches", seen=seen).status == 409
    assert len(club.records()) == 2


def test_two_spellings_merge_and_undo_parts_them_but_keeps_later_matches(club):
    club.match(["Ana", "Ben"], (0, 5))
    club.match(["Ben"], (7, 0), list="Anna")
    page = club.host.post("/groups/1/merge", spelling="Anna", into="Ana")
    assert "Undo Anna was merged into Ana" in page.text
    assert (club.records()[0], "Anna" in club.group.names) == ("Ana 2 2 100% 0 +12 -", False)
    club.match(["Cal", "Dee"], (0, 1))
    club.host.post("/groups/1/undo")
    assert [row.split()[0] for row in club.records()] == ["Anna", "Ana", "Cal", "Dee", "Ben"]


def test_two_who_have_played_each_other_cannot_become_one(club):
    club.match(["Ana", "Ben"], (0, 5))
    assert "they are two people" in club.host.post("/groups/1/merge", spelling="Ben", into="Ana").text
    assert "they are two people" in club.revise(("Ben", "ana")).text
    assert "two different names" in club.host.post("/groups/1/merge", spelling="", into="Ana").text


def test_an_old_name_is_free_for_a_newcomer(club):
    club.match(["Ana", "Ben"], (0, 5))
    club.revise(("Ana", "Ana K"), "Ben", ("", "Ana"))
    club.match(["Ana", "Ben"], (0, 7))
    assert club.records()[:2] == ["Ana 1 1 100% 0 +7 -", "Ana K 1 1 100% 0 +5 -"]


def test_exports_name_the_group_night_round_and_table_after_the_old_columns(club):
    club.host.post("/groups/1/people", name="=Club<b>", player=club.names)
    club.evening.match().score(0, 1, 2)
    club.match(["Ana", "Ben"], (0, 5))
    club.plan()
    assert (
        "Club<b>"
        not in club.play_round().html + club.host.get("/groups/1/").html + club.host.get("/new").html
    )
    head, *rows = csv.reader(
        io.StringIO(club.host.client.get("/history/scores.csv").data.decode("utf-8-sig"))
    )
    assert head[8:] == ["won", "group", "night", "round", "table"]
    places = [("", "", "", ""), ("'=Club<b>", "", "", ""), *(("'=Club<b>", "1", "1", n) for n in "123")]
    assert list(dict.fromkeys(tuple(row[9:]) for row in rows)) == places
    *_, last = club.host.client.get("/history/scores.json").json["matches"]
    assert list(last.items())[-4:] == [("group", "=Club<b>"), ("night", 1), ("round", 1), ("table", 3)]


def test_deleting_a_group_leaves_all_its_matches_in_the_history(club):
    club.plan()
    club.play_round()
    club.host.post("/groups/1/delete")
    assert (club.host.get("/n/1/").status, len(club.rows("/history/", "records"))) == (404, 11)

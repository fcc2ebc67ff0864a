import csv
import io
import json
import re

import pytest

from webapp.game.match.scorecard import records
from webapp.web.history.views import MATCHES_PER_PAGE


def export(evening, kind):
    text = evening.host.client.get(f"/history/scores.{kind}").data.decode("utf-8-sig")
    return json.loads(text)["matches"] if kind == "json" else list(csv.DictReader(io.StringIO(text)))


def test_players_join_sit_out_and_leave_between_games(evening, table):
    table.play(0, 4, 6)
    table.revise("Dee", "Ana:sitting_out", "Cal", "Ben")
    assert (table.game.players, table.game.player) == (("Dee", "Cal", "Ben"), "Ben")
    table.play(0, 1, 2)
    table.revise("Dee", "Ana", "Cal:left")
    assert table.game.players == ("Dee", "Ana")
    table.score(0, 5)
    assert table.standings == [("Dee", 2, 8), ("Ana", 1, 5), ("Ben", 0, -6), ("Cal", 0, -7)]
    assert [row["player"] for row in export(evening, "csv") if row["game"] == "2"] == ["Dee", "Cal", "Ben"]
    assert table.match.colours == {"Ana": 0, "Ben": 1, "Cal": 2, "Dee": 3}
    assert all(table.phone.get(path).status == 200 for path in ("standings", "games/1", "players"))


def test_a_player_who_comes_back_has_their_scores(table):
    table.play(4, 6, 0)
    table.revise("Ana", "Ben")
    table.revise("Ana", "Ben", "Cal")
    table.score(1, 1, 0)
    assert table.standings[0] == ("Cal", 2, 12)


def test_new_names_hold_in_every_game_even_when_swapped(table):
    table.play(0, 4, 6)
    table.tap("start")
    table.revise("Ana>Ben", "Ben>Ana", "Cal>Callum")
    assert table.standings == [("Ben", 1, 10), ("Ana", 0, -4), ("Callum", 0, -6)]
    assert (table.game.player, table.clock[0]) == ("Ana", "running")


@pytest.mark.parametrize(
    ("rows", "terms"),
    [
        (["Ana", "Ben:sitting_out"], {}),
        (["Ana", "Ben", "ben:left"], {}),
        (["Ana", "Ben>Cal"], {}),
        (list("ABCDEFG"), {}),
        (["Ana", "Ben+soon"], {}),
        (["Ana", "Ben+-5"], {}),
        (["Ana", "Ben:asleep"], {}),
        (["Ana", "Ben"], {"bank_minutes": 0}),
        (["Ana", "Ben"], {"finish_games": "three"}),
        (["Ana", "Ben"], {"clock": "sundial"}),
    ],
)
def test_a_senseless_revision_changes_nothing(table, rows, terms):
    before = table.log.length
    assert (table.revise(*rows, **terms).status, table.log.length) == (400, before)


def test_each_game_keeps_the_rules_that_it_was_played_under(evening, table):
    table.revise("Ana", "Ben", "Cal", joker_penalty=50, turn_seconds=90)
    assert table.clock == ("running", 60)
    for number in (1, 2):
        table.post(f"games/{number}/out", seat=0)
        table.post(f"{table.phone.tap_in('J', 'score', seat=1).path}/count")
        table.post(f"games/{number}/total", seat=2, total=1)
        table.confirm()
        table.post("games", after=number)
    assert table.clock == ("paused", 90)
    table.post("games/1/total", seat=2, total=2)
    table.confirm(1)
    games = export(evening, "json")[0]["games"]
    assert [(game["rules"]["joker_penalty"], game["scores"]["Ana"]) for game in games] == [(30, 32), (50, 51)]


def test_a_player_leaves_in_mid_game(table):
    table.tap("end")
    table.post("leave", seat=1)
    assert (table.game.player, table.clock) == ("Cal", ("running", 60))
    table.tap("end", "end")
    assert table.game.player == "Cal"
    assert table.post("leave", seat=0).status == 409
    table.play(0, 7)
    assert (table.standings, table.game.players) == ([("Ana", 1, 7), ("Cal", 0, -7)], ("Ana", "Cal"))


def test_an_abandoned_game_counts_for_nothing(table):
    table.post("games/1/total", seat=1, total=9)
    table.post("abandon")
    assert table.tap("end").status == 409
    table.post("games", after=1)
    table.score(3, 0, 4)
    assert table.standings[0] == ("Ben", 1, 7)


def test_a_match_ends_with_the_next_game_s_clock_running(evening, table):
    table.play(0, 4, 6)
    table.tap("start", "end")
    table.post("finish")
    for path in ("", "standings"):
        assert "Ana" in evening.join().get(path).find(r'id="winners"(.*?)</main>')
    assert table.clock[0] == "paused"


def test_a_match_can_end_before_any_game_is_scored(evening, table):
    assert table.post("finish").status == evening.host.get("/history/").status == 200
    assert (table.match.finished, table.match.winners) == (True, ())


def test_a_finished_match_reopens_only_when_that_is_confirmed(table):
    table.score(0, 4, 6)
    table.post("finish")
    refused = [
        table.post("games", after=1),
        table.post("undo"),
        table.tap("undo"),
        table.revise("Ana", "Ben"),
    ]
    assert ({page.status for page in refused}, table.match.finished) == ({409}, True)
    table.post("undo", reopen="yes")
    assert not table.match.finished
    table.post("finish")
    table.post("reopen")
    table.post("games", after=1)
    assert table.game.number == 2


def test_a_rematch_takes_the_phones_along(evening, table):
    waiting, asleep = evening.join(), evening.join()
    table.play(0, 4, 6)
    table.revise("Ana", "Ben", "Cal:left", finish_games=5)
    assert table.post("rematch").status == 409
    table.post("finish")
    version, saw = waiting.get("standings").response.headers["X-Version"], table.look()
    pages = [table.post("rematch", saw), table.post("rematch", saw)]
    pages += [waiting.get("standings", **{"X-Seen": version}), asleep.get()]
    assert {(page.path, page.status) for page in pages} == {("/m/2/", 200)}
    assert asleep.get("/m/2/standings").status == 200
    assert asleep.get("standings").path == "/m/1/standings"
    rematch, _ = evening.services.matches.played()
    assert (rematch.names, rematch.terms.finish_games, rematch.games) == (("Ana", "Ben"), 5, ())


def test_a_match_ends_at_its_number_of_games(sit_down):
    table = sit_down(finish_games=2)
    table.post("abandon")
    table.post("games", after=1)
    table.play(0, 4, 6)
    assert not table.match.finished
    table.score(0, 4, 6)
    assert table.match.winners == ("Ana",)


def test_a_match_to_some_points_goes_to_whoever_reaches_them(sit_down):
    table = sit_down(finish_points=50)
    table.play(0, 1, 1)
    table.play(0, 1, 1)
    table.score(30, 0, 30)
    assert table.match.winners == ("Ben",)


def test_a_match_reopened_past_its_finish_line_goes_on_for_a_game(sit_down):
    table = sit_down(finish_games=1)
    table.score(0, 4, 6)
    table.post("reopen")
    table.score(0, 4, 7)
    table.post("games", after=1)
    assert table.match.is_playing
    table.score(0, 1, 1)
    assert table.match.finished


def test_with_the_clock_off_time_is_never_up(evening, sit_down):
    table = sit_down(clock="off")
    table.tap("start")
    evening.wait(90)
    assert table.clock == ("untimed", 90)
    assert table.tap("end").clock == ("untimed", 0)


def test_a_bank_drains_only_after_the_delay(evening, sit_down):
    table = sit_down(players=["Ana", "Ben"], clock="bank", bank_minutes=10, delay_seconds=10)
    assert table.tap("start").clock == ("running", 610)
    for seconds in (40, 8):
        evening.wait(seconds)
        table.tap("end")
    assert (table.clock, table.game.bank(1)) == (("running", 580), 600)
    evening.wait(600)
    assert table.clock == ("over", 0)
    assert table.tap("end", "end").clock == ("running", 10)


def test_one_player_has_longer_turns(sit_down):
    table = sit_down(extra_seconds=["", "30", "0"])
    assert [table.tap(action).clock[1] for action in ("start", "end", "end")] == [60, 90, 60]


def test_thinking_time_leaves_out_pauses_and_undone_turns(evening, table):
    for action, seconds in (("pause", 10), ("start", 100), ("end", 5), ("end", 20), ("undo", 3), ("drew", 2)):
        evening.wait(seconds)
        table.tap(action)
    table.score(0, 4, 6)
    found = records(evening.services.matches.played())
    assert [(r.name, r.thinking.per_turn, r.win_rate) for r in found] == [
        ("Ana", 15, 1),
        ("Ben", 22, 0),
        ("Cal", None, 0),
    ]


def test_players_are_offered_by_name_and_have_one_spelling(evening, sit_down):
    sit_down(players=["zoë", "Ben"]).score(0, 5)
    sit_down(players=["BEN", "Zoe\u0308"]).score(0, 7)
    table = sit_down(players=["ZOË", "Cal"])
    assert {row["player"] for row in export(evening, "csv")} == {"Zoë", "Ben"}
    assert {name for match in export(evening, "json") for name in match["players"]} == {"Zoë", "Ben", "Cal"}
    for device, names in ((evening.host, ["Ben", "Cal", "Zoë"]), (table.phone, ["Cal", "ZOË"])):
        offered = device.get(f"{table.phone.home}players").find(r"<datalist(.*?)</datalist>")
        assert sorted(re.findall(r'value="([^"]*)"', offered)) == names


def test_every_open_match_can_be_reached_and_the_history_is_paged(evening):
    count = MATCHES_PER_PAGE + 2
    for _ in range(count):
        evening.host.client.post("/matches", data={"player": ["Ana", "Ben"]})

    def matches_on(path):
        return set(re.findall(r'href="/m/(\d+)/', evening.host.get(path).html))

    assert len(matches_on("/")) == count
    assert len(matches_on("/history/")) == MATCHES_PER_PAGE
    assert matches_on("/history/?page=2") == matches_on("/history/?page=99") == {"1", "2"}
    assert 'rel="next"' in evening.host.get("/history/").html

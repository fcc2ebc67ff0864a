import random
import re
from collections import Counter
from itertools import combinations

import pytest


def sizes(round):
    return [len(table) for table in round.seating]


def test_eleven_play_three_rounds_and_the_group_counts_them(club):
    assert "Round 1 of 3 about to start" in club.plan().text
    for _ in range(3):
        page = club.play_round()
    won, points = Counter(), Counter()
    for table in club.night.tables:
        won[min(table.players)] += 1
        for name in table.players:
            points[name] += 10 * (len(table.players) - 1) if name == min(table.players) else -10
    merit = {name: (won[name], points[name]) for name in club.names}
    expected = {
        f"{1 + sum(other > merit[name] for other in merit.values())}. {name} {won[name]} {points[name]:+}"
        for name in club.names
    }
    assert {row.replace(" 0", " +0") for row in club.rows()} == {row.replace(" 0", " +0") for row in expected}
    assert [sizes(round) for round in club.night.rounds] == [[4, 4, 3]] * 3
    best = {name for name in merit if merit[name] == max(merit.values())}
    assert set(page.find(r'id="winners".*?<b>(.*?)</b>').split(", ")) == best
    assert set(club.host.get("/groups/1/").find(r"★ ([\w, ]+)").split(", ")) == best
    assert any(row.startswith("Ana 3 3 100%") for row in club.records())
    assert "Back to the" not in club.host.get("/").text


def test_sixteen_meet_nobody_twice_in_four_rounds(club):
    club.plan(list="L, M, N, O, P", rounds=4)
    for _ in range(4):
        club.play_round()
    met = Counter(frozenset(pair) for table in club.night.tables for pair in combinations(table.players, 2))
    assert (len(met), max(met.values())) == (96, 1)


def test_ties_are_shared_and_games_won_come_before_points(club):
    club.revise(*club.names, match_by="points", finish_points=20)
    club.plan(club.names[:4], rounds=1, games=3, tables="pairs")
    club.do("start")
    for table in (1, 2):
        page = club.paper(table, (0, 1), (0, 1), (90, 0))
    assert [re.sub(r" \w{3} ", " ", row) for row in club.rows()] == ["1. 2 -88"] * 2 + ["3. 1 +88"] * 2
    assert page.find(r'id="winners".*?<b>(.*?)</b>') == ", ".join(t.players[0] for t in club.night.tables)


@pytest.mark.parametrize("form", [{"seating": "standing"}, {"final": "on"}])
def test_the_leaders_sit_at_table_1_by_standing_and_in_a_final(club, form):
    club.plan(rounds=2, **form)
    club.play_round()
    leaders = {min(table.players) for table in club.night.tables}
    assert ("Final at table 1" in club.do("seat").text) == ("final" in form)
    assert leaders < set(club.night.seated.seating[0]) and sizes(club.night.seated) == [4, 4, 3]


def test_a_table_has_the_group_s_terms_and_each_person_s_own(club):
    club.revise("Ana", "Ben", preset="polish", extra_seconds=[45, 0])
    club.plan(["Ana", "Ben"], games=2)
    club.do("start")
    game = club.services.matches.log(1).match.game
    assert dict(zip(game.players, game.extra_seconds, strict=True)) == {"Ana": 45, "Ben": 0}
    assert (game.rules.preset, game.terms.finish_games) == ("polish", 2)


def test_a_swap_a_late_arrival_and_a_leaver(club):
    club.plan()
    (one, *_), (other, *_), _ = club.night.seated.seating
    assert f"Undo {one} and {other} swapped seats" in club.do("swap", one=one, other=other).text
    assert [table[0] for table in club.night.seated.seating[:2]] == [other, one]
    assert "two different names" in club.do("swap", one=one, other=one).text
    club.play_round()
    assert club.do("swap", one=one, other=other).status == 409
    club.do("seat")
    club.do("players", came=club.names[1:], list="Lou, Max", rounds=3, games=1)
    assert (sizes(club.night.seated), club.group.names[-2:]) == ([4, 4, 4], ["Lou", "Max"])
    club.play_round()
    assert len(club.rows()) == 13 and any(re.match(r"\d+\. Ana 1 ", row) for row in club.rows())


def test_no_round_is_seated_or_started_while_a_table_is_playing(club):
    club.plan()
    assert "Tables still playing: 3" in club.do("start").text
    club.paper(1, (0, 1, 2, 3))
    assert "Table 2 of round 1 has not finished" in club.do("seat").text
    club.paper(2, (0, 1, 2, 3))
    club.paper(3, (0, 1, 2))
    club.do("seat")
    club.host.post(f"{club.path(3)}undo", reopen="yes")
    assert "Table 3 of round 1 has not finished" in club.do("start").text


def test_a_second_tap_or_a_stale_page_does_nothing(club):
    seen = club.plan().find(r'data-seen="(\d+)"')
    one, other = club.night.seated.seating[0][:2]
    assert [club.do("swap", one=one, other=other, seen=seen).status for _ in range(2)] == [200, 409]
    assert club.do("start", seen=seen).status == 409
    assert [club.do("start").status for _ in range(2)] == [200, 200]
    assert [club.paper(1, (0, 1, 2, n), seen=1).status for n in (3, 4)] == [200, 409]
    assert (len(club.services.matches.played()), club.rows()[0][-4:]) == (3, "1 +6")


def test_undo_takes_a_round_back_until_it_has_been_played(club):
    club.plan()
    club.do("start")
    phone = club.guest("Ana")
    club.do("undo")
    assert (club.services.matches.played(), phone.get(phone.arrived.path).path) == ([], "/n/1/")
    club.do("redo")
    phone.home = phone.get("/n/1/").path
    phone.tap("start")
    phone.tap("end")
    assert "cannot be taken back" in club.do("undo").text
    assert len(club.services.matches.played()) == 3


def test_a_night_can_end_early_or_get_another_round(club):
    club.plan()
    club.do("start")
    club.paper(1, (0, 1, 2, 3))
    assert f"The night goes to: {club.night.tables[0].players[0]}" in club.do("end").text
    club.paper(2, (0, 10, 20, 30))
    assert club.rows()[0].endswith("+60")
    assert "Seat round 2" in club.do("players", came=club.names, rounds=2, games=1).text
    club.play_round()
    assert "cannot be shorter" in club.do("players", came=club.names, rounds=1, games=1).text


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"came": ["Ana"]}, "for 2 to 64 players, not 1"),
        ({"list": ",".join(f"P{n}" for n in range(54))}, "for 2 to 64 players, not 65"),
        ({"rounds": "13"}, "“Rounds” must be a whole number from 1 to 12"),
        ({"games": ""}, "“Games in each round” must be a whole number from 1 to 12"),
    ],
)
def test_a_bad_plan_is_refused_by_its_cause(club, form, message):
    assert message in club.plan(**form).text
    assert (club.services.nights.days(), len(club.group.people)) == ({}, 11)


def test_one_tap_on_a_name_leads_to_that_player_s_table_in_each_round(club):
    club.plan()
    phone, tablet = club.guest("Kim"), club.guest(table=2)
    assert re.search(r"Kim · Round 1: go to table \d", phone.arrived.text)
    page, tablets_page = phone.arrived, tablet.arrived
    for number in (1, 2):
        club.do("seat")
        club.do("start")
        club.evening.restart(clock_reads=0)
        (own,) = (table for table in club.night.rounds[-1].tables if "Kim" in table.players)
        page, tablets_page = phone.get(page.path), tablet.get(tablets_page.path)
        assert (page.path, tablets_page.path) == (club.path(own.number), club.path(2))
        assert f"Round {number}: go to table {own.number}" in page.text
        assert phone.get(f"/n/1/?round={number}").path == "/n/1/"
        for table in club.night.rounds[-1].tables:
            club.paper(table.number, range(len(table.players)))


def test_a_phone_acts_only_at_its_own_table_and_learns_no_table_s_key(club):
    club.plan()
    club.do("start")
    phone = club.guest(club.night.tables[0].players[0])
    assert phone.post(f"{club.path(1)}games/1/out", seat=0).status == 200
    assert "not your table" in phone.post(f"{club.path(2)}games/1/out", seat=0).text
    assert phone.get(f"{club.path(2)}standings").path == club.path(1)
    pages = [phone.get(club.path(1) + name) for name in ("", "invite", "camera", "players", "standings")]
    shown = "".join(page.html for page in (*pages, phone.get("/n/1/?round=1"), phone.get("/")))
    assert not any(key in shown for key in (*club.night.keys, club.services.host_key))
    assert f"/n/1/join?key={club.night.key}" in pages[1].html
    assert phone.post(f"{club.path(1)}paper").status == 403


def test_a_guest_sees_only_the_night_of_the_invitation(club):
    club.match(["Ana", "Ben"])
    club.plan()
    phone, key = club.guest("Ana"), club.night.key
    club.plan()
    club.host.post("/n/2/start")
    for path in (
        "/n/2/",
        "/n/2/join",
        "/n/2/qr.svg",
        "/n/1/players",
        "/m/1/",
        "/m/2/",
        "/groups/1/",
        "/history/",
    ):
        assert phone.get(f"{path}?key={key}").status == 403, path
    for action in ("start", "seat", "swap", "players", "end", "undo", "delete"):
        assert phone.post(f"/n/1/{action}").status == 403, action
    assert phone.get("/").find(r'id="back-to-night"[^>]*href="([^?]*)') == "/n/1/"
    assert not re.search(r"/groups/|/paper|<form", phone.get("/n/1/").find(r"<main(.*)</main>"))


def test_a_table_cannot_change_its_players_or_play_more_games(club):
    club.plan()
    club.do("start")
    table = club.path(1)
    assert "table of a club night" in club.host.post(f"{table}players", player=["X", "Y"]).text
    club.paper(1, (0, 1, 2, 3))
    for path in (f"{table}rematch", f"{table}reopen", "/history/1/delete"):
        assert "table of a club night" in club.host.post(path).text, path


def test_the_board_wakes_for_a_score_but_not_for_a_turn(club):
    club.plan(games=2)
    seen = {"X-Seen": club.do("start").response.headers["X-Version"]}
    phone = club.guest(table=1)
    phone.home = club.path(1)
    phone.tap("start")
    phone.tap("end")
    assert club.host.get("/n/1/", **seen).status == 204
    phone.score(0, 1, 2, 3)
    assert "Table 1 game 2 of 2" in club.host.get("/n/1/", **seen).text


def test_a_name_that_is_corrected_in_mid_night_keeps_its_scores_and_its_phone(club):
    club.plan()
    phone = club.guest("Ana")
    club.play_round()
    club.revise(("Ana", "Aña; <i>"), *club.names[1:])
    club.do("seat")
    club.do("start")
    assert "Aña; <i>" in phone.get("/n/1/").text and phone.get("/n/1/").path.startswith("/m/")
    board = club.host.get("/n/1/")
    assert "Ana" not in board.text and re.search(r"\d\. Aña; <i> 1 \+", board.text)


def test_deleting_a_night_takes_its_tables(club):
    club.plan()
    club.play_round()
    assert club.do("delete").path == "/groups/1/"
    assert (club.services.matches.played(), club.services.nights.tables()) == ([], {})


def test_on_one_phone_no_page_speaks_of_other_devices(club):
    club.evening.app.jinja_env.globals["SHARED"] = False
    club.evening.app.jinja_env.cache.clear()
    pages = [club.plan(), club.do("start"), club.host.get("/m/1/paper"), club.host.get("/m/1/")]
    pages += [club.host.get(f"/groups/{path}") for path in ("", "new", "1/", "1/start", "1/matches")]
    for page in pages:
        assert page.status == 200 and not re.search(r"computer|QR code|scan", page.text, re.I), page.path


@pytest.mark.parametrize("seed", [1, 2])
def test_whatever_the_host_taps_the_tables_and_their_matches_agree(club, seed):
    dice = random.Random(seed)
    club.plan(rounds=5, final="on")
    for _ in range(50):
        tap = dice.choice(
            ["seat", "start", "start", "swap", "players", "undo", "redo", "paper", "paper", "end"]
        )
        came = dice.sample(club.names, dice.randint(2, 11))
        if tap != "paper":
            plan = {"tables": dice.choice(["fours", "pairs"]), "seating": dice.choice(["mixed", "standing"])}
            page = club.do(tap, came=came, one=came[0], other=came[1], rounds=5, games=1, final="on", **plan)
            assert page.status in (200, 400, 409), page.text
        for table in club.night.rounds[-1].tables if tap == "paper" and club.night.rounds else ():
            assert (
                club.paper(table.number, dice.sample(range(len(table.players)), len(table.players))).status
                == 200
            )
        night, cards = club.night, club.services.matches.played()
        assert {card.key: card.names for card in cards} == {
            table.key: table.players for table in night.tables
        }
        assert not night.seated or sorted(sum(night.seated.seating, ())) == sorted(night.players)
    won = sum(int(row.split()[2]) for row in club.rows())
    assert won == sum(len(card.games) for card in cards) > 0

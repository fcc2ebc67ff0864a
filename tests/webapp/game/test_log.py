"""Undo and Redo, on `decide` and `Log` alone."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import InputError, parse_table
from webapp.game import topics
from webapp.game.camera.events import TableSeen
from webapp.game.commands import Command, Seen, decide
from webapp.game.events import Undone
from webapp.game.log import Log
from webapp.game.match.commands import course, scoring, turns
from webapp.game.match.events import HintTaken
from webapp.game.match.state import Match, Moment
from webapp.game.match.terms import Player, Terms
from webapp.game.refusals import Refused

PLAYERS = tuple(map(Player, "ABC"))
RENAME = course.Revise((Player("Al"), *PLAYERS[1:]), Terms(), {"A": "Al"})
TABLE = parse_table("r10 r11 r12")
UNDO, REDO = course.Undo(may_reopen=True), course.Redo(may_reopen=True)


def after(log, *happenings, now=0):
    """Each is a command, or an event that came of one."""
    for each in happenings:
        events = decide(log, each, Seen(), now) if isinstance(each, Command) else [each]
        log = log.extended((Moment(n, now, datetime.min), e) for n, e in enumerate(events, log.length + 1))
    return log


def begun(terms=Terms()):  # noqa: B008
    return after(Log(Match(1, "key")), course.StartMatch(PLAYERS, terms, 0))


def scored(game, b, c):
    totals = (scoring.TypeTotal(game, seat, str(total)) for seat, total in ((1, b), (2, c)))
    return scoring.GoOut(game, 0), *totals, scoring.ConfirmScores(game, f"{b + c} {-b} {-c}")


def typed(*texts, seat=1):
    return (scoring.TypeTotal(1, seat, text) for text in texts)


@pytest.mark.parametrize(
    "steps",
    [
        [RENAME],
        [course.Revise(PLAYERS[::-1], Terms())],
        [*scored(1, 5, 6), course.NextGame(1), *typed("7"), scoring.ConfirmScores(1, "13 -7 -6")],
    ],
)
def test_the_starter_and_the_start_outlast_an_earlier_step(steps):
    log = after(begun(), *steps)
    log = after(log, turns.ChooseStarter(log.match.game.players.index("C")), turns.StartClock())
    for taken_back in (after(log, UNDO, now=10), after(log, UNDO, REDO, now=10)):
        game = taken_back.match.game
        assert (game.player, game.position.begun, game.phase(10), game.time_left(10)) == (
            "C",
            True,
            "running",
            50,
        )


def test_what_the_camera_saw_goes_only_with_its_own_turn():
    log = after(begun(), turns.EndTurn(), turns.AddTime(), TableSeen(TABLE, opened_by=0))
    for taps, kept in (([UNDO], True), ([UNDO, UNDO], False), ([UNDO, UNDO, REDO], True)):
        position = after(log, *taps).match.game.position
        assert (position.table.melds == TABLE, 0 in position.opened) == (kept, kept)


def test_a_rematch_outlasts_undo_and_redo():
    log = after(begun(), course.EndMatch(), course.LinkRematch("next"), UNDO)
    assert (log.match.rematch, after(log, REDO).match.rematch) == (None, "next")


def test_an_undo_of_format_2_folds_as_it_did():
    game = after(begun(), RENAME, turns.ChooseStarter(2), turns.StartClock(), Undone()).match.game
    assert (game.player, game.is_untouched, game.clock.running) == ("A", True, False)


@pytest.mark.parametrize("keys", [("4", "47"), ("3", "", "4", "47"), ("", "47"), ("4", "47", "471")])
def test_a_total_typed_key_by_key_is_one_step(keys):
    log = after(begun(), *typed("3", "35"), *typed(*keys), UNDO)
    assert log.match.game.sheet.entries[1].total == 35
    assert after(log, REDO).match.game.sheet.entries[1].total == int(keys[-1])
    assert after(log, UNDO).match.game.sheet.is_blank


def test_a_total_changed_much_later_is_a_step_of_its_own():
    log = after(after(begun(), *typed("4")), *typed("47"), UNDO, now=60)
    assert log.match.game.sheet.entries[1].total == 4


def test_a_turn_played_after_racks_were_entered_empties_the_sheet():
    log = after(begun(), turns.StartClock(), *scored(1, 5, 6)[:-1], turns.StartClock(), turns.EndTurn())
    assert after(log, scoring.GoOut(1, 1)).match.game.preview() is None
    assert after(log, UNDO).match.game.preview().scores["A"] == 11


def test_the_sheet_stays_when_its_only_total_is_deleted():
    assert after(
        begun(), turns.StartClock(), scoring.GoOut(1, 0), *typed("", seat=0)
    ).match.game.is_counting_racks


def test_the_clock_stops_when_the_pool_runs_out():
    log = after(begun(), turns.StartClock(), scoring.CountRacks())
    assert (log.match.game.is_counting_racks, log.match.game.phase(600)) == (True, "paused")
    assert after(log, UNDO, now=600).match.game.time_left(610) == 50


def test_correcting_the_typo_that_ended_a_match_lets_it_go_on():
    log = after(begun(Terms(finish_points=100)), *scored(1, 66, 100))
    corrected = after(log, *typed("10", seat=2), scoring.ConfirmScores(1, "76 -66 -10"))
    assert (log.match.winners, corrected.match.winners) == (("A",), ())
    assert after(corrected, course.NextGame(1)).match.is_playing
    assert after(corrected, UNDO).match.finished


SEATS = st.integers(0, 2)
ANYTHING = st.one_of(
    st.sampled_from([turns.StartClock(), turns.Pause(), turns.Challenge(), turns.AddTime(), turns.EndTurn()]),
    st.sampled_from([UNDO, REDO, RENAME, course.AbandonGame(), course.NextGame(1), course.EndMatch()]),
    st.sampled_from([scoring.CountRacks(), *scored(1, 5, 6), TableSeen(TABLE), HintTaken(1)]),
    st.builds(turns.ChooseStarter, SEATS),
    st.builds(turns.MarkOpened, SEATS),
    st.builds(course.Leave, SEATS),
)


def played(happenings):
    """The last log, and the topics that each step changed."""
    log, named = begun(), {}
    for each in happenings:
        with suppress(Refused, InputError):
            before, log = log, after(log, each)
            if log.done.top and log.done.top.origin is before.match:
                named[id(log.done.top.event)] = set(topics.changed_between(before.match, log.match))
    return log, named


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(ANYTHING, min_size=1, max_size=14))
def test_undo_then_redo_changes_nothing(happenings):
    log, _ = played(happenings)
    again = after(log, UNDO, REDO).match if log.done.top else log.match
    assert replace(again.game, clock=None) == replace(log.match.game, clock=None)
    assert (again.finished, again.games[:-1], again.players) == (
        log.match.finished,
        log.match.games[:-1],
        log.match.players,
    )
    assert again.game.clock.running == log.match.game.clock.running


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(ANYTHING, min_size=1, max_size=14))
def test_undo_changes_only_the_topics_of_its_step(happenings):
    log, named = played(happenings)
    own = named.get(id(log.done.top.event)) if log.done.top else None
    if own is not None:
        # What happened within a turn goes with it, and a clock that a step stopped is the step's.
        within = {topics.TABLE, topics.CLOCK, topics.STARTER} if own & {topics.TURN, topics.GAME} else set()
        within |= {topics.rack(1, seat) for seat in range(3) if topics.GAME in own}
        assert set(topics.changed_between(log.match, after(log, UNDO).match)) <= own | within

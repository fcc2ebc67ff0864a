"""Several devices repeat, delay and reorder their taps, and the server restarts in between."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from scorer import PositionError
from webapp.game.commands import LATE_SECONDS
from webapp.game.match.scorecard import Scorecard
from webapp.storage.matches import Matches

DEVICES = st.integers(0, 2)
URGENT = ("start", "pause", "challenge", "end", "drew", "extend")
ACTIONS = (
    *(*URGENT, "start", "end", "drew", "opened", "unopened", "undo", "undo", "redo"),
    *("total", "total", "out", "confirm", "confirm", "games", "games"),
    *("players", "leave", "abandon", "finish", "reopen"),
)
RIVALS = (
    ("start", "pause", "challenge", "end", "drew"),
    ("end", "extend", "undo", "redo"),
    ("opened", "unopened", "undo"),
    ("total", "out", "confirm", "undo"),
    ("players", "leave", "abandon", "games", "finish", "reopen"),
)
RACES = st.sampled_from(RIVALS).flatmap(
    lambda rivals: st.lists(st.sampled_from(rivals), min_size=2, max_size=4)
)
LINE_UPS = (("Ana", "Ben", "Cal"), ("Cal", "Ana"), ("Dee", "Ben", "Ana", "Cal"))


@dataclass(frozen=True)
class Tap:
    action: str
    seat: int
    path: str
    form: dict
    token: str


def course(match):
    return match.game.stamp, match.game.is_over, match.finished


def subject(log, action, seat):
    """What a person goes by in making this tap. It is worked out apart from the core's own topics."""
    match, game = log.match, log.match.game
    if action == "players":
        return match.players, match.terms
    if action == "extend":
        return course(match), game.position.stamp, game.clock.added
    if action in URGENT:
        return course(match), game.position.stamp, game.clock.running
    if action in ("opened", "unopened"):
        return course(match), seat in game.position.opened
    if action in ("total", "out"):
        return course(match), game.sheet.entries[seat : seat + 1], game.sheet.marked_out == seat
    return course(match), game.sheet if action == "confirm" else game.gone


def facts(match):
    """All but the stopwatch, which Undo does not turn back."""
    games = [
        (
            g.players,
            g.terms,
            g.gone,
            g.sheet,
            g.result,
            g.abandoned,
            g.clock.added,
            g.turns,
            g.position.opened,
        )
        for g in match.games
    ]
    return match.players, match.terms, match.finished, games


class Devices(RuleBasedStateMachine):
    tokens = count()

    def __init__(self, table):
        super().__init__()
        self.table, self.evening = table, table.evening
        self.history = [table.log]
        self.screens = [table.log] * 3
        self.sent, self.counted = [], set()
        self.done, self.undone = [], []

    @rule(device=DEVICES)
    def a_page_arrives(self, device):
        self.screens[device] = self.table.log

    @rule(device=DEVICES, action=st.sampled_from(ACTIONS), seat=st.integers(0, 2), total=st.integers(0, 3))
    def a_tap_is_held_up(self, device, action, seat, total):
        log = self.screens[device]
        game, path, form = log.match.game, action, {"seat": seat}
        if action in ("total", "out", "confirm"):
            path, form = f"games/{game.number}/{action}", form | {"total": total, "figures": ""}
            with suppress(PositionError, AttributeError):
                form["figures"] = " ".join(map(str, game.preview().scores.values()))
        elif action == "games":
            form["after"] = game.number
        elif action == "players":
            form |= {
                "player": list(LINE_UPS[seat]),
                "clock": ("turn", "bank", "off", "turn")[total],
                "finish_games": total,
            }
        elif action in (*URGENT, "opened", "unopened"):
            path, form["do"] = "clock", action
        form |= {"seen": log.length, "tapped": self.evening.time.now, "reopen": "yes"}
        self.sent.append(Tap(action, seat, path, form, str(next(self.tokens))))

    @rule(device=DEVICES, action=st.sampled_from(ACTIONS), seat=st.integers(0, 2), total=st.integers(0, 3))
    def a_tap_goes_straight_through(self, device, action, seat, total):
        self.a_page_arrives(device)
        self.a_tap_is_held_up(device, action, seat, total)
        self.deliver(self.sent[-1])

    @rule(actions=RACES, seat=st.integers(0, 1), dice=st.randoms(use_true_random=True))
    def devices_race_on_one_page(self, actions, seat, dice):
        self.play_goes_on(0)
        self.a_page_arrives(0)
        for total, action in enumerate(actions):
            self.a_tap_is_held_up(0, action, seat, total)
        self.evening.wait(dice.choice([0, 0, 0, LATE_SECONDS + 1]))
        for tap in dice.sample(self.sent[-len(actions) :] * 2, 2 * len(actions)):
            self.deliver(replace(tap, token=str(next(self.tokens))))

    @rule(device=DEVICES)
    def play_goes_on(self, device):
        if self.table.match.finished:
            self.a_tap_goes_straight_through(device, "reopen", 0, 0)
        if self.table.game.is_over:
            self.a_tap_goes_straight_through(device, "games", 0, 0)

    @rule(device=DEVICES, out=st.integers(0, 1))
    def racks_are_entered(self, device, out):
        for order, seat in enumerate(self.table.game.seated):
            self.a_tap_goes_straight_through(device, "total", seat, 0 if order == out else 2)

    @precondition(lambda self: self.sent)
    @rule(age=st.integers(0, 5), tapped_again=st.booleans())
    def an_earlier_tap_arrives(self, age, tapped_again):
        tap = self.sent[-1 - age % len(self.sent)]
        self.deliver(replace(tap, token=str(next(self.tokens))) if tapped_again else tap)

    @rule(seconds=st.sampled_from([1, 9, 30]))
    def time_passes(self, seconds):
        self.evening.wait(seconds)

    @rule(clock_reads=st.sampled_from([0, 10**6]))
    def the_server_restarts(self, clock_reads):
        before, now = self.table.match, self.evening.time.now
        self.evening.restart(clock_reads)
        self.history.append(self.table.log)
        assert facts(self.table.match) == facts(before)
        assert self.table.game.time_left(clock_reads) == before.game.time_left(now)
        assert not self.table.game.clock.running

    def deliver(self, tap):
        before, phone = self.table.log, self.table.phone
        status = phone.client.post(
            phone.home + tap.path, data=tap.form, headers={"X-Tap": tap.token}
        ).status_code
        after = self.table.log
        assert status in (303, 400, 404, 409)
        is_late = tap.action in URGENT and self.evening.time.now - tap.form["tapped"] > LATE_SECONDS
        if after.length > before.length:
            assert (status, is_late, tap.token in self.counted) == (303, False, False)
            assert after.length == before.length + 1
            self.assert_seen(tap)
            self.assert_steps(tap, before, after)
            self.history.append(after)
        elif tap.form["seen"] == before.length and not is_late and tap.token not in self.counted:
            assert not (tap.action in ("end", "drew") and before.match.is_playing), "a fresh tap was lost"
            assert not (tap.action == "undo" and self.done), "a fresh tap was lost"
        if status == 303:
            self.counted.add(tap.token)

    def assert_seen(self, tap):
        """Even a change that was changed back voids a tap."""
        since = [log for log in self.history if log.length >= tap.form["seen"]]
        if tap.action in ("undo", "redo"):  # Steps are new objects after a restart, so their numbers tell.
            subjects = [(len(list(log.done)), len(list(log.undone)), facts(log.match)) for log in since]
        else:
            subjects = [subject(log, tap.action, tap.seat) for log in since]
        assert all(each == subjects[0] for each in subjects)

    def assert_steps(self, tap, before, after):
        if tap.action in ("undo", "redo"):
            back, forth = (self.done, self.undone) if tap.action == "undo" else (self.undone, self.done)
            assert facts(after.match) == back.pop()
            forth.append(facts(before.match))
        elif tap.action not in ("start", "pause", "challenge"):
            self.done.append(facts(before.match))
            self.undone.clear()

    @invariant()
    def the_match_makes_sense(self):
        match = self.table.match
        assert sum(row.points for row in match.standings) == 0
        assert match.game.position.seat in match.game.seated and len(match.game.seated) >= 2
        assert match.is_playing or not match.game.clock.running
        assert self.evening.services.matches.played(most=1) == [Scorecard.of(match)]

    def teardown(self):
        stored = Matches(self.evening.services.database).log(self.table.id).match
        assert (facts(stored), stored.game.clock) == (facts(self.table.match), self.table.game.clock)
        assert self.table.phone.get().status == self.table.phone.get("standings").status == 200


def test_no_tap_acts_on_a_state_that_its_sender_never_saw(sit_down):
    # Shrinking a failure would take minutes.
    effort = settings(max_examples=20, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Devices(sit_down()), settings=effort)

"""As much of a game as the table camera must know. It is small, so that it can go where photos are read."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from scorer import RuleSet, Table
from webapp.game.log import Log
from webapp.game.match.events import TurnEnded, WentOut

_ENDINGS = 12
"""A camera that has missed more turns than this starts afresh."""


@dataclass(frozen=True)
class Ending:
    turn: int
    ended: int
    """The stamps of a turn and of the next."""
    seat: int
    opening: bool
    put_back: bool
    """Its time had run out, and the rules have the table restored."""
    drew: bool = False
    own_opening: int | None = None


@dataclass(frozen=True)
class Situation:
    rules: RuleSet
    begun: bool
    turn: int
    """Its stamp."""
    endings: tuple[Ending, ...]
    """The latest, newest first."""
    seconds: float | None
    """How long this turn has been played, if the clock can tell."""
    kept: Table | None
    """A table that was kept in this turn."""
    waved_off: bool
    """The players have let the last turn stand."""

    @classmethod
    def of(cls, log: Log, now: float, waved_off: bool) -> "Situation":
        game, position = log.match.game, log.match.game.position
        return cls(
            rules=game.rules,
            begun=position.begun,
            turn=camera_turn(log),
            endings=tuple(islice(endings(log), _ENDINGS)),
            seconds=0 if _went_out(log) else game.clock.spent(now) if game.counts_turns(now) else None,
            kept=position.table.melds
            if position.table.stamp >= position.stamp and position.table.is_whole
            else None,
            waved_off=waved_off,
        )


def camera_turn(log: Log) -> int:
    """The stamp of this turn. Going out ends a turn too, so the counting of racks has one of its own."""
    return _went_out(log) or log.match.game.position.stamp


def _went_out(log: Log) -> int | None:
    """The number of the event with which the player on turn did, if play has stopped for that."""
    game = log.match.game
    if not (game.position.begun and (game.is_counting_racks or game.result)):
        return None
    steps = takewhile(lambda step: step.origin.game.is_at_turn_of(game), log.done)
    opening = next(
        (step for step in steps if not (step.origin.game.position.scoring or step.origin.game.result)), None
    )
    return opening.left.number if opening and isinstance(opening.event, WentOut) else None


def endings(log: Log) -> Iterator[Ending]:
    """Newest first."""
    game, position = log.match.game, log.match.game.position
    if went_out := _went_out(log):
        yield Ending(
            position.stamp,
            went_out,
            position.seat,
            position.must_open_in(position.turn, position.seat),
            False,
            own_opening=game.own_openings[position.seat],
        )
    timed_out = {
        step.origin.game.position.stamp
        for step in islice(log.done, 2 * _ENDINGS)
        if isinstance(step.event, TurnEnded) and step.origin.game.phase(step.left.now) == "over"
    }
    ended = position.stamp
    for turn in position.ended:
        put_back = turn.stamp in timed_out and game.rules.time_out != "keep_unplaced"
        opening = position.must_open_in(turn.number, turn.seat)
        yield Ending(turn.stamp, ended, turn.seat, opening, put_back, turn.drew, game.own_openings[turn.seat])
        ended = turn.stamp

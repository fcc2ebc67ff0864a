"""The score sheet, of the latest game or of an earlier one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from scorer import GameScore, RuleSet, rack_value
from scorer.rules import MAX_PLAYERS
from webapp.game import topics
from webapp.game.checks.check import Check
from webapp.game.checks.verdicts import judge
from webapp.game.commands import Command, game_in_play, require_open, require_seat
from webapp.game.event_log import Step
from webapp.game.events import Event, Undone
from webapp.game.log import Log
from webapp.game.match.events import GameScored, PoolRanOut, RackEntered, WentOut
from webapp.game.match.game import Game
from webapp.game.match.score_sheet import Entry
from webapp.game.match.state import Match
from webapp.game.refusals import Refused
from webapp.game.topics import GAME, Topic

_TYPING_SECONDS = 20


def most_total(rules: RuleSet) -> int:
    return rack_value(rules.all_pieces, rules)


def figures(result: GameScore) -> str:
    """The scores, in the form in which Confirm names them."""
    return " ".join(map(str, result.scores.values()))


def _scorable(match: Match, game: Game | None) -> Game:
    """A scored game can be corrected even after the match has ended."""
    if not game:
        raise Refused("moved_on")
    if game.abandoned:
        raise Refused("game_over")
    if not game.result:
        require_open(match)
    return game


def _entered(game: Game, seat: int, entry: Entry, amends: bool = False) -> Iterator[Event]:
    if game.sheet.with_entry(seat, entry) != game.sheet:
        yield RackEntered(game.number, seat, entry, amends)


class CountRacks(Command):
    """The pool has run out."""

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return (GAME,)

    def events(self, log: Log, now: float) -> Iterator[Event]:
        if not game_in_play(log.match).is_counting_racks:
            yield PoolRanOut()


@dataclass(frozen=True)
class _OnARack(Command):
    game: int
    seat: int

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return GAME, topics.rack(self.game, self.seat)

    def _game_in(self, match: Match) -> Game:
        game = _scorable(match, match.numbered(self.game))
        require_seat(game, self.seat)
        return game


@dataclass(frozen=True)
class GoOut(_OnARack):
    def rests_on(self, match: Match) -> Iterable[Topic]:
        """It takes the mark from whoever has it."""
        game = match.numbered(self.game)
        out = [seat for seat in game.seated if game.sheet.is_out(seat, game.rules)] if game else []
        return GAME, *(topics.rack(self.game, seat) for seat in (self.seat, *out))

    def events(self, log: Log, now: float) -> Iterator[Event]:
        game = self._game_in(log.match)
        is_in_play = not (game.is_over or game.is_counting_racks)
        if is_in_play or game.sheet.with_out(self.seat, game.rules) != game.sheet:
            yield WentOut(self.game, self.seat)


@dataclass(frozen=True)
class TypeTotal(_OnARack):
    text: str
    """Blank takes the total off the sheet."""

    def events(self, log: Log, now: float) -> Iterator[Event]:
        game, text = self._game_in(log.match), self.text.strip()
        most = most_total(game.rules)
        try:
            total = int(text) if text else None
        except ValueError:
            total = -1
        if total and not 0 <= total <= most:
            raise Refused("bad_total", most=most)
        entry = game.sheet.entries[self.seat].typed(total)
        yield from _entered(game, self.seat, entry, amends=bool(self.half_typed(log, now)))

    def half_typed(self, log: Log, now: float) -> Step[Match] | None:
        """The last step, if it was only on the way to this text: the 4 of 47, or a box being emptied."""
        step = log.done.top
        if not (step and isinstance(step.event, RackEntered) and now - step.left.now < _TYPING_SECONDS):
            return None
        if (step.event.game, step.event.seat) != (self.game, self.seat) or step.event.entry.counted:
            return None
        earlier = step.origin.games[self.game - 1].sheet
        was_out = earlier.marked_out == self.seat
        totals = (step.event.entry.total, 0 if was_out else earlier.entries[self.seat].total)
        last, before = ("" if total is None else str(total) for total in totals)
        is_on_the_way = any(text != last and text.startswith(last) for text in (self.text.strip(), before))
        return step if is_on_the_way and last != before else None


@dataclass(frozen=True)
class DropHalfTyped(TypeTotal):
    """After this text was refused: the 344 of 3444 was never meant."""

    def events(self, log: Log, now: float) -> Iterator[Event]:
        if self.half_typed(log, now):
            yield Undone(replays=True)


@dataclass(frozen=True)
class MarkUnopened(_OnARack):
    unopened: bool
    could_open: bool

    def events(self, log: Log, now: float) -> Iterator[Event]:
        game = self._game_in(log.match)
        entry = replace(game.sheet.entries[self.seat], unopened=self.unopened, could_open=self.could_open)
        yield from _entered(game, self.seat, entry)


@dataclass(frozen=True)
class CountRack(Command):
    check: Check

    def rests_on(self, match: Match) -> Iterable[Topic]:
        game = match.stamped(self.check.game)
        return topics.check(self.check.id), topics.rack(game.number if game else 0, self.check.question.seat)

    def events(self, log: Log, now: float) -> Iterator[Event]:
        check, seat = self.check, self.check.question.seat
        game = _scorable(log.match, log.match.stamped(check.game))
        require_seat(game, seat)
        if check.question.ask != "score" or (verdict := judge(check)).state != "legal":
            raise Refused("rack_in_doubt")
        rack = (check.draft.pieces[number] for row in check.draft.rows_in("rack") for number in row)
        entry = Entry(
            total=verdict.total,
            counted=True,
            pieces=tuple(seen.piece for seen in rack if not seen.doubtful),
            unopened=game.sheet.entries[seat].unopened,
            could_open=verdict.could_open,
        )
        yield from _entered(game, seat, entry)


@dataclass(frozen=True)
class ConfirmScores(Command):
    game: int
    figures: str

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return GAME, *(topics.rack(self.game, seat) for seat in range(MAX_PLAYERS))

    def events(self, log: Log, now: float) -> Iterator[Event]:
        match = log.match
        game = _scorable(match, match.numbered(self.game))
        result = game.preview()
        if not result or figures(result) != self.figures:
            raise Refused("scores_changed")
        if result != game.result:
            scored = match.with_game(replace(game, result=result))
            # A match that was reopened past its finish line goes on until another game is scored.
            crosses = scored.is_past_finish_line and not (game.result and match.is_past_finish_line)
            between_games = scored.game.is_over or scored.game.is_untouched
            falls_short = match.finished and match.is_past_finish_line and not scored.is_past_finish_line
            yield GameScored(self.game, result, crosses and between_games, falls_short)

"""What a check does to the game: a kept table, a ruling on the tablet, a hint taken."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorer import Piece, Table
from webapp.game import topics
from webapp.game.checks.check import Check
from webapp.game.checks.corrections import Edit, NewRow, TapIn
from webapp.game.checks.events import CheckChanged, RulingShown, TableKept
from webapp.game.checks.verdicts import judge
from webapp.game.commands import Command, game_in_play, require_seat
from webapp.game.events import Event
from webapp.game.log import Log
from webapp.game.match.events import HintTaken, OpenedMarked, TurnEnded
from webapp.game.match.state import Match
from webapp.game.refusals import Refused
from webapp.game.topics import GAME, TABLE, TABLET, TURN, Topic


def is_keepable(check: Check) -> bool:
    """Later turns are judged against a kept table, so even a doubt that is harmless now bars it."""
    if check.question.ask not in ("turn", "table"):
        return False
    verdict = judge(check)
    return verdict.state in ("legal", "unjudged") and not (verdict.alone or verdict.loose_ends)


def rival_table(match: Match, check: Check) -> Table | None:
    """A different table that was kept for this turn, and which keeping this check would overrule."""
    position, question = match.game.position, check.question
    kept = position.table
    was_judged_against = question.ends_turn and question.before == kept
    if kept.stamp < position.stamp or was_judged_against or kept.lies_like(judge(check).table):
        return None
    return kept.melds


def lacking_pieces(match: Match, check: Check) -> tuple[Piece, ...]:
    """Those of the kept table that this check's table does not hold, although none may ever leave."""
    return match.game.position.table.lacking_from(judge(check).table)


@dataclass(frozen=True)
class KeepTable(Command):
    check: Check
    anyway: bool = False
    """Its sender was shown the rival table, or the pieces that it lacks."""

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return topics.check(self.check.id), *([TABLE] if self.anyway else [])

    def events(self, log: Log, now: float) -> Iterator[Event]:
        match, check, question = log.match, self.check, self.check.question
        if not check.is_of_this_turn(match):
            raise Refused("moved_on")
        if not is_keepable(check):
            raise Refused("not_keepable")
        table, kept = judge(check).table, match.game.position.table
        if not self.anyway and rival_table(match, check) is not None:
            raise Refused("other_table")
        if not self.anyway and (lacking := lacking_pieces(match, check)):
            raise Refused("lacks_pieces", pieces=lacking)
        legal_turn = question.ask == "turn" and judge(check).state == "legal"
        if question.ends_turn:
            yield TurnEnded(table=table, opened=legal_turn, clears_sheet=True)
        elif legal_turn and question.seat not in match.game.position.opened:
            yield TableKept(table, opened_by=question.seat)
        elif not (match.game.position.table_is_current and kept.melds == table):
            yield TableKept(table)


@dataclass(frozen=True)
class CreditOpening(Command):
    check: Check
    seat: int | None = None
    """None is whoever most likely laid it."""

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return topics.check(self.check.id), *map(topics.opened, match.game.seated)

    def events(self, log: Log, now: float) -> Iterator[Event]:
        if not self.check.is_of_this_game(log.match):
            raise Refused("moved_on")
        openers = self.check.question.openers(log.match.game)
        for seat in [seat for seat in openers if self.seat in (None, seat)][:1]:
            yield OpenedMarked(seat, True)


@dataclass(frozen=True)
class ShowRuling(Command):
    """On the tablet. None takes it off."""

    check: Check | None

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return (GAME, TURN, topics.check(self.check.id)) if self.check else (TABLET,)

    def events(self, log: Log, now: float) -> Iterator[Event]:
        game, check = game_in_play(log.match), self.check
        if check and check.question.place != "table":
            raise Refused("secret_rack")
        if check and check.game != game.stamp:
            raise Refused("moved_on")
        shown = check.id if check else None
        if shown != game.position.shown:
            yield RulingShown(shown)


@dataclass(frozen=True)
class TakeHint(Command):
    seat: int

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return ()

    def events(self, log: Log, now: float) -> Iterator[Event]:
        match = log.match
        require_hints(match)
        require_seat(match.game, self.seat)
        if match.is_playing and (match.game.position.turn, self.seat) not in match.game.hints:
            yield HintTaken(self.seat)


@dataclass(frozen=True)
class ChangeCheck(Command):
    """Leave to correct a check, or to put another question of it."""

    check: Check
    edit: Edit | None = None

    def rests_on(self, match: Match) -> Iterable[Topic]:
        """Keys of the keypad follow each other faster than pages come back, and overwrite nothing."""
        return () if isinstance(self.edit, TapIn | NewRow) else (topics.check(self.check.id),)

    def events(self, log: Log, now: float) -> Iterator[Event]:
        yield CheckChanged(self.check.id)


def require_hints(match: Match) -> None:
    if not match.game.terms.hints:
        raise Refused("no_hints")

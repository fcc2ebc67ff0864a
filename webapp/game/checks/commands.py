"""What a check does to the game: a kept table, a ruling on the tablet, a hint taken."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorer import Piece, Table
from webapp.game import topics
from webapp.game.checks.check import Check
from webapp.game.checks.corrections import Edit, NewRow, TapIn
from webapp.game.checks.events import CheckChanged, RulingShown, TableKept
from webapp.game.checks.verdicts import Verdict, judge
from webapp.game.commands import Command, game_in_play, require_seat
from webapp.game.events import Event
from webapp.game.log import Log
from webapp.game.match.events import HintTaken, OpenedMarked, TurnEnded
from webapp.game.match.game import HINT_STEPS, Game
from webapp.game.match.position import KeptTable
from webapp.game.match.state import Match
from webapp.game.refusals import Refused
from webapp.game.topics import GAME, TABLE, TABLET, TURN, Topic


def is_keepable(check: Check) -> bool:
    """A table in doubt can still be put back from its photo. One that is surely at fault is not kept."""
    verdict = judge(check)
    is_ruled_on = check.question.place == "table" and not verdict.alone
    return (
        is_ruled_on and verdict.state not in ("empty", "illegal") and any(row.public for row in verdict.rows)
    )


def is_acceptable(check: Check, game: Game) -> bool:
    """Whether it shows a legal turn or opening, and all of the table that this left."""
    question, verdict = check.question, judge(check)
    if question.ask not in ("turn", "opening") or verdict.state != "legal" or not is_keepable(check):
        return False
    others_have_laid = bool(game.position.opened.keys() - {question.seat})
    is_close_up = others_have_laid and len(verdict.to_pick) <= len(question.picked)
    return question.ask == "turn" or not (is_close_up or game.position.table.lacking_from(verdict.table))


def rival_table(match: Match, check: Check) -> Table | None:
    """A different table that was kept for this turn, and which keeping this check would overrule."""
    position, question = match.game.position, check.question
    kept = position.table
    was_judged_against = question.ends_turn and judge(check).state == "legal" and question.before == kept
    if kept.stamp < position.stamp or was_judged_against or _may_be(kept, judge(check)):
        return None
    return kept.melds


def _may_be(kept: KeptTable, verdict: Verdict) -> bool:
    """Whether the two differ only in what is in doubt."""
    one, other = (
        Counter(tuple(sorted(meld)) for meld in table) for table in (kept.melds, verdict.sure_melds)
    )
    return not ((verdict.is_whole and one - other) or (kept.is_whole and other - one))


def lacking_pieces(match: Match, check: Check) -> tuple[Piece, ...]:
    """Those of the kept table that this check's table does not hold, although none may ever leave."""
    verdict = judge(check)
    return match.game.position.table.lacking_from(verdict.table) if verdict.is_whole else ()


@dataclass(frozen=True)
class KeepTable(Command):
    check: Check
    anyway: bool = False
    """Its sender was shown the rival table, or the pieces that it lacks."""
    only_remember: bool = False
    """Otherwise a turn or an opening is accepted with it."""

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return topics.check(self.check.id), *([TABLE] if self.anyway else [])

    def events(self, log: Log, now: float) -> Iterator[Event]:
        match, check, question = log.match, self.check, self.check.question
        if not check.is_of_this_turn(match):
            raise Refused("moved_on")
        verdict, position = judge(check), match.game.position
        accepts = not self.only_remember and is_acceptable(check, match.game)
        ends_unjudged = not self.only_remember and question.ask == "turn" and verdict.state == "unjudged"
        if not (
            is_keepable(check) and (accepts or ends_unjudged or self.only_remember or question.ask == "table")
        ):
            raise Refused("not_keepable")
        if not self.anyway and rival_table(match, check) is not None:
            raise Refused("other_table")
        if not self.anyway and (lacking := lacking_pieces(match, check)):
            raise Refused("lacks_pieces", pieces=lacking)
        table, photo, is_whole = verdict.sure_melds, check.id if check.draft.size else None, verdict.is_whole
        if question.ends_turn and (accepts or ends_unjudged):
            yield TurnEnded(table=table, opened=accepts, clears_sheet=True, photo=photo, is_whole=is_whole)
        elif accepts and question.seat not in position.opened:
            yield TableKept(table, question.seat, photo, is_whole)
        elif not (position.table_is_current and position.table.melds == table and position.table.photo):
            yield TableKept(table, None, photo, is_whole)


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
    step: int = HINT_STEPS

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return ()

    def events(self, log: Log, now: float) -> Iterator[Event]:
        match = log.match
        require_hints(match)
        require_seat(match.game, self.seat)
        if match.is_playing and match.game.hints.get((match.game.position.turn, self.seat), 0) < self.step:
            yield HintTaken(self.seat, self.step)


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

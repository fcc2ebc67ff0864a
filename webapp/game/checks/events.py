"""What a check does to a match. The names and fields are the storage format."""

from scorer import Table
from webapp.game.events import Event
from webapp.game.match.state import Match, Moment


class TableKept(Event, frozen=True):
    """As this turn began."""

    table: Table
    opened_by: int | None = None
    """The seat whose turn, just ended, was judged legal from it."""
    photo: int | None = None
    is_whole: bool = True

    def apply(self, match: Match, at: Moment) -> Match:
        game = match.game.with_table(self.table, at.number, self.photo, self.is_whole)
        if self.opened_by is not None:
            game = game.with_opened(self.opened_by, game.position.turn - 1)
        return match.with_game(game)


class RulingShown(Event, frozen=True):
    is_step = False
    check: int | None

    def apply(self, match: Match, at: Moment) -> Match:
        return match.with_game(match.game.with_position(shown=self.check))


class CheckChanged(Event, frozen=True):
    """How it changed is stored with the check, and deleted with it."""

    is_step = False
    check: int

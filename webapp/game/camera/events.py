"""What the table camera does to a match. The names and fields are the storage format."""

from scorer import Table
from webapp.game.events import Event
from webapp.game.match.state import Match, Moment


class TableSeen(Event, frozen=True):
    """By the table camera, as this turn began. Undo takes it back with the End turn that led to it."""

    is_step = False
    table: Table | None
    opened_by: int | None = None

    def apply(self, match: Match, at: Moment) -> Match:
        game = match.game if self.table is None else match.game.with_table(self.table, at.number)
        if self.opened_by is not None:
            game = game.with_opened(self.opened_by, game.position.turn - 1)
        return match.with_game(game)

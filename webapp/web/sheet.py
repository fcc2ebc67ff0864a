"""A score sheet as its page shows it: what it comes to, or whose rack is awaited."""

from dataclasses import dataclass

from scorer import GameScore, Message, PositionError
from webapp.game.commands.scoring import figures, most_total
from webapp.game.game import Game


@dataclass(frozen=True)
class SheetView:
    game: Game
    preview: GameScore | None
    problem: tuple[Message, ...] = ()

    @classmethod
    def of(cls, game: Game) -> "SheetView":
        try:
            return cls(game, game.preview())
        except PositionError as error:
            return cls(game, None, error.messages)

    @property
    def figures(self) -> str:
        return figures(self.preview) if self.preview else ""

    @property
    def most_total(self) -> int:
        return most_total(self.game.rules)

    @property
    def next_seat(self) -> int | None:
        """Going round the table from whoever went out."""
        sheet, seats = self.game.sheet, len(self.game.players)
        awaited = [seat for seat in self.game.seated if sheet.rack(seat, self.game.rules) is None]
        return min(awaited, key=lambda seat: (seat - (sheet.marked_out or 0)) % seats, default=None)

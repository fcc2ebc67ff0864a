"""A score sheet as its page shows it: what it comes to, or whose rack is awaited."""

from dataclasses import dataclass

from scorer import GameScore, Message, PositionError
from webapp.game.match.commands.scoring import figures, most_total
from webapp.game.match.game import Game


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
    def maybe_unopened(self) -> list[str]:
        """Those whom the clock, if it was told of any opening, would charge the penalty and the sheet not."""
        game, sheet = self.game, self.game.sheet
        if not (game.rules.never_opened_penalty and game.position.opened):
            return []
        return [
            name
            for seat, name in game.seated.items()
            if not (
                seat in game.position.opened or sheet.entries[seat].unopened or sheet.is_out(seat, game.rules)
            )
        ]

    @property
    def next_seat(self) -> int | None:
        """Going round the table from whoever went out."""
        sheet, seats = self.game.sheet, len(self.game.players)
        awaited = [seat for seat in self.game.seated if sheet.rack(seat, self.game.rules) is None]
        return min(awaited, key=lambda seat: (seat - (sheet.marked_out or 0)) % seats, default=None)

"""A match, its games, and the tables and racks that were checked in them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from scorer import GameScore, RuleSet
from vision.reading import Place
from webapp.game.draft import Draft
from webapp.game.play import AcceptedTable, Play
from webapp.game.score_sheet import Sheet

Ask = Literal["melds", "opening", "turn", "table", "hint", "score"]
TABLE_ASKS: tuple[Ask, ...] = ("melds", "opening", "turn", "table")


@dataclass(frozen=True)
class Match:
    id: int
    key: str
    started: datetime
    players: tuple[str, ...]
    rules: RuleSet
    hints: bool
    practice: bool
    """Holds the rulings tried outside any game. It has no clock or scores, and is not in the history."""
    finished: bool


@dataclass(frozen=True)
class Game:
    id: int
    match_id: int
    number: int
    started: datetime
    play: Play
    sheet: Sheet
    result: GameScore | None

    @property
    def turn_token(self) -> str:
        """Names the turn that a page was showing when it was tapped."""
        return f"{self.id}.{self.play.stamp}"


@dataclass(frozen=True)
class Question:
    """What a player wants to know of some pieces, and where the game stood when they were photographed."""

    ask: Ask
    seat: int
    turn: int
    opening: bool
    before: AcceptedTable | None = None
    vouched: bool = False
    """The clock, or else a player, says that no turn was played without being counted."""
    late: bool = False
    """The photo was taken just after the turn ended, and is judged as that turn."""
    for_hint: int | None = None
    """The hint that is waiting for this table."""
    sample: bool = False

    @property
    def place(self) -> Place:
        return "table" if self.ask in TABLE_ASKS else "rack"

    @property
    def turns_unseen(self) -> int | None:
        """How many other turns lie between the accepted table and the turn that is judged."""
        return None if self.before is None else self.turn - self.late - self.before.turn

    @property
    def judges_turn(self) -> bool:
        """Whether the table before the turn is known."""
        return self.ask == "turn" and self.turns_unseen == 0 and self.vouched


@dataclass(frozen=True)
class Check:
    id: int
    game_id: int
    device: str
    question: Question
    draft: Draft
    earlier_draft: Draft | None

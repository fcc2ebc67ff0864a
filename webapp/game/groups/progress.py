"""A night together with its tables' scores: who is still playing, and who leads."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from scorer import Standing, standings
from webapp.game.groups.night import Night, Table
from webapp.game.match.scorecard import Scorecard


@dataclass(frozen=True)
class Progress:
    night: Night
    cards: Mapping[str, Scorecard] = field(default_factory=dict)
    """By key. Both have the names that the group's people have now."""

    def card(self, table: Table) -> Scorecard | None:
        return self.cards.get(table.key or "")

    @property
    def unfinished(self) -> list[Table]:
        return [table for table in self.night.tables if (card := self.card(table)) and not card.finished]

    @property
    def is_over(self) -> bool:
        return len(self.night.rounds) >= self.night.plan.rounds and not self.unfinished

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        """Games won, then points, whatever the group's matches go by. Of those with a scored game."""
        cards = filter(None, map(self.card, self.night.tables))
        return standings(result for card in cards for result in card.results)

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(row.name for row in self.standings if row.place == 1) if self.is_over else ()

    @property
    def places(self) -> dict[str, int]:
        """Of those who will sit in the next round. Whoever has yet to play comes last."""
        ranked = {row.name: row.place for row in self.standings}
        return {name: ranked.get(name, len(ranked) + 1) for name in self.night.players}

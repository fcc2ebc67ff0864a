"""Which group, and which table of which night, each past match belongs to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from webapp.game.groups.group import Group
from webapp.game.match.scorecard import Scorecard


class NightTable(NamedTuple):
    group: str
    """Its key."""
    night: int
    day: date
    """On which the night began."""
    round: int
    number: int


@dataclass(frozen=True)
class Filed:
    card: Scorecard
    """With the names that the group's people have now."""
    group: Group | None = None
    table: NightTable | None = None

    @property
    def day(self) -> date:
        """A night that runs past midnight stays in one season."""
        return self.table.day if self.table else self.card.started.date()

    def is_of(self, group: Group) -> bool:
        return self.group is not None and self.group.id == group.id


def filed(
    cards: Iterable[Scorecard], groups: Iterable[Group], tables: Mapping[str, NightTable]
) -> list[Filed]:
    by_key = {group.key: group for group in groups}

    def file(card: Scorecard) -> Filed:
        if table := tables.get(card.key):
            return Filed(by_key[table.group].respelt(card), by_key[table.group], table)
        group = holder_of(card.key, by_key.values())
        return Filed(group.respelt(card) if group else card, group)

    return list(map(file, cards))


def holder_of(match_key: str, groups: Iterable[Group]) -> Group | None:
    """Of a match that is no night's table."""
    claiming = (group for group in groups if match_key in group.claims)
    latest = max(claiming, key=lambda group: group.claims[match_key], default=None)
    return latest if latest and latest.claims[match_key].holds else None

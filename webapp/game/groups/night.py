"""A club night as its events have left it. The scores are in its tables' matches, and nowhere else."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, NamedTuple

from webapp.game.event_log import EventLog
from webapp.game.groups.group import Group
from webapp.game.groups.seating import Seating

Method = Literal["mixed", "standing"]

MOST_PLAYERS = 64
LIMITS = {"rounds": (1, 12), "games": (1, 12)}


@dataclass(frozen=True)
class Plan:
    rounds: int = 3
    games: int = 2
    """In each round."""
    pairs: bool = False
    method: Method = "mixed"
    final: bool = False
    """In the last round the leaders sit at table 1."""

    @property
    def table_size(self) -> int:
        return 2 if self.pairs else 4


class Table(NamedTuple):
    round: int
    number: int
    players: tuple[str, ...]
    key: str | None
    """Of its match, once the round has started."""


@dataclass(frozen=True)
class Round:
    number: int
    seating: Seating
    is_final: bool
    named: float = 0
    """When these were the players' names, in Unix time."""
    keys: tuple[str, ...] = ()

    @property
    def tables(self) -> list[Table]:
        return [
            Table(self.number, n + 1, players, self.keys[n] if self.keys else None)
            for n, players in enumerate(self.seating)
        ]


@dataclass(frozen=True)
class Night:
    id: int
    key: str
    group: str = ""
    """Its key."""
    started: datetime = datetime.min
    seed: int = 0
    plan: Plan = Plan()
    players: tuple[str, ...] = ()
    """Those who will sit in the next round."""
    named: float = 0
    rounds: tuple[Round, ...] = ()
    """Those that have started."""
    seated: Round | None = None
    """The next, while its seats can still be swapped."""

    @property
    def tables(self) -> list[Table]:
        """Those that have a match."""
        return [table for each in self.rounds for table in each.tables]

    @property
    def keys(self) -> set[str]:
        return {key for each in self.rounds for key in each.keys}

    @property
    def everyone(self) -> list[str]:
        """With those who have played and left."""
        return list(
            dict.fromkeys([*self.players, *(name for table in self.tables for name in table.players)])
        )

    def respelt(self, group: Group) -> "Night":
        """With the names that the group's people have now."""

        def in_round(old: Round) -> Round:
            seating = tuple(tuple(group.name_now(name, old.named) for name in table) for table in old.seating)
            return replace(old, seating=seating)

        if not group.renamings:
            return self
        return replace(
            self,
            players=tuple(group.name_now(name, self.named) for name in self.players),
            rounds=tuple(map(in_round, self.rounds)),
            seated=self.seated and in_round(self.seated),
        )


NightLog = EventLog[Night]

"""A group as its events have left it: its people, its terms, its seasons, and which matches are its own."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

from scorer import name_key
from webapp.game.event_log import EventLog
from webapp.game.match.scorecard import Scorecard
from webapp.game.match.terms import Player, Terms

LONGEST_TITLE = 40
"""Of a group or a season."""
MOST_PEOPLE = 200


@dataclass(frozen=True)
class Span:
    """Both days count. None leaves that end open."""

    first: date | None = None
    last: date | None = None

    def __contains__(self, day: date) -> bool:
        return (self.first or day) <= day <= (self.last or day)


@dataclass(frozen=True, order=True)
class Claim:
    """A group's last word on a match. Of several groups' the latest holds, so no match is ever in two."""

    when: float
    """Unix time, like every `when` here."""
    holds: bool


@dataclass(frozen=True, order=True)
class Renaming:
    """It holds for what began before it. Afterwards the old name is free for someone else."""

    when: float
    names: tuple[tuple[str, str], ...]
    """The old and the new."""

    @cached_property
    def by_key(self) -> dict[str, str]:
        return {name_key(old): new for old, new in self.names}


@dataclass(frozen=True)
class Group:
    id: int
    key: str
    name: str = ""
    people: tuple[Player, ...] = ()
    terms: Terms = Terms()  # noqa: RUF009
    seasons: Mapping[str, Span] = field(default_factory=dict)
    claims: Mapping[str, Claim] = field(default_factory=dict)
    """By the match's key."""
    renamings: tuple[Renaming, ...] = ()

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.people]

    def person(self, name: str) -> Player:
        """However the name was typed. A stranger has no terms of their own."""
        return self._by_key.get(name_key(name)) or Player(name)

    def name_now(self, name: str, when: float) -> str:
        """Of whoever went by that name then."""
        for renaming in self.renamings:
            if when < renaming.when:
                name = renaming.by_key.get(name_key(name), name)
        return self.person(name).name

    def respelt(self, card: Scorecard) -> Scorecard:
        return card.renamed({name: self.name_now(name, card.started.timestamp()) for name in card.names})

    def joined_by(self, players: Iterable[Player]) -> "Group":
        people = dict(self._by_key)
        for player in players:
            people.setdefault(name_key(player.name), replace(player, presence="playing"))
        return replace(self, people=tuple(people.values()))

    @cached_property
    def _by_key(self) -> dict[str, Player]:
        return {name_key(person.name): person for person in self.people}


GroupLog = EventLog[Group]

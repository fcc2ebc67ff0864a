"""What happens to a group. The names and fields are the storage format."""

from dataclasses import replace

from webapp.game.events import BaseEvent
from webapp.game.groups.group import Claim, Group, Renaming, Span
from webapp.game.match.state import Moment
from webapp.game.match.terms import Player, Terms


class GroupEvent(BaseEvent, frozen=True):
    pass


def _renamed(group: Group, names: dict[str, str], at: Moment) -> Group:
    renaming = Renaming(at.date.timestamp(), tuple(names.items()))
    return replace(group, renamings=(*group.renamings, renaming)) if names else group


class GroupFounded(GroupEvent, frozen=True):
    is_step = False
    name: str
    people: tuple[Player, ...]
    terms: Terms

    def apply(self, group: Group, at: Moment) -> Group:
        return replace(group, name=self.name, people=self.people, terms=self.terms)


class GroupRevised(GroupEvent, frozen=True):
    name: str
    people: tuple[Player, ...]
    terms: Terms
    renamed: dict[str, str]

    def apply(self, group: Group, at: Moment) -> Group:
        return _renamed(
            replace(group, name=self.name, people=self.people, terms=self.terms), self.renamed, at
        )


class PeopleMerged(GroupEvent, frozen=True):
    spelling: str
    into: Player

    def apply(self, group: Group, at: Moment) -> Group:
        others = (person for person in group.people if person.name != self.spelling)
        people = tuple(self.into if person.name == self.into.name else person for person in others)
        group = replace(group, people=people).joined_by([self.into])
        return _renamed(group, {self.spelling: self.into.name}, at)


class PeopleCame(GroupEvent, frozen=True):
    """To a match of their own, or else to a night. Those who were strangers have joined."""

    is_step = False
    players: tuple[Player, ...]
    match: str | None = None

    def apply(self, group: Group, at: Moment) -> Group:
        return MatchesMoved({self.match: True} if self.match else {}, self.players).apply(group, at)


class MatchesMoved(GroupEvent, frozen=True):
    holds: dict[str, bool]
    """By key, whether the match came in or went out."""
    players: tuple[Player, ...]

    def apply(self, group: Group, at: Moment) -> Group:
        claims = {key: Claim(at.date.timestamp(), holds) for key, holds in self.holds.items()}
        return replace(group.joined_by(self.players), claims={**group.claims, **claims})


class SeasonSet(GroupEvent, frozen=True):
    name: str
    span: Span | None
    """None deletes it."""

    def apply(self, group: Group, at: Moment) -> Group:
        seasons = {**group.seasons, self.name: self.span}
        return replace(group, seasons={name: span for name, span in seasons.items() if span})


class CopyAbsorbed(GroupEvent, frozen=True):
    """What this group had gained in another file, while it went on differently here."""

    people: tuple[Player, ...]
    seasons: dict[str, Span]
    claims: dict[str, Claim]
    renamings: tuple[Renaming, ...]

    def apply(self, group: Group, at: Moment) -> Group:
        return self.applied_to(group)

    def applied_to(self, group: Group) -> Group:
        people = group.people
        for renaming in self.renamings:
            names = dict(renaming.names)
            people = tuple(replace(person, name=names.get(person.name, person.name)) for person in people)
        return replace(
            replace(group, people=()).joined_by((*people, *self.people)),
            seasons={**self.seasons, **group.seasons},
            claims={**group.claims, **self.claims},
            renamings=tuple(sorted((*group.renamings, *self.renamings))),
        )

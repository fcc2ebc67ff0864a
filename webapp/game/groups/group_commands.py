"""What the host asks of a group."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorer import name_key
from webapp.game.commands import BaseCommand
from webapp.game.groups import group_events as events
from webapp.game.groups.group import LONGEST_TITLE, MOST_PEOPLE, Group, GroupLog, Span
from webapp.game.groups.group_events import GroupEvent
from webapp.game.match.scorecard import Scorecard
from webapp.game.match.terms import Player, Terms, require_sound
from webapp.game.refusals import Refused
from webapp.game.topics import Topic

Companies = Collection[Collection[str]]
"""The names in each of a group's matches and nights."""


class _OnTheGroup(BaseCommand[GroupLog]):
    def rests_on(self, group: Group) -> Iterable[Topic]:
        return ()


@dataclass(frozen=True)
class SetUpGroup(_OnTheGroup):
    """Founds it, or revises it. Whoever is not among `people` has left, and keeps their record."""

    name: str
    people: tuple[Player, ...]
    terms: Terms
    renamed: Mapping[str, str] = field(default_factory=dict)
    companies: Companies = ()
    taken: Collection[str] = ()
    """The names of the other groups."""

    def rests_on(self, group: Group) -> Iterable[Topic]:
        return "name", "people", "terms"

    def events(self, log: GroupLog, now: float) -> Iterator[GroupEvent]:
        group = log.state
        _require_title(self.name, self.taken)
        _require_people(self.people, self.terms)
        renamed = {old: new for old, new in self.renamed.items() if old != new}
        _require_apart(renamed, self.companies)
        if not log.length:
            yield events.GroupFounded(self.name, self.people, self.terms)
        elif renamed or (self.name, self.people, self.terms) != (group.name, group.people, group.terms):
            yield events.GroupRevised(self.name, self.people, self.terms, renamed)


@dataclass(frozen=True)
class MergePeople(_OnTheGroup):
    spelling: str
    into: str
    companies: Companies

    def rests_on(self, group: Group) -> Iterable[Topic]:
        return ("renamings",)

    def events(self, log: GroupLog, now: float) -> Iterator[GroupEvent]:
        other, kept = map(log.state.person, (self.spelling, self.into))
        if len({name_key(other.name), name_key(kept.name)} - {""}) < 2:
            raise Refused("two_people")
        _require_apart({other.name: kept.name}, self.companies)
        has_own_terms = kept != Player(kept.name)
        yield events.PeopleMerged(other.name, kept if has_own_terms else replace(other, name=kept.name))


@dataclass(frozen=True)
class Welcome(_OnTheGroup):
    """Those who have come to play, with the key of their match unless they came to a night."""

    players: tuple[Player, ...]
    match: str | None = None

    def rests_on(self, group: Group) -> Iterable[Topic]:
        return ("renamings",)

    def events(self, log: GroupLog, now: float) -> Iterator[GroupEvent]:
        group = log.state
        people = group.joined_by(self.players).people
        _require_people(people, group.terms)
        if (newcomers := people[len(group.people) :]) or self.match:
            yield events.PeopleCame(newcomers, self.match)


@dataclass(frozen=True)
class MoveMatches(_OnTheGroup):
    """The players of those that come in join the group, while it has room."""

    coming: Sequence[Scorecard]
    going: Sequence[Scorecard]

    def rests_on(self, group: Group) -> Iterable[Topic]:
        return ("claims",)

    def events(self, log: GroupLog, now: float) -> Iterator[GroupEvent]:
        group = log.state
        joined = group.joined_by(player for card in self.coming for player in group.respelt(card).players)
        holds = {card.key: False for card in self.going} | {card.key: True for card in self.coming}
        if holds:
            yield events.MatchesMoved(holds, joined.people[len(group.people) : MOST_PEOPLE])


@dataclass(frozen=True)
class NameSeason(_OnTheGroup):
    """A season that has this name already gets the new dates. With no span it is deleted."""

    name: str
    span: Span | None

    def events(self, log: GroupLog, now: float) -> Iterator[GroupEvent]:
        seasons = log.state.seasons
        _require_title(self.name)
        name = next((known for known in seasons if name_key(known) == name_key(self.name)), self.name)
        if seasons.get(name) != self.span:
            yield events.SeasonSet(name, self.span)


@dataclass(frozen=True)
class AbsorbCopy(_OnTheGroup):
    """The name and the terms stay as they are here."""

    copy: Group
    parted: Group
    """As both were when they parted."""

    def events(self, log: GroupLog, now: float) -> Iterator[GroupEvent]:
        group, copy, parted = log.state, self.copy, self.parted
        known = {*map(name_key, parted.names)}
        known |= {key for renaming in group.renamings for key in renaming.by_key}
        event = events.CopyAbsorbed(
            tuple(person for person in copy.people if name_key(person.name) not in known),
            {name: span for name, span in copy.seasons.items() if name not in parted.seasons},
            {key: claim for key, claim in copy.claims.items() if claim >= group.claims.get(key, claim)},
            tuple(renaming for renaming in copy.renamings if renaming not in group.renamings),
        )
        if event.applied_to(group) != group:
            yield event


def _require_title(title: str, taken: Iterable[str] = ()) -> None:
    if not name_key(title) or len(title) > LONGEST_TITLE:
        raise Refused("bad_title", most=LONGEST_TITLE)
    if name_key(title) in map(name_key, taken):
        raise Refused("title_taken", name=title)


def _require_people(people: Sequence[Player], terms: Terms) -> None:
    if len(people) > MOST_PEOPLE:
        raise Refused("too_many_people", most=MOST_PEOPLE)
    require_sound(people, terms)


def _require_apart(renamed: Mapping[str, str], companies: Companies) -> None:
    """Two who have played together cannot become one."""
    for company in companies if renamed else ():
        seen: dict[str, str] = {}
        for name in company:
            other = seen.setdefault(name_key(renamed.get(name, name)), name)
            if other != name and renamed.keys() & {name, other}:
                raise Refused("one_person", name=other, other=name)

"""What the host asks of a club night."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from scorer.rules import MIN_PLAYERS
from webapp.game.commands import BaseCommand, TakeBack
from webapp.game.groups import night_events as events
from webapp.game.groups import seating
from webapp.game.groups.group import Group
from webapp.game.groups.night import LIMITS, MOST_PLAYERS, Night, NightLog, Plan, Round, Table
from webapp.game.groups.night_events import NightEvent
from webapp.game.groups.progress import Progress
from webapp.game.match.commands.course import StartMatch
from webapp.game.match.terms import require_distinct, require_within
from webapp.game.refusals import Refused, Stale
from webapp.game.topics import STEPS, Topic


class _OnTheNight(BaseCommand[NightLog]):
    def rests_on(self, night: Night) -> Iterable[Topic]:
        return (STEPS,)


@dataclass(frozen=True)
class PlanNight(_OnTheNight):
    group: str
    seed: int
    plan: Plan
    players: tuple[str, ...]

    def events(self, log: NightLog, now: float) -> Iterator[NightEvent]:
        night = replace(log.state, seed=self.seed, plan=self.plan, players=self.players)
        _require_playable(night)
        yield events.NightPlanned(
            self.group, self.seed, self.plan, self.players, _next_round(Progress(night))
        )


@dataclass(frozen=True)
class ReviseNight(_OnTheNight):
    """From the next round. One that is seated already is seated anew, if the change bears on that."""

    progress: Progress
    plan: Plan
    players: tuple[str, ...]

    def events(self, log: NightLog, now: float) -> Iterator[NightEvent]:
        old = self.progress.night
        night = replace(old, plan=self.plan, players=self.players)
        _require_playable(night)
        is_same_company = set(self.players) == set(old.players)
        if is_same_company and self.plan == old.plan:
            return
        seated = old.seated if self.plan.rounds > len(night.rounds) else None
        if seated and not (is_same_company and replace(self.plan, games=old.plan.games) == old.plan):
            seated = _next_round(replace(self.progress, night=night))
        yield events.NightRevised(self.plan, self.players, seated)


@dataclass(frozen=True)
class SeatRound(_OnTheNight):
    progress: Progress

    def events(self, log: NightLog, now: float) -> Iterator[NightEvent]:
        _require_finished(self.progress)
        if not (log.state.seated or self.progress.is_over):
            yield events.RoundSeated(_next_round(self.progress))


@dataclass(frozen=True)
class SwapSeats(_OnTheNight):
    progress: Progress
    one: str
    other: str

    def events(self, log: NightLog, now: float) -> Iterator[NightEvent]:
        night, swap = self.progress.night, {self.one: self.other, self.other: self.one}
        if not night.seated:
            raise Stale
        if len(swap.keys() & night.players) < 2:
            raise Refused("two_people")
        tables = tuple(tuple(swap.get(name, name) for name in table) for table in night.seated.seating)
        yield events.SeatsSwapped((self.one, self.other), replace(night.seated, seating=tables))


@dataclass(frozen=True)
class StartRound(_OnTheNight):
    progress: Progress
    keys: Iterable[str]
    """For its matches: at least one for each table."""

    def events(self, log: NightLog, now: float) -> Iterator[NightEvent]:
        if seated := log.state.seated:
            _require_finished(self.progress)
            yield events.RoundStarted(tuple(key for _, key in zip(seated.seating, self.keys, strict=False)))


class EndNight(_OnTheNight):
    def events(self, log: NightLog, now: float) -> Iterator[NightEvent]:
        if 0 < len(log.state.rounds) < log.state.plan.rounds:
            yield events.NightEnded()


@dataclass(frozen=True)
class UndoInNight(TakeBack[NightLog]):
    played: Collection[str]
    """The keys of the matches in which something would be lost."""

    def _require_harmless(self, night: Night, target: Night) -> None:
        if not (night.keys - target.keys).isdisjoint(self.played):
            raise Refused("round_played")


def match_at(table: Table, plan: Plan, group: Group) -> StartMatch:
    """An ordinary match under the group's terms, but for its finish line."""
    terms = replace(group.terms, finish_games=plan.games, finish_points=0)
    return StartMatch(tuple(map(group.person, table.players)), terms, 0)


def _require_playable(night: Night) -> None:
    if not MIN_PLAYERS <= len(night.players) <= MOST_PLAYERS:
        raise Refused("night_size", least=MIN_PLAYERS, most=MOST_PLAYERS, count=len(night.players))
    require_distinct(night.players)
    require_within(night.plan, LIMITS)
    if night.plan.rounds < len(night.rounds):
        raise Refused("rounds_started", round=len(night.rounds))


def _require_finished(progress: Progress) -> None:
    for table in progress.unfinished:
        raise Refused("table_unfinished", round=table.round, table=table.number)


def _next_round(progress: Progress) -> Round:
    night, plan, places = progress.night, progress.night.plan, progress.places
    number, size, earlier = len(night.rounds) + 1, plan.table_size, [each.seating for each in night.rounds]
    is_final = plan.final and 1 < number == plan.rounds
    tables: seating.Seating = (seating.finalists(places, size, night.seed),) if is_final else ()
    places = {name: place for name, place in places.items() if not (is_final and name in tables[0])}
    if places and plan.method == "standing":
        tables += seating.by_standing(places, earlier, size, night.seed)
    elif places:
        to_come = max(1, plan.rounds - plan.final - len(earlier))
        tables += seating.mixed(list(places), earlier, size, to_come, night.seed)
    return Round(number, tables, is_final)

"""What happens in a club night. The names and fields are the storage format."""

from dataclasses import replace

from webapp.game.events import BaseEvent
from webapp.game.groups.night import Night, Plan, Round
from webapp.game.match.state import Moment


class NightEvent(BaseEvent, frozen=True):
    pass


def _seated(night: Night, seated: Round | None, at: Moment) -> Night:
    return replace(night, seated=seated and replace(seated, named=at.date.timestamp()))


class NightPlanned(NightEvent, frozen=True):
    is_step = False
    group: str
    seed: int
    plan: Plan
    players: tuple[str, ...]
    seated: Round

    def apply(self, night: Night, at: Moment) -> Night:
        night = replace(night, group=self.group, seed=self.seed, started=at.date)
        return NightRevised(self.plan, self.players, self.seated).apply(night, at)


class NightRevised(NightEvent, frozen=True):
    plan: Plan
    players: tuple[str, ...]
    seated: Round | None

    def apply(self, night: Night, at: Moment) -> Night:
        night = replace(night, plan=self.plan, players=self.players, named=at.date.timestamp())
        return _seated(night, self.seated, at)


class RoundSeated(NightEvent, frozen=True):
    seated: Round

    def apply(self, night: Night, at: Moment) -> Night:
        return _seated(night, self.seated, at)


class SeatsSwapped(NightEvent, frozen=True):
    names: tuple[str, str]
    seated: Round

    def apply(self, night: Night, at: Moment) -> Night:
        return _seated(night, self.seated, at)


class RoundStarted(NightEvent, frozen=True):
    keys: tuple[str, ...]

    def apply(self, night: Night, at: Moment) -> Night:
        if not night.seated or len(self.keys) != len(night.seated.seating):
            raise ValueError("these are not the tables that were seated")
        return replace(night, rounds=(*night.rounds, replace(night.seated, keys=self.keys)), seated=None)


class NightEnded(NightEvent, frozen=True):
    """Before its last round."""

    def apply(self, night: Night, at: Moment) -> Night:
        return replace(night, plan=replace(night.plan, rounds=len(night.rounds)), seated=None)

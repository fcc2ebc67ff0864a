"""The course of a match: its players and terms, its games, its end, and Undo."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from scorer import name_key
from scorer.rules import MIN_PLAYERS
from webapp.game.commands import Command, TakeBack, game_in_play, require_open, require_seat
from webapp.game.events import Event
from webapp.game.log import Log
from webapp.game.match.events import (
    GameAbandoned,
    GameDealt,
    MatchEnded,
    MatchReopened,
    MatchRevised,
    MatchStarted,
    PlayerLeft,
    RematchStarted,
)
from webapp.game.match.state import Match
from webapp.game.match.terms import Player, Terms, playing, require_distinct, require_playable
from webapp.game.refusals import Refused
from webapp.game.topics import GAME, RESULTS, TERMS, Topic


class _OnTheMatch(Command):
    def rests_on(self, match: Match) -> Iterable[Topic]:
        return GAME, TERMS


@dataclass(frozen=True)
class StartMatch(_OnTheMatch):
    players: tuple[Player, ...]
    terms: Terms
    starter: int
    """Counted round the table, so that any number names someone."""
    practice: bool = False

    @classmethod
    def following(cls, match: Match) -> "StartMatch":
        players = tuple(player for player in match.players if player.presence != "left")
        starter = [player.name for player in playing(players)].index(_next_starter(match))
        return cls(players, match.terms, starter)

    def events(self, log: Log, now: float) -> Iterator[Event]:
        require_playable(self.players, self.terms)
        seated = playing(self.players)
        yield MatchStarted(self.players, self.terms, seated[self.starter % len(seated)].name, self.practice)


@dataclass(frozen=True)
class Revise(_OnTheMatch):
    """Anyone who is not among `players` has left, and keeps their scores."""

    players: tuple[Player, ...]
    terms: Terms
    renamed: Mapping[str, str] = field(default_factory=dict)

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return (TERMS,)

    def events(self, log: Log, now: float) -> Iterator[Event]:
        match = log.match
        require_open(match)
        spelling = {name_key(player.name): player.name for player in self.players}
        names, absent = {}, []
        for former in match.players:
            names[former.name] = spelling.get(
                name_key(self.renamed.get(former.name, former.name)), former.name
            )
            if name_key(names[former.name]) not in spelling:
                absent.append(replace(former, presence="left"))
        players = (*self.players, *absent)
        require_playable(players, self.terms)
        require_distinct(list(names.values()))
        renamed = {old: new for old, new in names.items() if old != new}
        if renamed or (players, self.terms) != (match.players, match.terms):
            yield MatchRevised(players, self.terms, renamed)


@dataclass(frozen=True)
class Leave(_OnTheMatch):
    """At once, even in mid-game."""

    seat: int

    def events(self, log: Log, now: float) -> Iterator[Event]:
        match, game = log.match, game_in_play(log.match)
        require_seat(game, self.seat)
        name = game.players[self.seat]
        players = tuple(replace(p, presence="left") if p.name == name else p for p in match.players)
        if min(len(game.seated) - 1, len(playing(players))) < MIN_PLAYERS:
            raise Refused("too_few_left")
        yield MatchRevised(players, match.terms) if game.is_untouched else PlayerLeft(self.seat)


@dataclass(frozen=True)
class NextGame(_OnTheMatch):
    after: int
    """The number of the game that it follows."""

    def events(self, log: Log, now: float) -> Iterator[Event]:
        match = log.match
        require_open(match)
        if self.after != match.game.number:
            return
        if not match.game.is_over:
            raise Refused("game_not_over")
        yield GameDealt(_next_starter(match))


@dataclass(frozen=True)
class AbandonGame(_OnTheMatch):
    def events(self, log: Log, now: float) -> Iterator[Event]:
        game_in_play(log.match)
        yield GameAbandoned()


@dataclass(frozen=True)
class EndMatch(_OnTheMatch):
    def rests_on(self, match: Match) -> Iterable[Topic]:
        return GAME, TERMS, RESULTS

    def events(self, log: Log, now: float) -> Iterator[Event]:
        if not (log.match.finished or log.match.practice):
            yield MatchEnded()


@dataclass(frozen=True)
class Reopen(_OnTheMatch):
    def events(self, log: Log, now: float) -> Iterator[Event]:
        if log.match.finished:
            yield MatchReopened()


@dataclass(frozen=True)
class LinkRematch(_OnTheMatch):
    key: str

    def events(self, log: Log, now: float) -> Iterator[Event]:
        if not log.match.finished:
            raise Refused("match_not_over")
        yield RematchStarted(self.key)


@dataclass(frozen=True)
class Undo(TakeBack[Log], Command):
    may_reopen: bool = False
    """Someone has confirmed that a finished match is to be reopened."""

    def _require_harmless(self, match: Match, target: Match) -> None:
        if reopens(match, target) and not self.may_reopen:
            raise Refused("reopening_unconfirmed")


@dataclass(frozen=True)
class Redo(Undo):
    redo: bool = field(default=True, kw_only=True)


def reopens(match: Match, target: Match) -> bool:
    return match.finished and not target.finished


def _next_starter(match: Match) -> str:
    """The start goes round the table, and a game that was never begun does not use it up."""
    game = match.game
    return match.first_playing_from(game.players[game.position.starter], skip=not game.is_untouched)

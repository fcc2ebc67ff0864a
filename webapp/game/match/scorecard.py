"""What the history needs of a match, so that no log is read to list it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from scorer import GameScore, RuleSet, Standing, name_key
from webapp.game.match.game import Game, renamed_score
from webapp.game.match.state import Match, standings_under
from webapp.game.match.terms import Player, Terms


@dataclass(frozen=True)
class Thinking:
    turns: int = 0
    seconds: float = 0

    @property
    def per_turn(self) -> float | None:
        return self.seconds / self.turns if self.turns else None

    def __add__(self, other: "Thinking") -> "Thinking":
        return Thinking(self.turns + other.turns, self.seconds + other.seconds)


@dataclass(frozen=True)
class ScoredGame:
    number: int
    started: datetime
    rules: RuleSet
    result: GameScore
    thinking: dict[str, Thinking]


@dataclass(frozen=True)
class Scorecard:
    id: int
    started: datetime
    players: tuple[Player, ...]
    """Without those who left before any game of theirs was scored."""
    terms: Terms
    games: tuple[ScoredGame, ...]
    finished: bool
    first_key: str = field(default="", compare=False)
    """Shared by the copies of a match that went on differently in two files."""
    is_copy: bool = False
    key: str = field(default="", compare=False)

    @classmethod
    def of(cls, match: Match) -> "Scorecard":
        games = tuple(
            ScoredGame(game.number, game.started, game.rules, game.result, thinking_in(game))
            for game in match.games
            if game.result
        )
        scored = {name for game in games for name in game.result.scores}
        players = tuple(p for p in match.players if p.presence != "left" or p.name in scored)
        return cls(match.id, match.started, players, match.terms, games, match.finished)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def rules(self) -> RuleSet:
        return self.terms.rules

    @property
    def results(self) -> list[GameScore]:
        return [game.result for game in self.games]

    @property
    def standings(self) -> tuple[Standing, ...]:
        return standings_under(self.terms, self.results)

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(row.name for row in self.standings if row.place == 1) if self.finished else ()

    def renamed(self, names: Mapping[str, str]) -> "Scorecard":
        """Two who shared this match stay two players, even with the look-alike names that format 1 let in."""
        spelt = tuple(names.get(name, name) for name in self.names)
        if spelt == self.names or len(set(spelt)) < len(spelt):
            return self
        games = tuple(
            replace(
                game,
                result=renamed_score(game.result, names),
                thinking={names.get(name, name): time for name, time in game.thinking.items()},
            )
            for game in self.games
        )
        players = tuple(replace(player, name=names.get(player.name, player.name)) for player in self.players)
        return replace(self, players=players, games=games)


@dataclass
class PlayerRecord:
    """One player's, over every match."""

    name: str
    games: int = 0
    games_won: int = 0
    matches_won: int = 0
    points: int = 0
    thinking: Thinking = Thinking()

    @property
    def win_rate(self) -> float:
        return self.games_won / self.games


def thinking_in(game: Game) -> dict[str, Thinking]:
    seconds: dict[str, list[float]] = {}
    for turn in game.position.ended:
        seconds.setdefault(game.players[turn.seat], []).append(turn.seconds)
    return {name: Thinking(len(each), sum(each)) for name, each in seconds.items()}


def spellings(cards: Iterable[Scorecard]) -> dict[str, str]:
    """For each person, the first spelling in `cards` that is not all in one case; else just the first."""
    found: dict[str, list[str]] = {}
    for card in cards:
        for name in card.names:
            found.setdefault(name_key(name), []).append(name)
    return {
        key: min(names, key=lambda name: name.islower() or name.isupper()) for key, names in found.items()
    }


def with_one_spelling(cards: Sequence[Scorecard]) -> list[Scorecard]:
    spelling = spellings(cards)
    return [card.renamed({name: spelling[name_key(name)] for name in card.names}) for card in cards]


def counted_once(cards: Sequence[Scorecard]) -> list[Scorecard]:
    """Without the games that a copy of a match shares with an earlier one."""
    owners: dict[tuple[object, ...], int] = {}

    def is_own(card: Scorecard, game: ScoredGame) -> bool:
        name = (card.first_key or card.id, game.number, *game.result.scores.values())
        return owners.setdefault(name, card.id) == card.id

    own = {
        c.id: tuple(game for game in c.games if is_own(c, game)) for c in sorted(cards, key=lambda c: c.id)
    }
    return [replace(card, games=own[card.id]) for card in cards]


def records(cards: Sequence[Scorecard]) -> list[PlayerRecord]:
    """Best first."""
    by_name: dict[str, PlayerRecord] = {}
    cards = with_one_spelling(cards)
    for card in counted_once(cards):
        for game in card.games:
            for name, points in game.result.scores.items():
                record = by_name.setdefault(name, PlayerRecord(name))
                record.games += 1
                record.games_won += name in game.result.winners
                record.points += points
                record.thinking += game.thinking.get(name, Thinking())
    for name in (name for card in cards for name in card.winners):
        by_name[name].matches_won += 1
    return sorted(by_name.values(), key=lambda record: (-record.games_won, -record.points))

"""Head-to-head records and streaks, game by game."""

from collections.abc import Iterable
from dataclasses import dataclass

from scorer import GameScore


@dataclass
class HeadToHead:
    """Of the games at which two players shared a table. Others may have won some."""

    opponent: str
    games: int = 0
    won: int = 0
    lost: int = 0
    """Those that the opponent won."""
    lead: int = 0
    """In points."""


@dataclass
class Streak:
    """Of games won in a row. A game that the player was not in does not break it."""

    name: str
    current: int = 0
    longest: int = 0


def head_to_head(name: str, games: Iterable[GameScore]) -> list[HeadToHead]:
    """The most frequent opponents first."""
    records: dict[str, HeadToHead] = {}
    for game in (game for game in games if name in game.scores):
        for other in game.scores.keys() - {name}:
            record = records.setdefault(other, HeadToHead(other))
            record.games += 1
            record.won += name in game.winners
            record.lost += other in game.winners
            record.lead += game.scores[name] - game.scores[other]
    return sorted(records.values(), key=lambda record: (-record.games, record.opponent))


def streaks(games: Iterable[GameScore]) -> list[Streak]:
    """From the games in the order of play. The longest first, and none for a player who never won."""
    found: dict[str, Streak] = {}
    for game in games:
        for name in game.scores:
            streak = found.setdefault(name, Streak(name))
            streak.current = streak.current + 1 if name in game.winners else 0
            streak.longest = max(streak.longest, streak.current)
    winning = (streak for streak in found.values() if streak.longest)
    return sorted(winning, key=lambda streak: (-streak.longest, -streak.current, streak.name))

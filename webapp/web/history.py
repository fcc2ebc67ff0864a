"""Past matches, as the players' records and as files to download."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from scorer import GameScore, Standing, match_winners, standings
from webapp.game.match import Game, Match

_CSV_COLUMNS = ("match", "preset", "game", "started", "seat", "player", "rack", "score", "won")
_FORMULA_STARTS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")


@dataclass(frozen=True)
class Story:
    """A match with its games."""

    match: Match
    games: Sequence[Game]

    @property
    def scored(self) -> list[tuple[Game, GameScore]]:
        return [(game, game.result) for game in self.games if game.result]

    @property
    def results(self) -> list[GameScore]:
        return [result for _, result in self.scored]

    @property
    def standings(self) -> tuple[Standing, ...]:
        return standings(self.results, self.match.rules)

    @property
    def winners(self) -> tuple[str, ...]:
        return match_winners(self.results, self.match.rules) if self.match.finished else ()


@dataclass
class Record:
    name: str
    games: int = 0
    games_won: int = 0
    matches_won: int = 0
    points: int = 0


def records(stories: Sequence[Story]) -> list[Record]:
    """A name is the same player in every match, whatever its letter case."""
    by_name: dict[str, Record] = {}
    for story in stories:
        for standing in story.standings:
            record = by_name.setdefault(standing.name.casefold(), Record(standing.name))
            record.games += len(story.results)
            record.games_won += standing.games_won
            record.matches_won += standing.name in story.winners
            record.points += standing.points
    return sorted(by_name.values(), key=lambda record: (-record.games_won, -record.points))


def to_json(stories: Sequence[Story]) -> dict[str, Any]:
    matches = [
        {
            "match": story.match.id,
            "started": story.match.started.isoformat(),
            "players": story.match.players,
            "rules": story.match.rules.to_dict(),
            "finished": story.match.finished,
            "winners": story.winners,
            "games": [
                {"game": game.number, "started": game.started.isoformat(), **result.to_json()}
                for game, result in story.scored
            ],
        }
        for story in stories
    ]
    return {"format": 1, "matches": matches}


def to_csv(stories: Sequence[Story]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_CSV_COLUMNS)
    for story in stories:
        for game, result in story.scored:
            when = (story.match.id, story.match.rules.preset, game.number, game.started.isoformat())
            for seat, name in enumerate(story.match.players, 1):
                outcome = (result.racks[name], result.scores[name], int(name in result.winners))
                writer.writerow((*when, seat, _as_text(name), *outcome))
    # Without the byte-order mark Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet would run a name like "=1+1". One that splits lines at ";" finds more cell starts."""
    return ";".join(
        "'" + part if part.lstrip(' "').startswith(_FORMULA_STARTS) else part for part in name.split(";")
    )

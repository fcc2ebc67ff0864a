"""A match as its events have left it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from scorer import GameScore, Standing, standings
from webapp.game.match.game import Game
from webapp.game.match.position import Position
from webapp.game.match.score_sheet import Sheet
from webapp.game.match.terms import Player, Terms, playing


@dataclass(frozen=True)
class Moment:
    """When an event happened."""

    number: int
    """Its place in the match's log, from 1."""
    now: float
    """On the host's clock, which times the turns."""
    date: datetime


@dataclass(frozen=True)
class Match:
    id: int
    key: str
    started: datetime = datetime.min
    players: tuple[Player, ...] = ()
    """Everyone who has had a seat, in the order of the next game."""
    terms: Terms = Terms()  # noqa: RUF009
    """Those of the next game."""
    games: tuple[Game, ...] = ()
    practice: bool = False
    """Holds the checks made outside any match. It is never played, and is not in the history."""
    finished: bool = False
    rematch: str | None = None
    """The key of the match that followed it."""

    @property
    def game(self) -> Game:
        """The latest."""
        return self.games[-1]

    @property
    def is_playing(self) -> bool:
        return not (self.finished or self.practice or self.game.is_over)

    @property
    def colours(self) -> dict[str, int]:
        """A number for each player, in the order of arrival, which a change of seats leaves as it is."""
        seated = (name for game in self.games for name in game.players)
        arrivals = dict.fromkeys([*seated, *(player.name for player in self.players)])
        return {name: number for number, name in enumerate(arrivals)}

    @property
    def results(self) -> list[GameScore]:
        return [game.result for game in self.games if game.result]

    @property
    def standings(self) -> tuple[Standing, ...]:
        return standings_under(self.terms, self.results)

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(row.name for row in self.standings if row.place == 1) if self.finished else ()

    @property
    def is_past_finish_line(self) -> bool:
        games, points = self.terms.finish_games, self.terms.finish_points
        return 0 < games <= len(self.results) or any(0 < points <= row.points for row in self.standings)

    @property
    def has_been_played(self) -> bool:
        """Whether deleting it would lose a turn or a score."""
        return any(game.position.turn > 1 or not game.sheet.is_blank for game in self.games)

    def require_whole(self) -> None:
        """Events check nothing, so a damaged file's can name seats that no game has. Raises ValueError."""
        fitting = (
            0 <= game.position.seat < len(game.players) == len(game.sheet.entries) for game in self.games
        )
        if not (self.games and all(fitting)):
            raise ValueError("the events make no match")

    def numbered(self, number: int) -> Game | None:
        return self.games[number - 1] if 1 <= number <= len(self.games) else None

    def stamped(self, stamp: int) -> Game | None:
        return next((game for game in self.games if game.stamp == stamp), None)

    def with_game(self, game: Game) -> "Match":
        """In place of the one with its number, if there is one."""
        return replace(self, games=(*self.games[: game.number - 1], game, *self.games[game.number :]))

    def first_playing_from(self, name: str, skip: int = 0) -> str:
        """Going round the table from that player, who may have left it."""
        start = [player.name for player in self.players].index(name) + skip
        return playing(self.players[start:] + self.players[:start])[0].name

    def dealt(self, number: int, starter: str, at: Moment) -> "Match":
        seated = playing(self.players)
        names = tuple(player.name for player in seated)
        seat = names.index(starter)
        game = Game(
            number=number,
            stamp=at.number,
            started=at.date,
            terms=self.terms,
            players=names,
            extra_seconds=tuple(player.extra_seconds for player in seated),
            own_openings=tuple(player.own_opening for player in seated),
            position=Position(starter=seat, seat=seat, stamp=at.number),
            sheet=Sheet.blank(len(names)),
        )
        return self.with_game(game)


def standings_under(terms: Terms, results: Iterable[GameScore]) -> tuple[Standing, ...]:
    return standings(results, replace(terms.rules, match_by="points") if terms.finish_points else terms.rules)

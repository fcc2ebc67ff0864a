"""Results that were kept on paper, as people write them: the totals of the racks, or signed scores."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from webapp.game.commands import Command
from webapp.game.log import Log
from webapp.game.match.commands.scoring import most_total
from webapp.game.match.events import GameTyped
from webapp.game.match.game import Game
from webapp.game.match.score_sheet import Entry, Sheet
from webapp.game.match.state import Match, Moment
from webapp.game.refusals import Refused
from webapp.game.topics import GAME, RESULTS, TERMS, Topic

_FIGURE = re.compile(r"(?:(?P<plus>\+)|(?P<minus>[-\u2010-\u2015\u2212]))?\s*(?P<digits>\d{1,6})")


@dataclass(frozen=True)
class Line:
    """One game's line on the paper."""

    figures: Mapping[int, str]
    """By seat."""
    pool_ran_out: bool = False

    @classmethod
    def of(cls, game: Game) -> "Line":
        """As it is scored now."""
        if not game.result:
            return cls(dict.fromkeys(game.seated, ""))
        racks = {seat: str(game.result.racks[name]) for seat, name in game.seated.items()}
        return cls(racks, not game.result.went_out)


def games_on_paper(match: Match) -> list[Game]:
    """Those that count, and those still to be dealt before the finish line."""
    while len(games := [game for game in match.games if not game.abandoned]) < match.terms.finish_games:
        last = match.game
        starter = match.first_playing_from(last.players[last.position.starter], skip=1)
        match = match.dealt(last.number + 1, starter, Moment(0, 0, match.started))
    return games


@dataclass(frozen=True)
class TypePaper(Command):
    """Scores or corrects several games in one step. The last may be left blank."""

    lines: Mapping[int, Line]
    """By the game's number."""

    def rests_on(self, match: Match) -> Iterable[Topic]:
        return GAME, TERMS, RESULTS

    def events(self, log: Log, now: float) -> Iterator[GameTyped]:
        games = games_on_paper(log.match)
        lines = [(game, self.lines.get(game.number, Line.of(game))) for game in games]
        while lines and not (lines[-1][0].result or "".join(lines[-1][1].figures.values()).strip()):
            lines.pop()
        follows = False
        for game, line in lines:
            if game.result and line == Line.of(game):
                continue
            sheet = _sheet(game, line)
            result = sheet.score(game.seated, game.rules)
            if result and result != game.result:
                yield GameTyped(game.number, game.player, sheet, result, game is games[-1], follows)
                follows = True


def _sheet(game: Game, line: Line) -> Sheet:
    figures = {seat: _figure(game, seat, line.figures.get(seat, "")) for seat in game.seated}
    totals = {seat: int(figure["digits"]) for seat, figure in figures.items()}
    out = _who_went_out(game, figures, totals, line.pool_ran_out)
    if any(total > most_total(game.rules) for seat, total in totals.items() if seat != out):
        raise Refused("bad_total", most=most_total(game.rules))
    entries = (Entry(None if seat == out else totals.get(seat)) for seat in range(len(game.players)))
    return Sheet(tuple(entries), out)


def _figure(game: Game, seat: int, text: str) -> re.Match[str]:
    if figure := _FIGURE.fullmatch(unicodedata.normalize("NFKC", text).strip()):
        return figure
    raise Refused("no_figure", game=game.number, name=game.players[seat])


def _who_went_out(
    game: Game, figures: Mapping[int, re.Match[str]], totals: Mapping[int, int], pool_ran_out: bool
) -> int | None:
    """The seat with a gain, or else with 0. Without signs, a gain is known by being the sum of the rest."""
    whole = sum(totals.values())
    unsigned = [seat for seat in totals if totals[seat] and not figures[seat]["minus"]]
    gains = [seat for seat in unsigned if figures[seat]["plus"]]
    zeros = [seat for seat in totals if not totals[seat]]
    if not gains and any(figure["minus"] for figure in figures.values()):
        gains = unsigned
    if not (gains or zeros or pool_ran_out):
        gains = [seat for seat in unsigned if 2 * totals[seat] == whole]
    if not (gains or zeros) and pool_ran_out:
        return None
    if len(winners := gains or zeros) != 1:
        raise Refused("no_one_winner", game=game.number)
    (out,) = winners
    if gains and 2 * totals[out] != whole:
        raise Refused("unbalanced", game=game.number, gained=totals[out], lost=whole - totals[out])
    if zeros != [out] and zeros and game.rules.joker_penalty:
        raise Refused("no_one_winner", game=game.number)
    return out

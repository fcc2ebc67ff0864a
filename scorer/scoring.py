"""The scores of a game, which sum to zero, and the standings of a match."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scorer.messages import PositionError, excerpt, say
from scorer.names import check_seats, find_player
from scorer.openings import could_open
from scorer.pieces import Piece
from scorer.rules import CLASSIC, RuleSet
from scorer.tables import require_in_box

Rack = Sequence[Piece] | int
"""The pieces left, or just their total. No pieces, or a total of 0, is going out."""


@dataclass(frozen=True)
class GameScore:
    scores: dict[str, int]
    """In seat order."""
    winners: tuple[str, ...]
    racks: dict[str, int]
    """What each rack counted, after any penalty for never opening."""
    went_out: bool
    """False when the game ended on an empty pool."""

    def to_json(self) -> dict[str, Any]:
        return {
            "scores": self.scores,
            "winners": list(self.winners),
            "racks": self.racks,
            "went_out": self.went_out,
        }


@dataclass(frozen=True)
class Standing:
    name: str
    place: int
    """From 1. Tied players share a place."""
    games_won: int
    points: int


def rack_value(rack: Iterable[Piece], rules: RuleSet = CLASSIC) -> int:
    return sum(piece.rank or rules.joker_penalty for piece in rack)


def score_game(
    racks: Mapping[str, Rack] | Iterable[tuple[str, Rack]],
    rules: RuleSet = CLASSIC,
    *,
    unopened: Collection[str] = (),
    could_have_opened: Collection[str] = (),
) -> GameScore:
    """Scores the racks, given in seat order. Raises PositionError, or its TooManyCopiesError.

    Whether an `unopened` rack could have opened is worked out from its pieces. For a rack given as a
    total, name the player in `could_have_opened` too.
    """
    seats: list[tuple[str, Rack]] = list(racks.items() if isinstance(racks, Mapping) else racks)
    _check_racks(seats, rules)
    players = [name for name, _ in seats]
    idle, able = ({find_player(name, players) for name in names} for names in (unopened, could_have_opened))
    out = [name for name, rack in seats if not rack]
    if len(out) > 1:
        raise PositionError(say("two_empty_racks", names=", ".join(map(excerpt, out))))
    if out and out[0] in idle:
        raise PositionError(say("out_unopened", name=excerpt(out[0])))

    values = {name: rack if isinstance(rack, int) else rack_value(rack, rules) for name, rack in seats}
    for name, rack in seats:
        if name in idle and rules.never_opened_penalty:
            higher = rules.could_have_opened_penalty
            missed = higher and (name in able if isinstance(rack, int) else could_open(rack, rules))
            values[name] = higher if missed else rules.never_opened_penalty

    lowest = min(values.values())
    winners = out or [name for name, value in values.items() if value == lowest]
    scores = {name: lowest - value for name, value in values.items()}
    share, odd = divmod(-sum(scores.values()), len(winners))
    for order, name in enumerate(winners):
        scores[name] = share + (order < odd)
    return GameScore(scores, tuple(winners), values, went_out=bool(out))


def standings(games: Iterable[GameScore], rules: RuleSet = CLASSIC) -> tuple[Standing, ...]:
    """Best first, then in seat order. A shared win is a game won for each winner."""
    totals: dict[str, tuple[int, int]] = {}
    for game in games:
        for name, score in game.scores.items():
            won, points = totals.get(name, (0, 0))
            totals[name] = won + (name in game.winners), points + score
    merit = {
        name: (won if rules.match_by == "games" else 0, points) for name, (won, points) in totals.items()
    }
    rows = (
        Standing(name, 1 + sum(other > merit[name] for other in merit.values()), won, points)
        for name, (won, points) in totals.items()
    )
    return tuple(sorted(rows, key=lambda row: row.place))


def match_winners(games: Iterable[GameScore], rules: RuleSet = CLASSIC) -> tuple[str, ...]:
    return tuple(row.name for row in standings(games, rules) if row.place == 1)


def _check_racks(seats: list[tuple[str, Rack]], rules: RuleSet) -> None:
    # Look-alike names are refused when a match is set up. One that was stored with them is still scored.
    names = [name for name, _ in seats]
    check_seats(names, [unicodedata.normalize("NFC", name).strip() for name in names])
    require_in_box((piece for _, rack in seats if not isinstance(rack, int) for piece in rack), rules)
    most = rules.face_points + rules.jokers * rules.joker_penalty
    for name, rack in seats:
        if isinstance(rack, int) and not 0 <= rack <= most:
            raise PositionError(say("bad_total", name=excerpt(name), total=rack, most=most))

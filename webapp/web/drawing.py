"""Geometry for the pictures that pages draw in SVG: marks on a photo, close-ups and the chart."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from scorer import GameScore
from scorer.rules import MatchBy
from vision.reading import SeenPiece
from webapp.game.checks.draft import Draft, Row

# In the 360 by 200 box of the standings page.
_PLOT_LEFT, _PLOT_RIGHT, _PLOT_TOP, _PLOT_BOTTOM = 38, 270, 12, 176
_LABEL_HEIGHT = 14
_BODY = 0.4
"""How far a piece reaches from its centre, as a share of its diagonal."""


def _extent(seen: SeenPiece) -> float:
    return math.dist(seen.outline[0], seen.outline[2])


def polygon(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


def close_up(seen: SeenPiece) -> str:
    """The transform that brings a piece, upright and with its surroundings, into a box from -1 to 1."""
    (left_x, left_y), (right_x, right_y) = seen.outline[:2]
    angle = math.degrees(math.atan2(right_y - left_y, right_x - left_x))
    x, y = _centre(seen).real, _centre(seen).imag
    return f"scale({1.1 / max(1, _extent(seen)):.6f}) rotate({-angle:.1f}) translate({-x} {-y})"


def badges(draft: Draft, rows: Sequence[Row]) -> list[str | None]:
    """For each row, the transform that puts a mark of radius 10 beside it, unless that hides a piece."""
    seen = draft.located(draft.numbers).values()
    if not (seen and draft.size):
        return [None] * len(rows)
    width, height = draft.size
    radius = max(draft.size) / 48
    taken = [(_centre(each), _BODY * _extent(each)) for each in seen]

    def is_free(at: complex) -> bool:
        inside = radius <= at.real <= width - radius and radius <= at.imag <= height - radius
        return inside and all(abs(at - other) >= reach + radius for other, reach in taken)

    transforms: list[str | None] = []
    for row in rows:
        at = next(filter(is_free, _spots_beside(list(draft.located(row).values()), radius)), None)
        if at is not None:
            taken.append((at, radius))
        transforms.append(
            None if at is None else f"translate({at.real:.0f} {at.imag:.0f}) scale({radius / 10:.2f})"
        )
    return transforms


def _centre(seen: SeenPiece) -> complex:
    return sum(complex(*corner) for corner in seen.outline) / 4


def _spots_beside(row: Sequence[SeenPiece], radius: float) -> Iterator[complex]:
    """Before the row, after it, and then along its sides."""
    if not row:
        return
    span = _centre(row[0]) - _centre(row[-1])
    back = span / abs(span) if span else -1
    sides = ((seen, way * back) for seen in row for way in (1j, -1j))
    for seen, way in ((row[0], back), (row[-1], -back), *sides):
        yield _centre(seen) + way * (_BODY * _extent(seen) + radius + 1)


@dataclass(frozen=True)
class Chart:
    lines: list[list[tuple[float, float]]]
    """Each player's running total, from 0 before the first game."""
    label_heights: list[float]
    levels: list[tuple[int, float]]
    """Points, and the height at which they lie."""


def chart(players: Sequence[str], results: Sequence[GameScore], by: MatchBy, finish: int = 0) -> Chart:
    """Of what decides the match. `finish` is the total that ends it, if one does."""

    def gain(name: str, result: GameScore) -> int:
        return int(name in result.winners) if by == "games" else result.scores.get(name, 0)

    totals = [list(accumulate((gain(name, result) for result in results), initial=0)) for name in players]
    low, high = min(map(min, totals)), max(finish, *map(max, totals))

    def height(points: int) -> float:
        return _PLOT_BOTTOM - (points - low) / max(1, high - low) * (_PLOT_BOTTOM - _PLOT_TOP)

    # Players are often level on games, and their lines must not hide each other.
    apart = 3 if by == "games" else 0
    step = (_PLOT_RIGHT - _PLOT_LEFT) / len(results)
    lines = [
        [
            (_PLOT_LEFT + game * step, height(total) + apart * (seat - (len(players) - 1) / 2))
            for game, total in enumerate(run)
        ]
        for seat, run in enumerate(totals)
    ]
    ends = [line[-1][1] for line in lines]
    lowest_free = 0.0
    for order, seat in enumerate(sorted(range(len(players)), key=ends.__getitem__)):
        room_for_the_rest = _PLOT_BOTTOM - (len(players) - 1 - order) * _LABEL_HEIGHT
        ends[seat] = min(max(ends[seat], lowest_free), room_for_the_rest)
        lowest_free = ends[seat] + _LABEL_HEIGHT
    levels = {0: height(0)}
    for level in (finish, low, high):
        if all(abs(height(level) - other) > _LABEL_HEIGHT for other in levels.values()):
            levels[level] = height(level)
    return Chart(lines, ends, list(levels.items()))

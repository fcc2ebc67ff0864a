"""Geometry for the pictures that pages draw in SVG: marks on a photo, close-ups and the chart."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, starmap
from operator import attrgetter
from typing import NamedTuple

from scorer import GameScore
from scorer.rules import MatchBy
from vision.reading import SeenPiece
from webapp.game.checks.draft import Draft, Row

# In the 360 by 200 box of the standings page.
_PLOT_LEFT, _PLOT_RIGHT, _PLOT_TOP, _PLOT_BOTTOM = 38, 270, 12, 176
_LABEL_HEIGHT = 14
_PARTS = attrgetter("real"), attrgetter("imag")


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def __str__(self) -> str:
        return " ".join(map(str, self))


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


def frame(draft: Draft, numbers: Iterable[int], margin: float = 1.2) -> Box:
    """The part of the photo that holds these pieces, with a `margin` in their diagonals, or all of it."""
    assert draft.size
    seen = draft.located(numbers).values()
    if not seen:
        return Box(0, 0, *draft.size)
    spots = [(_centre(each), margin * _extent(each)) for each in seen]
    left, top = (max(0, min(part(at) - reach for at, reach in spots)) for part in _PARTS)
    right, bottom = (
        min(side, max(part(at) + reach for at, reach in spots))
        for part, side in zip(_PARTS, draft.size, strict=True)
    )
    return Box(round(left), round(top), max(1, round(right - left)), max(1, round(bottom - top)))


def hull(draft: Draft, row: Row) -> str:
    """One line round a whole row, which covers none of its numerals."""
    corners = sorted({corner for seen in draft.located(row).values() for corner in seen.outline})
    return polygon([*_half_hull(corners), *_half_hull(corners[::-1])])


def _half_hull(points: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    line: list[complex] = []
    for point in starmap(complex, points):
        while len(line) > 1 and ((line[-1] - line[-2]).conjugate() * (point - line[-2])).imag <= 0:
            line.pop()
        line.append(point)
    return [(int(point.real), int(point.imag)) for point in line[:-1]]


def _centre(seen: SeenPiece) -> complex:
    return sum(complex(*corner) for corner in seen.outline) / 4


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

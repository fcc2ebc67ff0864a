"""Geometry for the pictures that pages draw in SVG: marks on a photo, close-ups and the chart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from scorer import GameScore
from vision.reading import SeenPiece
from webapp.game.draft import Draft, Row

# In the 360 by 200 box of the standings page.
_PLOT_LEFT, _PLOT_RIGHT, _PLOT_TOP, _PLOT_BOTTOM = 38, 270, 12, 176
_LABEL_HEIGHT = 14


def _extent(seen: SeenPiece) -> float:
    return math.dist(seen.outline[0], seen.outline[2])


def polygon(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


def close_up(seen: SeenPiece) -> str:
    """The transform that brings a piece, upright and with its surroundings, into a box from -1 to 1."""
    (left_x, left_y), (right_x, right_y) = seen.outline[:2]
    angle = math.degrees(math.atan2(right_y - left_y, right_x - left_x))
    x, y = (sum(axis) / 4 for axis in zip(*seen.outline, strict=True))
    return f"scale({1.1 / max(1, _extent(seen)):.6f}) rotate({-angle:.1f}) translate({-x} {-y})"


def badge(draft: Draft, row: Row) -> str | None:
    """The transform that puts a mark of radius 1 just before a row, inside the photo."""
    located = list(draft.located(row).values())
    if not located or not draft.size:
        return None
    radius = max(draft.size) / 42
    first, last = (complex(*map(sum, zip(*s.outline, strict=True))) / 4 for s in (located[0], located[-1]))
    away = (first - last) / abs(first - last) if first != last else -1
    at = first + away * (0.33 * _extent(located[0]) + radius)
    x, y = (
        min(max(value, radius), side - radius)
        for value, side in zip((at.real, at.imag), draft.size, strict=True)
    )
    return f"translate({x:.0f} {y:.0f}) scale({radius:.1f})"


@dataclass(frozen=True)
class Chart:
    lines: list[list[tuple[float, float]]]
    """Each player's running total, from 0 before the first game."""
    label_heights: list[float]
    levels: list[tuple[int, float]]
    """Points, and the height at which they lie."""


def chart(players: Sequence[str], results: Sequence[GameScore]) -> Chart:
    totals = [
        list(accumulate((result.scores.get(name, 0) for result in results), initial=0)) for name in players
    ]
    low, high = min(map(min, totals)), max(map(max, totals))

    def height(points: int) -> float:
        return _PLOT_BOTTOM - (points - low) / max(1, high - low) * (_PLOT_BOTTOM - _PLOT_TOP)

    step = (_PLOT_RIGHT - _PLOT_LEFT) / len(results)
    lines = [
        [(_PLOT_LEFT + game * step, height(points)) for game, points in enumerate(run)] for run in totals
    ]
    ends = [line[-1][1] for line in lines]
    lowest_free = 0.0
    for order, seat in enumerate(sorted(range(len(players)), key=ends.__getitem__)):
        room_for_the_rest = _PLOT_BOTTOM - (len(players) - 1 - order) * _LABEL_HEIGHT
        ends[seat] = min(max(ends[seat], lowest_free), room_for_the_rest)
        lowest_free = ends[seat] + _LABEL_HEIGHT
    return Chart(lines, ends, [(points, height(points)) for points in sorted({low, 0, high})])

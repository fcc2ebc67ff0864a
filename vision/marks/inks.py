"""Naming a photo's inks together.

One maker's red under a lamp is another's orange by day, so one tile's colour cannot be known alone. But in
one light each ink is tight, and two inks that could be confused keep their order. So for each such pair, all
the places that the two inks might have on a scale are weighed against all the tiles at once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.marks.calibration import odds_of
from vision.marks.crops import Floats, Pyramid, Window
from vision.marks.mark import Mark, poses_of
from vision.reading import Ink

_NUMERAL = (Window(16, 12, 24),)
"""Low, since a numeral near its tile's edge would bring in the table as ink."""
_STEPS = 48
_MOST_NAMINGS, _ODD_ONE = 5, 2e-5
"""The latter is the chance that a tile looks like the rest of its ink, and is of the other."""
_READERS_SAY, _READERS_MOST = 0.7, 6
"""The share of the reader's log odds that counts, once for a whole ink, and their limit."""
_GLARED, _SAME_INK = 0.2, 0.08
"""The chance that a tile's look says more than the reader does, and the spread of one ink's colour."""


@dataclass(frozen=True)
class _Rivals:
    """Two inks on one scale, the first below the second."""

    suits: tuple[str, str]
    """Each lists the letters that it stands for."""
    scale: Callable[[Floats], Floats]
    """Of a colour, which is a complex number: its angle is the hue, and its length the saturation."""
    usual: tuple[float, float]
    range: tuple[float, float]
    """How far each ink strays from its usual place, between makers and lamps."""
    least_apart: float
    spread: float
    """Within one ink, in one light."""


_RIVALS = (
    _Rivals(("r", "oy"), lambda colour: np.angle(colour, deg=True), (1, 29), (7, 11), 10, 2.5),
    _Rivals(("g", "b"), lambda colour: np.angle(colour, deg=True) % 360, (140, 205), (22, 16), 25, 6),
    _Rivals(
        ("k", "b"),
        lambda colour: np.arcsinh(-np.minimum(colour.real, 0.04) / 0.12),
        (0, 2.2),
        (0.4, 0.6),
        0.8,
        0.25,
    ),
)


def name_inks(image: Pyramid, marks: list[Mark], suits: Sequence[str]) -> list[Mark]:
    """The marks, with the chances of their colours as all the tiles of the photo bear them out."""
    tiles = [mark for mark in marks if mark.presence > 0.5 and not mark.is_joker]
    if not tiles:
        return marks
    colours, strengths = _colours(image, tiles)
    chances, inks = np.array([tile.suits for tile in tiles]), dict[int, Ink]()
    standing = np.array([tile.rack_odds > 0 for tile in tiles])
    for rivals in _RIVALS:
        pair = [index for letters in rivals.suits for index, suit in enumerate(suits) if suit in letters]
        if len(pair) == 2 and len(own := np.flatnonzero(chances[:, pair].sum(1) > 0.5)):
            either, values = chances[own][:, pair].sum(1), rivals.scale(colours[own])
            spreads = rivals.spread * np.hypot(1, 0.25 / strengths[own])
            namings, seconds = _namings(
                rivals, values, spreads, chances[own, pair[1]] / either, standing[own]
            )
            second = seconds @ namings
            chances[own[:, None], pair] = either[:, None] * np.column_stack([1 - second, second])
            for index, under_each in zip(own.tolist(), seconds, strict=True):
                if np.ptp(under_each) > 0.5:
                    letters = suits[pair[0]], suits[pair[1]]
                    inks[index] = Ink(letters, tuple(namings.tolist()), tuple(under_each.tolist()))
    for plane in filter(np.any, (standing, ~standing)):
        chances[plane] = _with_strays_in_doubt(colours[plane], chances[plane])
    named = {tile: replace(tile, suits=chances[i], ink=inks.get(i)) for i, tile in enumerate(tiles)}
    return [named.get(mark, mark) for mark in marks]


def _colours(image: Pyramid, tiles: list[Mark]) -> tuple[Floats, Floats]:
    """Each ink over its own plastic, which takes out the light; and how much of the light the ink takes.

    Blur and glare weaken an ink, but leave its colour.
    """
    pixels = image.cut(poses_of(tiles), _NUMERAL).reshape(len(tiles), -1, 3) + 1.0
    ordered = np.take_along_axis(pixels, pixels.sum(2).argsort(1)[..., None], 1)
    count = ordered.shape[1]
    taken = 1 - ordered[:, : count // 10].mean(1) / ordered[:, count * 2 // 3 : count * 9 // 10].mean(1)
    strengths = np.maximum(taken.max(1), 0.02)
    return -taken @ np.exp(2j * np.pi * np.arange(3) / 3) / strengths, strengths


def _bell(apart: Floats) -> Floats:
    """Student's curve, whose long tails forgive a stray."""
    return (1 + np.square(apart) / 4) ** -2.5


def _namings(
    rivals: _Rivals, values: Floats, spreads: Floats, readers: Floats, standing: Floats
) -> tuple[Floats, Floats]:
    """The chances of the likeliest ways to name the inks, and under each, every tile's of being the second.

    `readers` is what the reader made of that.
    """
    (first, second), (below, above) = rivals.usual, rivals.range
    places = np.linspace(first - 4 * below, second + 3 * above, _STEPS)
    in_order = 1 / (1 + np.exp(8 * (1 - (places - places[:, None]) / rivals.least_apart)))
    prior = np.outer(_bell((places - first) / below), _bell((places - second) / above)) * in_order
    # The reader sees an ink the same way in every tile, so like tiles share one vote.
    alike = _bell((values[:, None] - values) / (2 * spreads)).sum(1)
    lean = np.exp(_READERS_SAY * odds_of(readers, _READERS_MOST) / alike / 2)[:, None]
    fits = _bell((places - values[:, None]) / spreads[:, None])
    as_second = (fits * lean)[:, None, :]
    as_either = (fits / lean)[:, :, None] + as_second
    # A rack has a light of its own, but one not far from the table's.
    shift = _bell((places - places[:, None]) / (2 * rivals.spread))
    logs = [np.log(as_either[plane]).sum(0) for plane in (standing, ~standing)]
    on_racks, on_table = (np.exp(each - each.max()) for each in logs)
    seconds = (as_second / as_either).reshape(len(values), -1)
    sides = []
    for plane, own, other in ((standing, on_racks, on_table), (~standing, on_table, on_racks)):
        sides.append((plane, (prior * own * (shift @ (other * in_order) @ shift)).ravel()))
    # The plane with more tiles tells the namings apart, by how many of them each gives to the second ink.
    (few, their_weights), (many, weights) = sorted(sides, key=lambda side: side[0].sum())
    kinds = (seconds[many] > 0.5).sum(0)
    totals = np.bincount(kinds, weights)
    kept = [kind for kind in np.argsort(-totals)[:_MOST_NAMINGS] if totals[kind] > 1e-5 * totals.max()]
    under_each = np.column_stack([seconds @ (weights * (kinds == kind)) / totals[kind] for kind in kept])
    under_each[few] = (seconds[few] @ their_weights / their_weights.sum())[:, None]
    return totals[kept] / totals[kept].sum(), under_each.clip(_ODD_ONE, 1 - _ODD_ONE)


def _with_strays_in_doubt(colours: Floats, chances: Floats) -> Floats:
    """A glint can turn black to orange. Such a tile lies between the inks of the others."""
    apart = np.abs(colours[:, None] - colours) + np.diag(np.full(len(colours), np.inf))
    named = chances.argmax(1)[:, None] == np.arange(chances.shape[1])
    nearest = np.where(named[None], apart[:, :, None], np.inf).min(1)
    looks = (nearest**2 + _SAME_INK**2) ** -3.0
    has_fellows = looks[named] > 0
    looks = looks[has_fellows] / looks[has_fellows].sum(1, keepdims=True)
    judged = chances.copy()
    judged[has_fellows] += _GLARED * (looks - chances[has_fellows])
    return judged

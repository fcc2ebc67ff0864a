"""The map between two views of one table, found from the pieces that both show.

One piece read in both views gives the map near it. The match grows outwards from there.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from vision.joining.geometry import Array, PieceGeometry

Pairs = dict[int, int]

_SEEDS, _ROUNDS = 8, 7
_SAME_SPOT = 0.4
"""In units."""
_SLACK, _FURTHEST = 0.25, 3.0
"""How fast the map's error grows with the distance from the nearest match, and the most that is allowed."""
_SAME_LIE = 0.5
_ARMS = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)], float)
_ARM_WEIGHTS = np.array([1, 0.3, 0.3, 0.3, 0.3])
_FLATNESS = 0.1
"""Leans the map towards no perspective, where the pieces lie in one line and cannot tell."""
FEWEST_SHARED = 3


@dataclass(frozen=True)
class Alignment:
    homography: Array
    """From the source's pixels to the target's."""
    pairs: Pairs
    """The source's pieces that lie on a piece of the target that is read the same."""


def alignments(source: PieceGeometry, target: PieceGeometry) -> list[Alignment]:
    """The likeliest first. A meld that was moved, or that lies there twice, gives one of its own."""
    alike, found = source.alike(target), list[Alignment]()
    seeds = (
        seed for seed in _seeds(source, target, alike) if all(a.pairs.get(seed[0]) != seed[1] for a in found)
    )
    for _, (first, second) in zip(range(_SEEDS), seeds, strict=False):
        grown = _grown(source, target, alike, {first: second})
        found += [grown] * (len(grown.pairs) >= FEWEST_SHARED)
    found.sort(key=lambda each: -len(each.pairs))
    shared = (2 * len(each.pairs.items() & found[0].pairs.items()) > len(each.pairs) for each in found[1:])
    return found[:1] + [each for each, same in zip(found[1:], shared, strict=True) if not same]


def nearest_pairs(costs: Array, most: float | Array) -> Pairs:
    """Rows matched to columns one to one, the cheapest first."""
    rows, columns = np.nonzero(costs < most)
    pairs: Pairs = {}
    taken = set()
    for index in np.argsort(costs[rows, columns]):
        row, column = int(rows[index]), int(columns[index])
        if row not in pairs and column not in taken:
            pairs[row] = column
            taken.add(column)
    return pairs


def _seeds(source: PieceGeometry, target: PieceGeometry, alike: Array) -> Iterator[tuple[int, int]]:
    """Pieces read alike, in the order of how many neighbours bear the match out."""
    first, second = np.nonzero(alike)
    here, there = source.offsets(source.at)[first][:, first], target.offsets(target.at)[second][:, second]
    reach = np.linalg.norm(here, axis=2)
    agree = np.linalg.norm(here - there, axis=2) < _SAME_SPOT + 0.15 * reach
    votes = (agree & (reach < 6 * source.shape.width)).sum(1)
    return ((int(first[i]), int(second[i])) for i in np.argsort(-votes, kind="stable") if votes[i] > 1)


def _grown(source: PieceGeometry, target: PieceGeometry, alike: Array, pairs: Pairs) -> Alignment:
    among = source.distances(source.at)
    for turn in range(_ROUNDS + 2):
        homography = _fit(source.only(list(pairs)), target.only(list(pairs.values())))
        mapped = source.mapped(homography)
        turns = target.inverse @ mapped.axes[:, None]
        askew = np.minimum(*(np.abs(turns - side * np.eye(2)).max((2, 3)) for side in (1, -1)))
        apart = np.where(alike & (askew < _SAME_LIE), target.distances(mapped.at).T, np.inf)
        slack = np.minimum(_SLACK * among[list(pairs)].min(0), _FURTHEST * source.shape.width)
        before, pairs = pairs, nearest_pairs(apart, _SAME_SPOT + slack[:, None] * (turn < _ROUNDS))
        if not pairs or (pairs == before and not slack[list(pairs)].any()):
            break
    return Alignment(homography, pairs)


def _fit(source: PieceGeometry, target: PieceGeometry) -> Array:
    """Least squares on each piece's mark and its lie, in which a piece that was moved has little say."""
    # An 8 or a joker may be read either way up.
    turns = target.axes @ source.inverse
    typical = turns[np.abs(turns[:, None] - turns).sum((1, 2, 3)).argmin()]
    upright = np.where(np.einsum("nij,ij->n", turns, typical) < 0, -1, 1)[:, None, None]
    ours = source.pixels(_ARMS)
    theirs = target.at[:, None] + (target.pixels(_ARMS) - target.at[:, None]) * upright
    (ours, into), (theirs, out_of) = _normalised(ours), _normalised(theirs)
    x = np.concatenate([ours, np.ones_like(ours[..., :1])], 2)
    equations = np.stack(
        [
            np.concatenate([x, 0 * x, -theirs[..., :1] * ours], 2),
            np.concatenate([0 * x, x, -theirs[..., 1:] * ours], 2),
        ],
        2,
    )
    to_units = target.inverse[:, None] / out_of[0, 0] * _ARM_WEIGHTS[:, None, None]
    equations, wanted = to_units @ equations, (to_units @ theirs[..., None])[..., 0]
    weights = np.ones((len(ours), 1, 1))
    for _ in range(3):
        rows = np.vstack([(equations * weights[..., None]).reshape(-1, 8), _FLATNESS * np.eye(8)[6:]])
        solved = np.linalg.lstsq(rows, np.append(wanted * weights, (0, 0)), rcond=None)[0]
        errors = np.linalg.norm((equations @ solved - wanted)[:, 0], axis=1)
        weights = 1 / np.hypot(1, errors / 0.12)[:, None, None]
    return np.linalg.inv(out_of) @ np.append(solved, 1).reshape(3, 3) @ into


def _normalised(points: Array) -> tuple[Array, Array]:
    middle = points.mean((0, 1))
    scale = 1 / np.abs(points - middle).mean()
    matrix = np.array([[scale, 0, -scale * middle[0]], [0, scale, -scale * middle[1]], [0, 0, 1]])
    return (points - middle) * scale, matrix

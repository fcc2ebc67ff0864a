"""Changes in the picture that no piece accounts for: a hand, or a piece that the reader missed."""

import numpy as np

from vision.following.difference import Difference
from vision.joining.geometry import PieceGeometry, grid, point
from vision.joining.links import row_numbers
from vision.reading import Caution, Reading, region_of

_MARGIN, _BESIDE, _AROUND = 0.2, 0.9, 6.0
"""In widths of a piece, from its footprint."""
_SIDE = (0.0, 0.2, 0.4)
"""A tile's side and shadow show below it in the picture, by up to this many units."""
_PART_OF_A_PIECE, _MOST_OF_A_PIECE, _HAND = 0.35, 0.8, 3.5
"""Areas, in square widths."""
_A_TILE_OR_TWO, _AN_ARM = 0.003, 0.02
"""Shares of the picture's middle."""
_LIKE_PAPER = 0.2
_UNDER_A_HAND, _PLAINLY = 0.05, 0.95
"""The chance of an unread piece where a hand is, and where new paper shows."""
_MOST_CELLS = 3000
_FACE = grid((-0.35, -0.3, 0.35, 0.7), 4)


def unexplained(
    difference: Difference, reading: Reading, now: PieceGeometry, gone: PieceGeometry
) -> tuple[list[Caution], bool]:
    """Cautions for the reading, whose pieces are `now`; and whether a hand lies over the rows."""
    known = now + gone
    on_table = np.array([seen.place == "table" for seen in known.pieces], bool)
    rows, columns = np.nonzero(difference.changed & ~difference.withdrawn)
    may_hide = Caution("unread", "middle", mild=True, alone=True, hides=_UNDER_A_HAND)
    # A new meld may lie under that hand, however far it is from the known ones.
    reaches_in = _share_of_the_middle(difference.arms & ~difference.withdrawn) > _AN_ARM
    if not len(rows) or not on_table.any():
        appeared = _share_of_the_middle(difference.changed) > _A_TILE_OR_TWO and difference.gained_detail
        return [may_hide] * (reaches_in or appeared), False
    every = -(-len(rows) // _MOST_CELLS)
    cells = rows[::every], columns[::every]
    at = difference.centres[cells]
    unit = known.stretches[known.clearances(at).argmin(0), :1]
    clearances = np.min([known.clearances(at - unit * (0, lift)) for lift in _SIDE], 0)
    nearest, apart = clearances.argmin(0), clearances.min(0)
    areas = every * (difference.cell / known.shape.width) ** 2 / known.stretches[nearest].prod(1)
    areas *= on_table[nearest] & (apart > _MARGIN) & (apart < _AROUND)

    paper = difference.paper(known, _FACE, len(now))[nearest]
    was_paper, is_paper = (
        np.abs(each[cells] - paper).max(1) < _LIKE_PAPER for each in (difference.then, difference.now)
    )
    hand = areas.sum() > _HAND
    if not hand:
        areas *= is_paper | ~was_paper  # What was drawn from the pool leaves bare table.

    def caution(weights: np.ndarray, row: int | None = None) -> Caution:
        middle = point(weights @ at / weights.sum())
        return Caution(
            "unread", region_of(middle, reading.size), middle, row, alone=row is None, hides=_PLAINLY
        )

    beside, row_of = areas * (apart < _BESIDE), row_numbers(reading.melds)
    row_at = np.array([row_of.get(index, -1) for index in nearest.tolist()])
    parts = ((row, beside * (row_at == row)) for row in np.unique(row_at).tolist())
    cautions = [
        caution(part, None if row < 0 else row) for row, part in parts if part.sum() > _PART_OF_A_PIECE
    ]
    covered = bool(hand and cautions)
    strays, arm = (areas - beside) * is_paper * ~was_paper, difference.arms[cells]
    if (strays * ~arm).sum() > _MOST_OF_A_PIECE:
        cautions.append(caution(strays * ~arm))
    if hand or reaches_in or (strays * arm).sum() > _MOST_OF_A_PIECE:
        cautions.append(may_hide)
    return cautions, covered


def _share_of_the_middle(cells: np.ndarray) -> float:
    top, left = (side // 4 for side in cells.shape)
    return float(cells[top:-top, left:-left].mean())

"""Table or rack: a row is judged by its own look, by the pieces round it, and by the table's plane."""

import numpy as np

from vision.layout.found_piece import FoundPiece
from vision.marks.calibration import Signs
from vision.marks.mark import poses_of
from vision.marks.plane import Plane

_ODDS_LIMIT = 7.0
_NEAR = np.array([[3.2], [1.3]])
"""In widths and heights."""
_LARGER_ON_A_TABLE = 0.25
"""How much larger, as a logarithm, perspective alone makes the nearest row than the next."""
_A_FEW = 4
_FEWEST_FOR_A_PLANE, _USUAL_MISFIT = 5, 0.12


def rack_signs(rows: list[list[int]], pieces: list[FoundPiece], planes: list[Plane]) -> list[Signs]:
    """For each row, the signs that it stands on a rack or is held in a hand."""
    if not rows:
        return []
    placers = [np.mean([mark.rack_odds for mark in piece.marks]) for piece in pieces]
    own, centres = np.clip(placers, -_ODDS_LIMIT, _ODDS_LIMIT), np.array([piece.centre for piece in pieces])
    poses = poses_of([piece.marks[0] for piece in pieces])
    sizes = np.log([np.median([pieces[index].marks[0].unit for index in row]) for row in rows])
    signs: list[Signs] = []
    for row, size in zip(rows, sizes, strict=True):
        others = np.ones(len(pieces), bool)
        others[row] = False
        reach = [(np.abs(pieces[i].measure((centres - centres[i]).T)) < _NEAR).all(0) for i in row]
        near = np.any(reach, axis=0) & others
        known = planes and (others & (own < 0)).sum() >= _FEWEST_FOR_A_PLANE
        misfit = np.median(planes[0].misfit(poses[row])) if known else _USUAL_MISFIT
        signs.append(
            {
                "placer": own[row].mean(),
                "near": own[near].sum() / (near.sum() + 2 * len(row)),
                "off_plane": min(misfit, 3 * _USUAL_MISFIT) - _USUAL_MISFIT,
                # Cards that are much larger than all the others are held up to the camera.
                "larger": np.clip(size - np.sort(sizes)[-2:][0] - _LARGER_ON_A_TABLE, 0, 0.4),
                "in_plane": (fit := max(1 - misfit / _USUAL_MISFIT, 0)),
                # A rack fits the table's plane loosely now and then, but hardly ever closely.
                "flat": fit**3,
                # A rack whose faces show stands between the camera and the table.
                "behind": min((others & (own < 0) & (centres[:, 1] > centres[row, 1].max())).sum(), _A_FEW)
                / _A_FEW,
            }
        )
    return signs

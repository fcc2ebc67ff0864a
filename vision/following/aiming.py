"""What would help a camera to read the table."""

from typing import Literal

import numpy as np

from scorer import CLASSIC, RuleSet
from vision.joining.geometry import PieceGeometry, shape_of
from vision.joining.links import only_rows
from vision.joining.view import View

Advice = Literal["no_pieces", "higher", "closer", "further", "more_light", "glare", "focus"]

_FLATTEST = 0.42
"""The sine of 25 degrees: how much a piece is foreshortened at that angle above the table."""
_SMALLEST_UNIT = 32
_DIMMEST = 85
"""The level of the picture's brightest hundredth, which the pieces' paper should be among."""
_FAR_ROWS = 20
"""The percentile of the pieces that stands for the worst placed."""


def aiming_advice(view: View, rules: RuleSet = CLASSIC) -> tuple[Advice, ...]:
    """The most useful first. Nothing, when all is well."""
    whole = view.reading
    reading = only_rows(whole, (n for n, meld in enumerate(whole.melds) if meld in whole.melds_in("table")))
    codes = {caution.code for caution in reading.cautions if not caution.mild or caution.code == "cut_off"}
    dim = view.thumbnail is not None and np.percentile(view.thumbnail.levels.max(2), 99) < _DIMMEST
    wanted: dict[Advice, bool] = {
        "more_light": bool(dim),
        "no_pieces": not reading.pieces,
    }
    if reading.pieces:
        longest, shortest = PieceGeometry.of(reading.pieces, shape_of(rules)).stretches.T
        small = np.percentile(longest, _FAR_ROWS) < _SMALLEST_UNIT or "too_small" in codes
        wanted |= {
            "higher": bool(np.percentile(shortest / longest, _FAR_ROWS) < _FLATTEST),
            "further": "cut_off" in codes,
            "closer": bool(small) and "cut_off" not in codes,
            "glare": "glare" in codes,
            "focus": "blur" in codes,
        }
    return tuple(advice for advice, helps in wanted.items() if helps)

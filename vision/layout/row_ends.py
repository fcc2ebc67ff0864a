"""What lies beside a piece, where the next one of its row would: told by colour, with no number read."""

import numpy as np

from vision.layout.found_piece import FoundPiece
from vision.marks.crops import OUTSIDE, Floats, Pyramid, Window, make_poses

_SIDE, _DENSITY = 48, 16
Area = tuple[float, float, float, float]
"""From and to along the row, then across it, in pieces from the middle of the place."""
_NEIGHBOUR, _MIDDLE = (-1.35, -0.65, -0.35, 0.35), (-0.3, 0.35, -0.33, 0.33)
_SIDES = ((-0.35, 0.35, -0.95, -0.65), (-0.35, 0.35, 0.65, 0.95))
_FURTHER = ((-0.35, 0.35, -1.4, -0.95), (-0.35, 0.35, 0.95, 1.4), (0.75, 1.15, -0.35, 0.35))

_LIKE_THE_TABLE, _UNLIKE_A_PIECE, _NOISE = 25, 20, 5
"""In levels of the channel that differs most."""
_STANDS_OUT = 1.3
"""How much less like the table than like its neighbour a place must be, to pass for a piece."""


def _in_photo(pixels: Floats) -> Floats:
    return pixels[(pixels != OUTSIDE).any(1)]


def _typical(values: Floats) -> Floats:
    """The median, without the overhead that would be a tenth of a photo's time."""
    return np.sort(values, axis=0)[len(values) // 2]


class NextPlace:
    """The place one `step` from a piece."""

    def __init__(self, image: Pyramid, piece: FoundPiece, step: Floats) -> None:
        aside = piece.axes[:, np.abs(piece.measure(step)).argmin()]
        pose = make_poses(np.stack([step, aside], 1)[None], (piece.centre + step)[None])
        self._view = image.cut(pose, (Window(_SIDE, _SIDE, _DENSITY),))[0].astype(float)
        face, middle = self._pixels(_NEIGHBOUR), self._pixels(_MIDDLE)
        self._in_sight = len(shown := _in_photo(middle)) > len(middle) / 5
        middle = shown if self._in_sight else middle
        self._paper = _typical(face[face.sum(1).argsort()[len(face) // 2 :]])
        self._colour = _typical(middle)
        self._from_paper = float(_typical(np.abs(middle - self._paper).max(1)))
        self._from_sides = self._contrasts(_SIDES)

    def _pixels(self, area: Area) -> Floats:
        left, right, top, bottom = (round(_SIDE / 2 + _DENSITY * edge) for edge in area)
        return self._view[top:bottom, left:right].reshape(-1, 3)

    def _contrasts(self, areas: tuple[Area, ...]) -> list[float]:
        """Against those of the areas that show in the photo."""
        shown = (_in_photo(self._pixels(area)) for area in areas)
        return [float(np.abs(_typical(pixels) - self._colour).max()) for pixels in shown if len(pixels)]

    @property
    def may_be_table(self) -> bool:
        return any(contrast < _LIKE_THE_TABLE for contrast in self._from_sides)

    @property
    def is_bare(self) -> bool:
        """Whether the table runs on through the place, and no piece could be mistaken for it."""
        most = max(self._from_sides, default=np.inf)
        return most < _LIKE_THE_TABLE and self._from_paper > max(2 * most, _UNLIKE_A_PIECE)

    @property
    def has_glare(self) -> bool:
        return bool(not self.may_be_table and self._colour.min() > 243 and self._paper.min() < 235)

    @property
    def looks_like_a_piece(self) -> bool:
        """Coloured like its neighbour, and set off from the table on its three free sides."""
        least = min(self._from_sides + self._contrasts(_FURTHER), default=0)
        return self._in_sight and least > _STANDS_OUT * (self._from_paper + _NOISE)

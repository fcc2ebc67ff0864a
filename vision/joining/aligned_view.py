"""One view among several, and what it can say of a place where it read no piece."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from vision.joining.geometry import Array, PieceGeometry, apply_homography, grid
from vision.joining.links import links_of
from vision.joining.pooling import Observation, evidence_of
from vision.joining.view import Thumbnail, colour_of
from vision.marks.calibration import odds_of
from vision.reading import OF_ROWS, Caution, Reading

Absence = Literal["unseen", "bare", "unexplained"]
"""Out of frame, hidden or unreadable; plain table; or in full view for all that can be told."""

POOR_PHOTO = ("blur", "too_small", "no_colour")
_FACE = grid((-0.3, -0.2, 0.3, 0.7), 4)
_ROUND_IT = np.vstack([grid((-0.6, -1.4, 0.6, -1.1), 3), grid((-0.6, 1.55, 0.6, 1.85), 3)])
"""Above and below a tile, clear of its side and its shadow."""
_LEAST_CONTRAST, _GLARE = 0.2, colour_of(238)
_NO_DOUBT, _LEAST_LEANING = 7.0, 0.5
_NEAR = 1.2
"""In widths of a piece, from a caution."""


@dataclass(frozen=True, eq=False)
class AlignedView:
    reading: Reading
    thumbnail: Thumbnail | None
    spots: PieceGeometry
    to_first: Array
    """The homography to the first view's pixels."""
    tracks: dict[int, int] = field(default_factory=dict)
    """Which piece of the joined table each of its own is."""

    @cached_property
    def from_first(self) -> Array:
        return np.linalg.pinv(self.to_first)

    @cached_property
    def is_poor(self) -> bool:
        return any(caution.code in POOR_PHOTO and not caution.mild for caution in self.reading.cautions)

    def sharpness(self, spot: PieceGeometry) -> float:
        return float(spot.stretches[0, 1]) / (1 + self.is_poor)

    def observation(self, index: int) -> Observation:
        sharpness = self.sharpness(self.spots.only([index]))
        return Observation(self.reading.pieces[index], self.spots.axes[index], sharpness, len(self.spots))

    def link_odds(self, one: int, other: int) -> float:
        """Log odds that two of its pieces are neighbours. Where none were measured, its rows are facts."""
        a, b = self.reading.pieces[one], self.reading.pieces[other]
        sign = 1 if frozenset((one, other)) in self._links else -1
        chance = dict(evidence_of(a).links).get((b.x, b.y)) if evidence_of(b).links else None
        return sign * (_NO_DOUBT if chance is None else max(sign * float(odds_of(chance)), _LEAST_LEANING))

    @cached_property
    def _links(self) -> set[frozenset[int]]:
        return set(map(frozenset, links_of(self.reading.melds)))

    def shows(self, spot: PieceGeometry) -> bool:
        """Whether the whole of a mark here, in this view's pixels, is in the frame."""
        corners = spot.pixels(grid((-0.5, -0.5, 0.5, 0.5), 2))
        return bool(((corners >= 0) & (corners < self.reading.size)).all())

    def cautions_at(self, spot: PieceGeometry) -> list[Caution]:
        placed = (caution for caution in self.reading.cautions if caution.at)
        return [c for c in placed if spot.distances(np.array([c.at]))[0, 0] < _NEAR * spot.shape.width]

    def absence(self, other: "AlignedView", index: int) -> Absence:
        """What this view shows where the `other` read a piece."""
        theirs = other.spots.only([index])
        here = theirs.mapped(self.from_first @ other.to_first)
        if not self.shows(here):
            return "unseen"
        if self.thumbnail and other.thumbnail and not here.shape.other_corner:
            paper = self.spots.only([int(here.distances(self.spots.at).argmin())])
            if found := _by_colour(self.thumbnail, here, paper, other.thumbnail, theirs, other.spots):
                return found
        excused = any(not c.mild and c.code not in OF_ROWS for c in self.cautions_at(here))
        return "unseen" if excused or self.is_poor else "unexplained"

    def in_first(self, at: Array) -> Array:
        return apply_homography(self.to_first, at)


def _by_colour(
    ours: Thumbnail,
    place: PieceGeometry,
    paper: PieceGeometry,
    theirs: Thumbnail,
    tile: PieceGeometry,
    tiles: PieceGeometry,
) -> Absence | None:
    """The place is bare if it is like the table round it, and that is no hand: it matches the other view."""
    free = _ROUND_IT[tiles.clearances(tile.pixels(_ROUND_IT)[0]).min(0) > 0.1]
    inside = _typical(ours, place, _FACE)
    if inside.min() > _GLARE:
        return "unseen"
    table, face = _typical(ours, place, free), _typical(ours, paper, _FACE)
    contrast = _typical(theirs, tile, free) - _typical(theirs, tile, _FACE)
    size = np.abs(contrast).max()
    if not size > _LEAST_CONTRAST or np.isnan(table).any():
        return None
    as_round_it, as_in_theirs = np.abs(inside - table).max(), np.abs(inside - face - contrast).max()
    return "bare" if as_round_it < 0.35 * size and as_in_theirs < 0.45 * size else "unseen"


def _typical(thumbnail: Thumbnail, spot: PieceGeometry, offsets: Array) -> Array:
    colours = thumbnail.colours(spot.pixels(offsets)[0])
    colours = colours[~np.isnan(colours[:, 0])]
    return np.median(colours, 0) if len(colours) > 3 else np.full(3, np.nan)

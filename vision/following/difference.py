"""What differs between two frames of one camera, once a bump and the drift of the light are taken out."""

from functools import cached_property

import numpy as np

from vision.joining.geometry import Array, PieceGeometry, apply_homography, grid
from vision.joining.view import Thumbnail, colour_of

_CHANGED, _EDGES_SLACK = 0.1, 0.35
"""In logarithms of a colour; and the share of an edge's contrast that resampling it may get wrong."""
_SHADOW, _SAME_HUE = 0.3, 0.05
"""A change of brightness alone, up to this much, is a shadow that came or went."""
_NOISE = 4
"""In levels. Compression shifts a dark cloth's colours by this much from frame to frame."""
_LEAST_DETAIL = 0.03
_ROUND_A_MARK = grid((-0.42, -0.42, 0.42, 0.5), 7)


class Difference:
    def __init__(self, before: Thumbnail, after: Thumbnail, to_before: Array) -> None:
        """All places are in the pixels of `after`."""
        self._before, self._after, self._to_before = before, after, to_before
        self.centres, self.cell = after.centres, after.cell
        self._old, self.now = self._both(self.centres)

    def _both(self, points: Array) -> tuple[Array, Array]:
        return self._before.colours(apply_homography(self._to_before, points)), self._after.colours(points)

    @cached_property
    def then(self) -> Array:
        """The earlier frame's colours, in today's light."""
        change = self.now - self._old
        x, y = np.moveaxis(self.centres / self.centres.max() - 0.5, -1, 0)
        terms = np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], -1)
        terms *= 1 - np.exp(colour_of(0) - self._old.mean(2, keepdims=True))  # Black is black in any light.
        known = ~np.isnan(change[::3, ::3, 0])
        if not known.any():
            return self._old
        samples, changes = terms[::3, ::3][known], change[::3, ::3][known]
        light = np.vstack([np.median(changes, 0), np.zeros((5, 3))])
        for _ in range(3):
            weights = 1 / (1 + (np.abs(samples @ light - changes).max(1, keepdims=True) / 0.04) ** 2)
            light = np.linalg.lstsq(samples * weights, changes * weights, rcond=None)[0]
        return self._old + terms @ light

    @cached_property
    def changed(self) -> Array:
        """For each cell of the thumbnail. What only one frame shows has not changed."""
        change, noise = self.now - self.then, _NOISE * np.exp(-np.minimum(self.now, self.then))
        change -= change.clip(-noise, noise)
        slack = _EDGES_SLACK * np.minimum(_contrast(self.now), _contrast(self.then))
        size, hue = np.abs(change).max(2) - slack, np.ptp(change, axis=2) - slack / 2
        return (size > _SHADOW) | ((size > _CHANGED) & (hue > _SAME_HUE))

    @cached_property
    def withdrawn(self) -> Array:
        """The cells where an arm has given way to the bare table."""
        bare = np.median(self.now[::3, ::3], axis=(0, 1))
        now, then = (np.abs(each - bare).max(2) for each in (self.now, self.then))
        return self.arms & (2 * now < then)

    @cached_property
    def arms(self) -> Array:
        """The changed cells that hang together with the picture's edge. Tiles are islands."""
        reached = np.pad(np.zeros_like(self.changed), 1, constant_values=True)
        inside, count = reached[1:-1, 1:-1], -1
        while count < (count := inside.sum()):
            beside = reached[:-2, 1:-1] | reached[2:, 1:-1] | reached[1:-1, :-2] | reached[1:-1, 2:]
            inside |= beside & self.changed
        return inside

    @property
    def gained_detail(self) -> bool:
        """Whether the changes are mostly things that came, and not things that went or were stirred."""
        now, then = (_contrast(each)[self.changed].sum() for each in (self.now, self.then))
        return bool(now > 2 * then)

    @property
    def share_changed(self) -> float:
        return float(self.changed.mean())

    @property
    def mismatch(self) -> float:
        """How badly the frames fit, where both show the same place."""
        misfit = np.abs(self.now - self.then).max(2)
        known = misfit[~np.isnan(misfit)]
        return float(known.clip(0, _SHADOW).mean()) if 2 * known.size > misfit.size else np.inf

    def at_marks(self, spots: PieceGeometry) -> Array:
        """For each mark, how much it changed, as a share of the detail that it had. Infinite if unknown."""
        then, now = self._both(spots.pixels(_ROUND_A_MARK))
        change = now - then
        shade = change.mean((1, 2), keepdims=True)
        detail = np.sqrt(np.minimum(then.var(1), now.var(1)).mean(1))
        tint = change - change.mean(1, keepdims=True)
        shares = np.sqrt((tint**2).mean((1, 2))) / np.maximum(detail, _LEAST_DETAIL)
        known = (detail > _LEAST_DETAIL) & (np.abs(shade[:, 0, 0]) < 2 * _SHADOW)
        return np.where(known, shares, np.inf)

    def paper(self, spots: PieceGeometry, face: Array, still_there: int) -> Array:
        """The colour of each piece's face. Those after the first `still_there` are in the earlier frame."""
        then, now = self._both(spots.pixels(face))
        return np.sort(np.concatenate([now[:still_there], then[still_there:]]), 1)[:, len(face) * 2 // 3]

    def was_blank(self, points: Array) -> Array:
        """Whether a rack stood there."""
        return self._before.is_blank(apply_homography(self._to_before, points))

    def is_quiet(self, spot: PieceGeometry, widths: float = 0.5) -> bool:
        """Whether both frames show the same, or a rack, within so many widths of the one spot."""
        centres = self.centres.reshape(-1, 2)
        near = spot.distances(centres)[0] < widths * spot.shape.width
        unknown = np.isnan(self.then[..., 0]).ravel()[near] & ~self.was_blank(centres[near])
        return not (self.changed.ravel()[near] | unknown).any()


def _contrast(colours: Array) -> Array:
    """The greatest step from each cell to one beside it."""
    padded = np.pad(colours, ((1, 1), (1, 1), (0, 0)), "edge")
    beside = (padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:])
    return np.nan_to_num(np.max([np.abs(each - colours) for each in beside], axis=(0, 3)))

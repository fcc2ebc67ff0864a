"""The planes that pieces lie in: the table, and each rack or hand.

A mark's pose says how its plane is stretched at that spot. A plane is the homography that makes its marks
square and of one size. On the flattened plane, 1 is a mark's unit.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.marks.crops import Floats, make_poses, rotations, square_poses, units

_NOISE = 0.07
"""How far the aligner's idea of a mark's size or shape is off, as a logarithm."""
_IN_PLANE = 0.2
"""A mark whose size and shape are off by more than this lies in another plane."""
_USUAL_PERSPECTIVE = 0.04
"""The change of depth over one mark's width. It keeps a few marks close together from tilting the plane."""
_FEWEST_IN_A_SECOND_PLANE = 3
_NEAREST_HORIZON = 0.2
"""What lies more than five times as far away as the marks do counts as beyond the horizon."""


@dataclass(frozen=True, eq=False)
class Plane:
    to_flat: Floats
    """The 3 x 3 map from the image's pixels."""

    @cached_property
    def to_image(self) -> Floats:
        return np.linalg.inv(self.to_flat)

    def is_before_horizon(self, points: Floats) -> Floats:
        return points @ self.to_flat[2, :2] + self.to_flat[2, 2] > _NEAREST_HORIZON

    def flatten(self, poses: Floats) -> Floats:
        return _through(self.to_flat, poses)

    def unflatten(self, poses: Floats) -> Floats:
        return _through(self.to_image, poses)

    def misfit(self, poses: Floats) -> Floats:
        """For each pose, how far its size and shape are from those of a mark in this plane."""
        return np.linalg.norm(_strain(self.flatten(poses)), axis=-1)

    def holds(self, poses: Floats, slack: float = 1) -> Floats:
        return self.misfit(poses) < _IN_PLANE * slack

    def squared(self, poses: Floats) -> Floats:
        """The poses with their own places and headings, and the plane's size and shape."""
        flat = self.flatten(poses)
        headings = np.arctan2(flat[:, 1, 0] - flat[:, 0, 1], flat[:, 0, 0] + flat[:, 1, 1])
        return self.unflatten(make_poses(rotations(headings), flat[:, :, 2]))

    def places(self, points: Floats) -> Floats:
        """Where these pixels lie on the flattened plane."""
        return self.flatten(square_poses(points, np.ones(len(points))))[:, :, 2]

    def squares(self, points: Floats) -> Floats:
        """The poses of marks that lie at these pixels, unturned."""
        return self.unflatten(square_poses(self.places(points), np.ones(len(points))))


def _through(homographies: Floats, poses: Floats) -> Floats:
    """One homography, or a stack of them, applied to each pose."""
    maps = homographies[..., None, :, :]
    mapped = maps[..., :2] @ poses
    mapped[..., 2] += maps[..., 2]
    depths = np.maximum(mapped[..., 2:, 2:], _NEAREST_HORIZON / 10)
    flat = mapped[..., :2, :] / depths
    flat[..., :2] -= flat[..., 2:] * mapped[..., 2:, :2] / depths
    return flat


def _strain(flat: Floats) -> Floats:
    """The logarithm of each pose's size, and the two ways in which it is not square."""
    a, b, c, d = flat[..., 0, 0], flat[..., 0, 1], flat[..., 1, 0], flat[..., 1, 1]
    across, down = a * a + b * b, c * c + d * d
    size = np.log(np.abs(a * d - b * c) + 1e-9) / 2
    return np.stack([size, (across - down) / (across + down) / 2, (a * c + b * d) / (across + down)], -1)


def _homographies(numbers: Floats) -> Floats:
    """Each from five numbers: the logarithms of two scales, a shear, and the two slopes of depth."""
    wide, tall, shear, right, down = np.moveaxis(numbers, -1, 0)
    shear, zero = np.tanh(shear) * np.exp((wide + tall) / 2), np.zeros_like(wide)
    entries = [np.exp(wide), shear, zero, shear, np.exp(tall), zero, right, down, zero + 1]
    return np.stack(entries, -1).reshape(*numbers.shape[:-1], 3, 3)


def _fitted(poses: Floats) -> Plane:
    """Robust least squares, which heeds what does not fit less and less."""
    middle, unit = poses[:, :, 2].mean(0), np.median(units(poses))
    centring = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, unit]]) / unit
    centred, numbers = _through(centring, poses), np.zeros(5)
    nudges = np.vstack([np.zeros(5), np.eye(5) * 1e-5])
    stiffness = np.diag([1e-3] * 3 + [(_NOISE / _USUAL_PERSPECTIVE) ** 2] * 2)
    for tolerance in _NOISE * np.array([12, 6, 3, 2, 1.5, 1.5, 1.5]):
        strains = _strain(_through(_homographies(numbers + nudges), centred))
        heed = np.repeat(1 / (1 + (strains[0] ** 2).sum(1) / tolerance**2) ** 2, 3)
        slopes = (strains[1:] - strains[0]).reshape(5, -1) / 1e-5
        pull = slopes @ (heed * strains[0].ravel()) + stiffness @ numbers
        numbers -= np.linalg.solve((slopes * heed) @ slopes.T + stiffness, pull).clip(-0.5, 0.5)
        # The horizon must stay clear of the marks.
        numbers[3:] /= max(1, -(centred[:, :, 2] @ numbers[3:]).min() / (1 - _NEAREST_HORIZON))
    return Plane(_homographies(numbers) @ centring)


def fit_planes(poses: Floats, standing: Floats) -> list[Plane]:
    """The planes of clear marks. `standing` tells those that seem to be on a rack or in a hand.

    The table's comes first, unless all the marks stand.
    """
    planes: list[Plane] = []
    left = np.ones(len(poses), bool)
    for group in (~standing, standing, left):
        if (group & left).sum() >= (_FEWEST_IN_A_SECOND_PLANE if planes else 1):
            planes.append(_fitted(poses[group & left]))
            left &= ~(planes[-1].holds(poses) & group)
    return planes

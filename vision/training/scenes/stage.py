"""Flat things placed in space, and a pinhole camera that paints them and records their marks.

The table is the plane z = 0, with x to the right, y towards the player and z downwards.
Lengths are in widths of a piece.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from scorer.pieces import Piece
from vision.marks.crops import Floats, Pixels
from vision.training.artwork.faces import Face, Imprint
from vision.training.artwork.paint import Rng


def turn_about(axis: int, angle: float) -> Floats:
    return cv2.Rodrigues(np.eye(3)[axis] * angle)[0]


@dataclass(frozen=True)
class Sprite:
    face: Face
    centre: Floats
    axes: Floats
    """Columns: the face's right, its down, and into it."""
    width: float = 1.0
    thickness: float = 0.0
    piece: Piece | None = None
    on_rack: bool = False
    slot: tuple[int, int] | None = None
    """Which meld the piece was laid in, and its position there."""

    @property
    def plane(self) -> Floats:
        """Maps the face's homogeneous pixels into space."""
        rows, columns = self.face.rgba.shape[:2]
        right, down = self.axes[:, :2].T * self.width / columns
        return np.stack([right, down, self.centre - right * (columns - 1) / 2 - down * (rows - 1) / 2], 1)

    @property
    def corners(self) -> Floats:
        rows, columns = self.face.rgba.shape[:2]
        return np.array([[0, 0, 1], [columns, 0, 1], [columns, rows, 1], [0, rows, 1]]) @ self.plane.T

    def moved(self, turn: Floats, shift: Floats | tuple[float, float, float]) -> "Sprite":
        return replace(self, centre=turn @ self.centre + shift, axes=turn @ self.axes)


def lying(face: Face, x: float, y: float, angle: float = 0, width: float = 1, thickness: float = 0) -> Sprite:
    return Sprite(face, np.array([x, y, -thickness]), turn_about(2, angle), width, thickness)


TABLE = np.diag([1.0, 1.0, 0.0])
"""The table's plane, for `Camera.homography`."""


def looking(tilt: float, yaw: float, roll: float) -> Floats:
    """A camera's turn, `tilt` radians off the vertical."""
    return turn_about(2, roll) @ turn_about(0, -tilt) @ turn_about(2, yaw)


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int]
    turn: Floats
    distance: float
    zoom: float
    """Pixels that a length of 1 covers at the table's origin."""
    shift: tuple[float, float] = (0.0, 0.0)

    @property
    def matrix(self) -> Floats:
        focal = self.zoom * self.distance
        x, y = self.size[0] / 2 + self.shift[0], self.size[1] / 2 + self.shift[1]
        lens = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]])
        return lens @ np.column_stack([self.turn, (0, 0, self.distance)])

    def project(self, points: Floats) -> tuple[Floats, Floats]:
        """Pixels and depths."""
        matrix = self.matrix
        seen = points @ matrix[:, :3].T + matrix[:, 3]
        return seen[:, :2] / seen[:, 2:], seen[:, 2]

    def homography(self, plane: Floats) -> Floats:
        return self.matrix @ np.vstack([plane, (0, 0, 1)])

    def on_table(self, step: int) -> Floats:
        """For every `step`th pixel, the table's x and y, each over its depth, and 1 over the depth."""
        x, y = np.meshgrid(*(np.arange(step / 2, side, step) for side in self.size))
        return np.stack([x, y, np.ones_like(x)], -1) @ np.linalg.inv(self.homography(TABLE)).T

    def far_first(self, sprites: list[Sprite]) -> list[Sprite]:
        """Tiles on the table, ordered so that a near one hides the side of a far one."""
        eye = -self.turn[2] * self.distance
        return sorted(sprites, key=lambda sprite: -float(np.linalg.norm(sprite.centre - eye)))

    def framing(self, sprites: list[Sprite], margin: float) -> "Camera":
        """Zoomed and shifted so that all the sprites show."""
        pixels, _ = replace(self, shift=(0, 0)).project(np.vstack([sprite.corners for sprite in sprites]))
        low, high = pixels.min(0) - np.array(self.size) / 2, pixels.max(0) - np.array(self.size) / 2
        gain = float((np.array(self.size) * (1 - 2 * margin) / (high - low)).min())
        x, y = -(low + high) / 2 * gain
        return replace(self, zoom=self.zoom * gain, shift=(x, y))


@dataclass(frozen=True)
class Mark:
    """An imprint as the camera saw it."""

    sprite: Sprite
    pose: Floats
    body: Floats
    """The piece's centre in the mark's frame."""
    visible: float


def through(homography: Floats, points: Floats) -> Floats:
    seen = points @ homography[:, :2].T + homography[:, 2]
    return seen[:, :2] / seen[:, 2:]


class Stage:
    """Paints sprites over a background, the later over the earlier."""

    def __init__(self, rng: Rng, camera: Camera, background: Pixels) -> None:
        self.image = np.ascontiguousarray(background)
        self._camera = camera
        self._owner = np.full(background.shape[:2], -1, np.int16)
        self._painted: list[tuple[Sprite, Floats]] = []
        self._rng = rng
        self._shadow_reach, self._shadow_depth = rng.normal(0, 0.5, 2), rng.uniform(0.1, 0.65)
        self._side_shade = rng.uniform(0.5, 0.95)

    def paint(self, sprite: Sprite) -> None:
        top, depth = self._camera.project(sprite.corners)
        first, second = top[1] - top[0], top[3] - top[0]
        if depth.min() < 0.15 * self._camera.distance or first[0] * second[1] <= first[1] * second[0]:
            return
        scale = max(np.hypot(*first), 1) / sprite.width
        foot = sprite.moved(np.eye(3), sprite.axes[:, 2] * sprite.thickness)
        bottom, _ = self._camera.project(foot.corners)
        soft = max(1, round(scale * (0.008 + sprite.thickness * 0.3)))
        drop = self._shadow_reach * scale * (0.015 + sprite.thickness)
        reach = np.vstack([top, bottom, bottom + drop])
        left, upper = np.maximum(reach.min(0) - soft - 2, 0).astype(int)
        right, lower = np.minimum(reach.max(0) + soft + 2, self._camera.size).astype(int)
        if left >= right or upper >= lower:
            return
        size = (int(right - left), int(lower - upper))
        homography = self._camera.homography(sprite.plane)
        face = self._warp(sprite, homography, scale * sprite.width, (left, upper), size)
        alpha = np.ascontiguousarray(face[..., 3])
        solid = self._extrude(alpha, (bottom - top).mean(0)) if sprite.thickness else alpha
        shadow = cv2.blur(_shifted(solid, drop), (2 * soft + 1, 2 * soft + 1))
        region = self.image[upper:lower, left:right]
        lit = cv2.cvtColor(255 - cv2.convertScaleAbs(shadow, alpha=self._shadow_depth), cv2.COLOR_GRAY2RGB)
        under = cv2.multiply(region, lit, scale=1 / 255)
        if sprite.thickness:
            edge = sprite.face.rgba[len(sprite.face.rgba) * 2 // 3, 5, :3] * self._side_shade
            under = _blend(under, np.full_like(under, edge), solid)
        colours = cv2.convertScaleAbs(
            cv2.cvtColor(face, cv2.COLOR_RGBA2RGB), alpha=self._rng.uniform(0.94, 1)
        )
        region[:] = _blend(under, colours, alpha)
        self._owner[upper:lower, left:right][solid > 127] = len(self._painted)
        self._painted.append((sprite, homography))

    @staticmethod
    def _warp(
        sprite: Sprite, homography: Floats, width: float, corner: tuple[int, int], size: tuple[int, int]
    ) -> Pixels:
        face = sprite.face.rgba
        warp = np.array([[1, 0, -corner[0]], [0, 1, -corner[1]], [0, 0, 1]]) @ homography
        while face.shape[1] > 1.6 * width and min(face.shape[:2]) > 8:
            face = cv2.resize(face, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            warp = warp @ np.array([[2, 0, 0.5], [0, 2, 0.5], [0, 0, 1]])
        rim = (*map(int, face[len(face) // 2, 1, :3]), 0)
        return cv2.warpPerspective(face, warp, size, borderValue=rim)

    @staticmethod
    def _extrude(alpha: Pixels, depth: Floats) -> Pixels:
        return np.maximum.reduce([alpha, _shifted(alpha, depth / 2), _shifted(alpha, depth)])

    def _shown(self, index: int, pixels: Floats) -> Floats:
        x, y = np.round(pixels).astype(int).T
        inside = (x >= 0) & (y >= 0) & (x < self._camera.size[0]) & (y < self._camera.size[1])
        return inside & (self._owner[y * inside, x * inside] == index)

    def _mark(self, index: int, imprint: Imprint) -> Mark:
        sprite, homography = self._painted[index]
        centre = np.array([imprint.x, imprint.y])
        unit = -imprint.unit if imprint.inverted else imprint.unit
        origin, right, down = through(homography, centre + np.array([[0, 0], [1, 0], [0, 1]]))
        pose = np.stack([(right - origin) * unit, (down - origin) * unit, origin], 1)
        ink = through(homography, centre + _INK_GRID * (imprint.half_width, imprint.half_height))
        body = (np.array(sprite.face.rgba.shape[1::-1]) / 2 - centre) / unit
        return Mark(sprite, pose, body, float(self._shown(index, ink).mean()))

    def marks(self) -> list[Mark]:
        return [
            self._mark(index, imprint)
            for index, (sprite, _) in enumerate(self._painted)
            for imprint in sprite.face.imprints
        ]

    def decoys(self) -> Floats:
        found = [np.empty((0, 2))]
        for index, (sprite, homography) in enumerate(self._painted):
            pixels = through(homography, np.array(sprite.face.decoys).reshape(-1, 2))
            found.append(pixels[self._shown(index, pixels)])
        return np.vstack(found)


_INK_GRID = np.mgrid[-0.85:0.85:6j, -0.85:0.85:6j].reshape(2, -1).T


def _shifted(mask: Pixels, by: Floats) -> Pixels:
    return cv2.warpAffine(mask, np.array([[1, 0, by[0]], [0, 1, by[1]]]), mask.shape[::-1])


def _blend(under: Pixels, over: Pixels, alpha: Pixels) -> Pixels:
    cover = cv2.cvtColor(alpha, cv2.COLOR_GRAY2RGB)
    return cv2.add(cv2.multiply(under, 255 - cover, scale=1 / 255), cv2.multiply(over, cover, scale=1 / 255))

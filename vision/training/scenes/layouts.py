"""How players lay pieces: rows, columns, fans, heaps, racks and hands. Each is built round the origin."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from scorer.pieces import Piece
from vision.boxes import FRENCH, SPANISH, TILES, Box
from vision.marks.crops import Floats
from vision.training.artwork.faces import Design, Face
from vision.training.artwork.french.design import french_design
from vision.training.artwork.outside import Art
from vision.training.artwork.paint import Rng, pick, smooth_noise
from vision.training.artwork.spanish.design import spanish_design
from vision.training.artwork.tiles.design import TileDesign
from vision.training.scenes import scenery
from vision.training.scenes.stage import Sprite, lying, turn_about

Pieces = Sequence[Piece | None]
"""None lies face down."""


def _bent(rng: Rng, face: Face) -> Face:
    """Bowed along its width, as held cards are, and shaded to match."""
    height, width = face.rgba.shape[:2]
    sag = rng.uniform(-0.07, 0.07) * width
    drop = (sag * (np.linspace(-1, 1, width) ** 2 - (sag < 0))).astype(np.float32)
    squeeze = 1 - abs(sag) / height
    across, down = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    rgba = cv2.remap(face.rgba, across, (down - drop) / np.float32(squeeze), cv2.INTER_LINEAR)
    shade = np.clip(0.92 + smooth_noise(rng, (width, height), 2) * 0.06, 0, 1)
    rgba[..., :3] = rgba[..., :3] * shade[..., None]

    def lowered(x: float, y: float) -> float:
        return y * squeeze + float(drop[int(np.clip(x, 0, width - 1))])

    imprints = tuple(replace(imprint, y=lowered(imprint.x, imprint.y)) for imprint in face.imprints)
    return Face(rgba, imprints, tuple((x, lowered(x, y)) for x, y in face.decoys))


class Dealer:
    """Lays the pieces of one design. `mess` runs from 0, ruler-straight, to 1, careless."""

    def __init__(
        self, rng: Rng, design: Design, ten: Piece, cards: bool, mess: float, shown: float = 0
    ) -> None:
        """`ten` has the widest index. Of an overlapped card, the index or `shown` of the width shows."""
        self.rng, self._design, self.cards, self._mess = rng, design, cards, mess
        self.thickness = 0.0 if cards else rng.uniform(0.1, 0.32)
        self._back = design.back()
        if cards and mess > 0.7 and rng.random() < 0.6:
            self._back = scenery.motif_back(rng, self._back)
        rows, columns = self._back.rgba.shape[:2]
        self.height = rows / columns
        index = min(design.face(ten).imprints, key=lambda i: i.x + i.y)
        self.unit = index.unit / columns
        # Careless players leave room for one digit, and half cover a ten.
        tightness = rng.uniform(0.62, 1) if mess > 0.7 else 1
        self._step = max((index.x + index.half_width) / columns * tightness + 0.02, shown)
        self._drop = max((index.y + index.half_height) / columns + 0.03, shown)

    def put(self, piece: Piece | None, x: float, y: float, angle: float = 0) -> Sprite:
        face = self._design.face(piece) if piece else self._back
        if self.cards and self.rng.random() < 0.08 * self._mess:
            face = _bent(self.rng, face)
        return replace(lying(face, x, y, angle, 1, self.thickness), piece=piece)

    def _upside_down(self, chance: float) -> float:
        return np.pi * (self.rng.random() < chance)

    def side_by_side(self, pieces: Pieces) -> list[Sprite]:
        rng, mess = self.rng, self._mess
        slack = pick(rng, (0.01, 0.03, 0.1)) * mess
        xs = np.cumsum(1.005 + 0.04 * self.cards + np.abs(rng.normal(0, slack, len(pieces))))
        inverted = 0.5 if self.cards else pick(rng, (0, 0, 0.3)) * mess
        stagger = pick(rng, (0.02, 0.05, 0.12)) * mess
        return [
            self.put(
                piece, x, rng.normal(0, stagger), rng.normal(0, slack * 0.7) + self._upside_down(inverted)
            )
            for piece, x in zip(pieces, xs - xs.mean(), strict=True)
        ]

    def block(self, rows: Sequence[Pieces]) -> list[Sprite]:
        """Rows pushed together on the table, which must not pass for a rack."""
        pitch = self.height + self.rng.uniform(0.02, 0.3)
        return [
            sprite.moved(np.eye(3), (0, (number - len(rows) / 2 + 0.5) * pitch, 0))
            for number, row in enumerate(rows)
            for sprite in self.side_by_side(row)
        ]

    def overlapped(self, pieces: Pieces, column: bool = False) -> list[Sprite]:
        rng, mess = self.rng, self._mess
        step = (self._drop if column else self._step) + rng.uniform(0.03, 0.3)
        along = np.cumsum(step + rng.normal(0, 0.02 * mess, len(pieces)))
        along -= along.mean()
        wobble = (pick(rng, (0.025, 0.1)) if mess > 0.7 else 0.025) * mess
        aside = along * rng.normal(0, 0.1 * mess) + rng.normal(0, wobble, len(pieces))
        xs, ys = (aside, along) if column else (along, aside)
        return [
            self.put(piece, x, y, rng.normal(0, wobble) + self._upside_down(0.5))
            for piece, x, y in zip(pieces, xs, ys, strict=True)
        ]

    def fan(self, pieces: Pieces) -> list[Sprite]:
        rng = self.rng
        pivot = np.array([rng.uniform(-0.35, 0), self.height * rng.uniform(0.3, 0.9)])
        step = (self._step + 0.02 + 0.18 * rng.random() ** 2) / (pivot[1] + self.height * 0.36)
        step = min(step, 3.2 / len(pieces))
        angles = np.cumsum(step * (1 + rng.normal(0, 0.08 * self._mess, len(pieces))))
        sprites = []
        for piece, angle in zip(pieces, angles - angles.mean(), strict=True):
            x, y = pivot - turn_about(2, angle)[:2, :2] @ pivot + rng.normal(0, 0.01 * self._mess, 2)
            sprites.append(self.put(piece, x, y, angle + self._upside_down(0.5)))
        return sprites

    def meld(self, pieces: Pieces) -> list[Sprite]:
        draw = self.rng.random() if self.cards else 0
        if draw < 0.15:
            return self.side_by_side(pieces)
        return self.fan(pieces) if draw > 0.72 else self.overlapped(pieces, column=draw > 0.55)

    def heap(self, pieces: Pieces, radius: float) -> list[Sprite]:
        """At any angle; tiles touch but seldom overlap, while cards may."""
        rng, sprites = self.rng, []
        taken: list[cv2.typing.RotatedRect] = []
        room = rng.uniform(0.5, 1) if self.cards else pick(rng, (1.0, 1.0, 1.0, 0.8))
        for piece in pieces:
            for _ in range(12):
                x, y, angle = *rng.uniform(-radius, radius, 2), rng.uniform(0, 2 * np.pi)
                spot = ((x, y), (room, self.height * room), np.degrees(angle))
                if _is_free(spot, taken):
                    taken.append(spot)
                    sprites.append(self.put(piece, x, y, angle))
                    break
        return sprites

    def along_a_tier(self, count: int, gaps: float) -> Floats:
        """Where each tile on a rack ends. `gaps` is the chance of a space before a tile."""
        return np.cumsum(1.01 + (self.rng.random(count) < gaps) * self.rng.uniform(0.1, 1.6, count))

    def rack(self, tiers: Sequence[Pieces], gaps: float) -> list[Sprite]:
        """A leaning board with ledges. The first tier is the highest."""
        rng = self.rng
        places = [self.along_a_tier(len(tier), gaps) for tier in tiers]
        length = max(max(xs.max(initial=0) for xs in places) + rng.uniform(0.3, 2), rng.uniform(7, 12))
        material, lip = scenery.rack_material(rng), rng.uniform(0.1, 0.6)
        pitch = self.height * (rng.uniform(0.98, 1.2) if rng.random() < 0.65 else rng.uniform(0.72, 1))
        peeking, sprites = rng.uniform(-0.25, 0.35), []
        for tier, (pieces, xs) in enumerate(zip(tiers, places, strict=True)):
            y = (tier - len(tiers) + 0.5) * pitch
            start = rng.uniform(0, length - xs.max(initial=0)) - length / 2 - 0.5
            back = scenery.board(material, length, self.height, rng.uniform(0.8, 1.2))
            laid = [lying(back, 0, y + peeking, width=length)]
            for piece, x in zip(pieces, xs + start, strict=True):
                laid.append(
                    self.put(piece, x, y, rng.normal(0, 0.006) + self._upside_down(0.03 * self._mess))
                )
            ledge = scenery.board(material, length, lip, rng.uniform(0.7, 1.5))
            foot = y + self.height / 2 + lip / 2 - rng.uniform(0, 0.12)
            laid.append(lying(ledge, 0, foot, width=length, thickness=self.thickness + 0.03))
            sprites += [sprite.moved(np.eye(3), (0, 0, -0.25 * tier)) for sprite in laid]
        lean = turn_about(0, rng.uniform(0.5, 1.1))
        return [replace(sprite.moved(lean, (0, 1, -0.2)), on_rack=True) for sprite in sprites]

    def hand(self, pieces: Pieces) -> list[Sprite]:
        """A fan, with a palm and fingers behind it and a thumb on it."""
        rng, low = self.rng, self.height / 2
        skin, side = scenery.skin_tone(rng), pick(rng, (-1, 1))
        lean = side * rng.uniform(0.2, 1.1)
        wrist = np.array([-np.sin(lean), np.cos(lean)])
        grip = np.array([rng.normal(0, 0.12), low - rng.uniform(0, 0.2)])

        def towards_wrist(distance: float, face: Face, width: float) -> Sprite:
            x, y = grip + wrist * distance
            return lying(face, x, y, lean, width)

        parts = [
            towards_wrist(2.2, scenery.limb(rng, skin, 3), rng.uniform(0.8, 1.05)),
            towards_wrist(0.65, scenery.limb(rng, skin, 1.3), rng.uniform(1.1, 1.45)),
        ]
        for finger in range(rng.integers(1, 5)):
            x, y = grip[0] + side * rng.uniform(0.1, 0.5), grip[1] + finger * 0.26 - 0.2
            parts.append(lying(scenery.limb(rng, skin, 3.6), x, y, side * rng.uniform(1.1, 1.7), 0.28))
        thumb = towards_wrist(0.1, scenery.limb(rng, skin, 3.3, nail=True), rng.uniform(0.28, 0.38))
        return [replace(sprite, on_rack=True) for sprite in [*parts, *self.fan(pieces), thumb]]


def new_dealer(
    rng: Rng,
    art: Art,
    box: Box,
    suits: str,
    mess: float,
    shown: float,
    tile_width: int,
    unusual: bool = False,
) -> Dealer:
    """The dealer of a new maker's design. `unusual` widens the designs beyond the commonest."""
    design: Design
    if box is FRENCH:
        design = french_design(rng, art)
    elif box is SPANISH:
        design = spanish_design(rng, art, unusual)
    else:
        design = TileDesign(rng, art, suits, tile_width, unusual)
    return Dealer(rng, design, Piece(suits[0], 10), box is not TILES, mess, shown)


def _is_free(spot: cv2.typing.RotatedRect, taken: list[cv2.typing.RotatedRect]) -> bool:
    return not any(cv2.rotatedRectangleIntersection(spot, other)[0] for other in taken)


def spread(rng: Rng, melds: list[list[Sprite]], gap: float, disorder: float) -> list[list[Sprite]]:
    """The melds placed round the origin, at least `gap` apart, turned by about `disorder` radians."""
    taken: list[cv2.typing.RotatedRect] = []
    placed, radius = [], 0.5
    for meld in melds:
        corners: Floats = np.vstack([sprite.corners[:, :2] for sprite in meld])
        middle, (width, height) = (corners.max(0) + corners.min(0)) / 2, np.ptp(corners, axis=0) + gap
        while True:
            x, y, angle = *rng.uniform(-radius, radius, 2) * (1.15, 0.87), rng.normal(0, disorder)
            spot = ((x, y), (width, height), np.degrees(angle))
            if _is_free(spot, taken):
                break
            radius += 0.02
        taken.append(spot)
        radius *= 0.92
        turn = turn_about(2, angle)
        placed.append([sprite.moved(turn, (x, y, 0) - turn @ (*middle, 0)) for sprite in meld])
    return placed

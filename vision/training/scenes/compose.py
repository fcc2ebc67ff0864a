"""Seeded scenes: harsh close cuts to train on, and whole photos of given melds to test and show."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.pieces import JOKER, Piece
from vision.boxes import FRENCH, SPANISH, TILES, Box
from vision.marks.crops import Floats, Pixels, units
from vision.training.artwork.faces import Design
from vision.training.artwork.french.design import french_design
from vision.training.artwork.outside import Art
from vision.training.artwork.paint import Rng, log_uniform, pick
from vision.training.artwork.spanish.design import spanish_design
from vision.training.artwork.tiles.design import TileDesign
from vision.training.scenes import scenery
from vision.training.scenes.exposure import expose
from vision.training.scenes.layouts import Dealer, Pieces, spread
from vision.training.scenes.stage import Camera, Mark, Sprite, Stage, lying, turn_about

TRAINING_SIDE = 512
_TILE_PALETTES = ("kbro",) * 7 + ("bgry",) * 2 + ("kbrog",)
_UNIT_PIXELS = {"tiles": (21, 70), "french": (19, 48), "spanish": (16, 31)}


@dataclass(frozen=True)
class Scene:
    pixels: Pixels
    suits: str
    marks: list[Mark]
    decoys: Floats


def _dealer(rng: Rng, art: Art, box: Box, suits: str, mess: float, shown: float, tile_width: int) -> Dealer:
    design: Design
    if box is FRENCH:
        design = french_design(rng, art)
    elif box is SPANISH:
        design = spanish_design(rng, art)
    else:
        design = TileDesign(rng, art, suits, tile_width)
    return Dealer(rng, design, Piece(suits[0], 10), box is not TILES, mess, shown)


def _view(tilt: float, yaw: float, roll: float) -> Floats:
    return turn_about(2, roll) @ turn_about(0, -tilt) @ turn_about(2, yaw)


def _shoot(
    rng: Rng, camera: Camera, table: Pixels, sprites: list[Sprite], suits: str, harshness: float
) -> Scene:
    stage = Stage(rng, camera, scenery.table_top(rng, table, camera))
    for sprite in sprites:
        stage.paint(sprite)
    marks = stage.marks()
    unit = np.median([float(units(mark.pose)) for mark in marks if mark.visible] or [30])
    return Scene(expose(rng, stage.image, float(unit), harshness), suits, marks, stage.decoys())


def _far_first(camera: Camera, sprites: list[Sprite]) -> list[Sprite]:
    """Tiles on the table, ordered so that a near one hides the side of a far one."""
    eye = -camera.turn[2] * camera.distance
    return sorted(sprites, key=lambda sprite: -float(np.linalg.norm(sprite.centre - eye)))


class _TrainingScene:
    """Pieces are drawn at random, so that no network learns to guess one from its neighbours."""

    def __init__(self, rng: Rng, art: Art, box: Box) -> None:
        self.rng, self.art, self.box = rng, art, box
        self.suits = pick(rng, _TILE_PALETTES) if box is TILES else "".join(box.suits)
        shown = rng.uniform(0.1, 0.5) if box is SPANISH else 0
        self.dealer = _dealer(rng, art, box, self.suits, rng.uniform(0.3, 1.3), shown, 72)
        low, high = _UNIT_PIXELS[box.name]
        self.zoom = log_uniform(rng, low, high if rng.random() < 0.9 else high * 1.8) / self.dealer.unit
        self.radius = TRAINING_SIDE / 2 / self.zoom

    def pieces(self, low: int, high: int, face_down: float = 0.06) -> Pieces:
        rng = self.rng
        ranks = [0, 0, 6, 9, *range(1, self.box.top_rank + 1)]
        drawn = [pick(rng, ranks) for _ in range(rng.integers(low, high + 1))]
        faces = [Piece(pick(rng, self.suits), rank) if rank else JOKER for rank in drawn]
        return [None if rng.random() < face_down else piece for piece in faces]

    def table(self, share: float) -> list[Sprite]:
        rng, dealer = self.rng, self.dealer
        count = int(
            np.clip(
                self.radius**2 * (1.3 if self.box is TILES else 3) * share, 6, 40 if self.box is TILES else 22
            )
        )
        if rng.random() < 0.3:
            face_down = pick(rng, (0.02, 0.02, 0.3))
            return dealer.heap(
                self.pieces(count, count, face_down), min(self.radius, count**0.5 * rng.uniform(0.7, 1.1))
            )
        if rng.random() < 0.12:
            length = int(rng.integers(3, 9))
            return dealer.block([self.pieces(length, length) for _ in range(np.clip(count // length, 2, 5))])
        melds = [dealer.meld(self.pieces(2, 8)) for _ in range(max(2, count // 5))]
        placed = spread(rng, melds, rng.uniform(0, 0.5), pick(rng, (0.01, 0.1, 0.3, 2)))
        return [sprite for meld in placed for sprite in meld]

    def clutter(self) -> list[Sprite]:
        rng, reach = self.rng, self.radius
        return [
            lying(
                scenery.clutter(rng, self.art),
                rng.uniform(-reach, reach),
                rng.uniform(-reach, reach),
                angle=rng.uniform(0, 2 * np.pi),
                width=reach * rng.uniform(0.4, 1.5),
            )
            for _ in range(pick(rng, (0, 0, 1, 1, 2)))
        ]

    def render(self) -> Scene:
        rng, dealer = self.rng, self.dealer
        held = rng.random() < 0.3
        roll = rng.uniform(0, 2 * np.pi) if rng.random() < 0.6 else rng.normal(0, 0.1)
        tilt = min(abs(rng.normal(0, 0.5)), 1.12)
        yaw = rng.uniform(0, 2 * np.pi)
        if held:
            tilt, yaw = rng.uniform(0.15, 1.05), float(np.clip(rng.normal(0, 0.45), -1, 1))
        distance = max(self.radius * rng.uniform(2, 6), 5 if self.box is TILES else 3)
        camera = Camera((TRAINING_SIDE, TRAINING_SIDE), _view(tilt, yaw, roll), distance, self.zoom)
        laid = self.table(0.5 if held else 1) if not held or rng.random() < 0.5 else []
        if self.box is TILES:
            laid = _far_first(camera, laid)
        if held and self.box is TILES:
            tiers = [self.pieces(2, 12) for _ in range(pick(rng, (1, 2, 2, 2, 3, 3)))]
            laid += dealer.rack(tiers, pick(rng, (0, 0.1, 0.4)))
        elif held:
            laid = [sprite.moved(np.eye(3), (0, -1, 0)) for sprite in laid]
            lift = rng.uniform(0.1, 0.45)
            camera = replace(camera, zoom=self.zoom * (1 - lift))
            facing = (
                turn_about(2, -yaw)
                @ turn_about(0, tilt + rng.normal(0, 0.25))
                @ turn_about(1, rng.normal(0, 0.25))
            )
            towards = -camera.turn[2] * distance * lift
            hand = dealer.hand(self.pieces(1, pick(rng, (4, 12, 12)), 0))
            laid += [sprite.moved(facing, towards) for sprite in hand]
        elif rng.random() < 0.12:
            finger = scenery.limb(rng, scenery.skin_tone(rng), 4, nail=True)
            x, y = rng.uniform(-1, 1, 2) * self.radius
            laid.append(lying(finger, x, y, rng.uniform(0, 7), 0.7 if self.box is TILES else 0.3))
        behind = scenery.room if rng.random() < (0.5 if held else 0.2) else scenery.surface
        return _shoot(rng, camera, behind(rng, self.art), self.clutter() + laid, self.suits, 1)


def training_scene(seed: Sequence[int], art: Art, box: Box) -> Scene:
    return _TrainingScene(np.random.default_rng(seed), art, box).render()


def photograph(
    seed: int,
    art: Art,
    box: Box,
    suits: str,
    melds: Sequence[Pieces] = (),
    rack: Sequence[Piece] = (),
    size: tuple[int, int] = (2000, 1500),
    harshness: float = 0.6,
) -> Scene:
    """A whole photo, as a player would take it, of melds on the table and of a rack or hand."""
    rng = np.random.default_rng(seed)
    dealer = _dealer(rng, art, box, suits, harshness, 0.42 if box is SPANISH else 0, 144)
    placed = spread(
        rng,
        [dealer.meld(meld) for meld in melds],
        0.9 if box is TILES else 0.5,
        pick(rng, (0.05, 0.2, 2 * harshness)),
    )
    laid = [sprite for meld in placed for sprite in meld]
    reach = max((float(np.abs(sprite.centre).max()) for sprite in laid), default=0)
    tilt = rng.uniform(0.4, 0.8) if rack else rng.uniform(0, 0.9) * harshness
    distance = max(reach * 3.2, 14 if box is TILES else 6)
    camera = Camera(size, _view(tilt, rng.normal(0, 0.15), rng.normal(0, 0.05)), distance, 100)
    if box is TILES:
        laid = _far_first(camera, laid)
    if rack and box is TILES:
        tiers = [rack[: len(rack) // 2], rack[len(rack) // 2 :]] if len(rack) > 6 else [rack]
        laid += [sprite.moved(np.eye(3), (0, reach + 3, 0)) for sprite in dealer.rack(tiers, 0.1)]
    elif rack:
        laid += [
            sprite.moved(turn_about(0, tilt), (0, reach + 2, -distance * 0.3)) for sprite in dealer.hand(rack)
        ]
    camera = camera.framing(
        [sprite for sprite in laid if sprite.piece], rng.uniform(0.06, 0.12) + 0.08 * bool(rack)
    )
    table = scenery.surface(rng, art) if art.folders else scenery.wood(rng)
    return _shoot(rng, camera, table, laid, suits, harshness)

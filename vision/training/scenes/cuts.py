"""Harsh close cuts of a table, to train on: some staged, and most as games in progress are."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from scorer.pieces import JOKER, Piece
from vision.boxes import SPANISH, TILES, Box
from vision.marks.crops import OUTSIDE, Floats
from vision.training.artwork.faces import Face
from vision.training.artwork.outside import Art
from vision.training.artwork.paint import Rng, log_uniform, pick
from vision.training.scenes import habits, scenery
from vision.training.scenes.compose import Scene, shoot
from vision.training.scenes.games import Viewpoint, in_painting_order
from vision.training.scenes.layouts import Pieces, new_dealer, spread
from vision.training.scenes.lighting import Lighting
from vision.training.scenes.lookalikes import lookalike
from vision.training.scenes.seats import sit_down
from vision.training.scenes.stage import (
    TABLE,
    Camera,
    Mark,
    Sprite,
    Stage,
    looking,
    lying,
    through,
    turn_about,
)

TRAINING_SIDE = 512
ILLEGIBLE = 0.45
"""Stands for the share that shows of a mark too small or soft to read: it is neither taught nor denied."""
_SEATED_SHARE, _STAGED_SHARE, _PACKED_SHARE = 0.5, 0.3, 0.65
_TILE_PALETTES = ("kbro",) * 7 + ("bgry",) * 2 + ("kbrog",)
_UNIT_PIXELS = {"tiles": (21, 70), "french": (19, 48), "spanish": (16, 31)}


class _StagedCut:
    """Pieces are drawn at random, so that no network learns to guess one from its neighbours."""

    def __init__(self, rng: Rng, art: Art, box: Box, unusual: bool = False) -> None:
        self.rng, self.art, self.box = rng, art, box
        self.suits = pick(rng, _TILE_PALETTES) if box is TILES else "".join(box.suits)
        shown = rng.uniform(0.1, 0.5) if box is SPANISH else 0
        self.dealer = new_dealer(rng, art, box, self.suits, rng.uniform(0.3, 1.3), shown, 72, unusual)
        low, high = _UNIT_PIXELS[box.name]
        self.zoom = log_uniform(rng, low, high if rng.random() < 0.9 else high * 1.8) / self.dealer.unit
        self.radius = TRAINING_SIDE / 2 / self.zoom

    def _ranks(self) -> list[int]:
        return [0, 0, 6, 9, *range(1, self.box.top_rank + 1)]

    def pieces(self, low: int, high: int, face_down: float = 0.06) -> Pieces:
        rng = self.rng
        ranks = self._ranks()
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
        camera = Camera((TRAINING_SIDE, TRAINING_SIDE), looking(tilt, yaw, roll), distance, self.zoom)
        laid = self.table(0.5 if held else 1) if not held or rng.random() < 0.5 else []
        if self.box is TILES:
            laid = camera.far_first(laid)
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
        return shoot(rng, camera, behind(rng, self.art), self.clutter() + laid, self.suits, 1)


class _GameCut(_StagedCut):
    """From a chair, under lamps, among other things, and at times flattened as the reader flattens it."""

    def _ranks(self) -> list[int]:
        """The suit of a Spanish figure is the hardest thing to learn."""
        return super()._ranks() + [10, 11, 12] * 2 * (self.box is SPANISH)

    def _groups(self, share: float) -> list[list[Sprite]]:
        rng, dealer = self.rng, self.dealer
        count = int(np.clip(self.radius**2 * share * (0.8 if dealer.cards else 0.3), 3, 9))
        melds = [habits.crooked_meld(dealer, self.pieces(3, 7, 0.02), 1) for _ in range(count)]
        groups = habits.crowded(rng, melds, 1, dealer.cards)
        if rng.random() < 0.2:
            groups.insert(rng.integers(len(groups)), habits.pool(dealer, int(rng.integers(4, 12))))
        if rng.random() < (0.1 if dealer.cards else 0.3):
            groups.insert(0, lookalike(rng, self.art, dealer.thickness))
        return spread(rng, groups, rng.uniform(0, 0.4), pick(rng, (0.05, 0.3, 2)))

    def _rack(self) -> list[Sprite]:
        """With the tiles that no longer fit on it."""
        rng, dealer = self.rng, self.dealer
        tiers = [self.pieces(3, 12, 0.02) for _ in range(pick(rng, (1, 2, 2, 2, 3)))]
        spilled = habits.crooked_meld(dealer, self.pieces(2, 8, 0.02), 1) if rng.random() < 0.6 else []
        return habits.placed(spilled, rng.normal(0, 2), rng.uniform(2.5, 3.6)) + dealer.rack(tiers, 0.1)

    def _onlookers(self) -> list[Sprite]:
        rng, reach, cards = self.rng, self.radius, self.dealer.cards
        sprites = []
        if rng.random() < 0.15:
            x, y = rng.uniform(-1, 1, 2) * reach
            sprites += habits.placed(habits.resting_hand(rng, 0.3 if cards else 0.7), x, y, np.arctan2(-x, y))
        if rng.random() < 0.15 and not cards:
            sprites += habits.placed(habits.rack_from_behind(rng), rng.normal(0, 3), -reach * 1.2)
        return sprites

    def _shoot(self, camera: Camera, laid: list[Sprite], defocus: float = 0.055) -> Scene:
        rng, dealer = self.rng, self.dealer
        behind = scenery.room if rng.random() < 0.15 else scenery.surface
        top = cv2.convertScaleAbs(
            behind(rng, self.art), alpha=rng.uniform(0.05, 0.4) if rng.random() < 0.15 else 1
        )
        stage = Stage(rng, camera, scenery.table_top(rng, top, camera))
        for sprite in self.clutter()[:1] + in_painting_order(camera, laid, dealer.cards):
            stage.paint(sprite)
        lens = Viewpoint(defocus=defocus * rng.random() ** 1.3, focus=rng.uniform(0.7, 1.05))
        blur = lens.blur(camera, dealer.unit)
        marks = [_if_legible(mark, blur) for mark in stage.marks()]
        return Scene(Lighting.draw(rng).develop(rng, stage.image, blur), self.suits, marks, stage.decoys())

    def render(self) -> Scene:
        rng, dealer = self.rng, self.dealer
        racked = not dealer.cards and rng.random() < 0.25
        steepest = 1.0 if dealer.cards else 1.13
        tilt = (
            rng.uniform(0.65, steepest) if rng.random() < 0.65 - 0.3 * dealer.cards else rng.uniform(0, 0.65)
        )
        yaw = rng.normal(0, 0.35) if racked else rng.uniform(0, 2 * np.pi)
        roll = rng.normal(0, 0.1) + rng.integers(4) * np.pi / 2
        distance = max(self.radius * rng.uniform(3, 7), 4 if dealer.cards else 10)
        zoom = self.zoom / np.cos(tilt) ** 0.3
        camera = Camera((TRAINING_SIDE, TRAINING_SIDE), looking(tilt, yaw, roll), distance, zoom)
        laid = [sprite for group in self._groups(0.5 if racked else 1) for sprite in group]
        if racked:
            laid = habits.placed(laid, 0, -4.5)
        laid += self._onlookers() + (self._rack() if racked else [])
        scene = self._shoot(camera, laid)
        if racked or tilt < 0.6 or rng.random() < 0.55:
            return scene
        above = replace(camera, turn=looking(0, yaw, roll), zoom=zoom * rng.uniform(0.9, 1.15))
        return _warped(scene, above.homography(TABLE) @ np.linalg.inv(camera.homography(TABLE)))


class _SeatedCut(_GameCut):
    """What lies nearest a seated player: a rack or hand with melds behind it, or only melds, or a pile."""

    def _near_table(self) -> list[Sprite]:
        """Mostly facing the player, as a rack does, so that the way up tells no network which is which."""
        rng, dealer = self.rng, self.dealer
        if not dealer.cards and rng.random() < 0.1:
            return habits.pile(dealer, self.pieces(20, 40, 0.15))
        mess, count = rng.random(), rng.integers(1, 4) if dealer.cards else rng.integers(2, 7)
        melds = [
            habits.crooked_meld(dealer, self.pieces(3, pick(rng, (4, 6, 11)), 0.01), mess)
            for _ in range(count)
        ]
        groups = spread(
            rng,
            habits.crowded(rng, melds, mess, dealer.cards),
            rng.uniform(0.1, 1),
            pick(rng, (0.02, 0.1, 0.6)),
        )
        return [sprite for group in groups for sprite in group]

    def render(self) -> Scene:
        rng, dealer = self.rng, self.dealer
        held = self.pieces(2, 12 if dealer.cards else 22, 0) if rng.random() < 0.65 else []
        seat = sit_down(dealer, self._near_table(), held, lowest=14)
        pieces = [sprite for sprite in seat.held or seat.table if sprite.piece] or seat.table
        nearest = pick(rng, sorted(pieces, key=lambda sprite: -sprite.centre[1])[: None if held else 6])
        camera = seat.camera((TRAINING_SIDE, TRAINING_SIDE))
        close = rng.uniform(2, 4) if not dealer.cards and rng.random() < 0.1 else 1.15
        depth = camera.project(nearest.centre[None])[1][0]
        camera = replace(camera, zoom=self.zoom * close * depth / camera.distance)
        x, y = (
            rng.uniform((0.35, 0.5), (0.65, 0.95)) * TRAINING_SIDE
            - camera.project(nearest.centre[None])[0][0]
        )
        return self._shoot(replace(camera, shift=(x, y)), seat.table + seat.held, defocus=0.03)


class _PackedCut(_StagedCut):
    """Only the tops of Spanish cards, row under row with a strip of table between.

    A card is so large beside its index that other cuts hold few, and drawing one is slow.
    """

    def __init__(self, rng: Rng, art: Art, box: Box) -> None:
        super().__init__(rng, art, box, unusual=rng.random() < 0.6)
        self.zoom = log_uniform(rng, 17, 27) / self.dealer.unit
        self.radius = TRAINING_SIDE / 2 / self.zoom
        # As many of each suit, so that a neighbour's suit says nothing.
        ranks = [*range(1, 10), *(10, 11, 12) * 4]
        self._cards = [Piece(suit, pick(rng, ranks)) for suit in self.suits * 3]

    def _row(self) -> list[Sprite]:
        rng, dealer = self.rng, self.dealer
        apart = rng.random() < 0.25
        cards = [pick(rng, self._cards) for _ in range(round(self.radius * (2 if apart else 5)))]
        row = dealer.side_by_side(cards) if apart else dealer.overlapped(cards)
        row = habits.placed(row, 0, 0, rng.normal(0, 0.03))
        return [card for card in row if -self.radius + 0.4 < card.centre[0] < self.radius + 0.5]

    def render(self) -> Scene:
        rng, unit, reach = self.rng, self.dealer.unit, self.radius
        table = scenery.surface(rng, self.art)
        wide, deep = 2.6 * reach, self.dealer.height - 2 * unit
        cloth = cv2.resize(table, (round(80 * wide), round(80 * deep)))
        strip = Face(cv2.cvtColor(cloth, cv2.COLOR_RGB2RGBA))
        laid = []
        for top in np.arange(-reach, reach - 4 * unit, unit * rng.uniform(5.2, 6)):
            laid.append(lying(strip, 0, top + deep / 2, 0, wide))
            laid += habits.placed(self._row(), 0, top + 0.6 * unit + self.dealer.height / 2)
        turn = looking(rng.uniform(0, 0.6), rng.normal(0, 0.1), rng.integers(4) * np.pi / 2)
        camera = Camera((TRAINING_SIDE, TRAINING_SIDE), turn, reach * rng.uniform(4, 9), self.zoom)
        return shoot(rng, camera, table, laid, self.suits, rng.uniform(0.4, 1))


def _if_legible(mark: Mark, blur: Floats) -> Mark:
    column, row = np.clip(mark.pose[:, 2] / TRAINING_SIDE * len(blur), 0, len(blur) - 1).astype(int)
    narrowest = np.linalg.svd(mark.pose[:, :2], compute_uv=False)[1]
    legible = narrowest > max(8.5, 7 * blur[row, column])
    return mark if legible else replace(mark, visible=min(mark.visible, ILLEGIBLE))


def _warped(scene: Scene, warp: Floats) -> Scene:
    def inside(points: Floats) -> Floats:
        return np.all((points > 0) & (points < TRAINING_SIDE), axis=-1)

    marks = []
    for mark in scene.marks:
        at, right, down = through(warp, mark.pose[:, 2] + np.vstack([(0, 0), mark.pose[:, :2].T * 0.01]))
        pose = np.column_stack([(right - at) * 100, (down - at) * 100, at])
        shown = inside(at + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 0.2 @ pose[:, :2].T).mean()
        marks.append(replace(mark, pose=pose, visible=mark.visible * shown))
    pixels = cv2.warpPerspective(scene.pixels, warp, (TRAINING_SIDE, TRAINING_SIDE), borderValue=OUTSIDE)
    decoys = through(warp, scene.decoys)
    return Scene(pixels, scene.suits, marks, decoys[inside(decoys)])


def training_scene(seed: Sequence[int], art: Art, box: Box) -> Scene:
    rng = np.random.default_rng(seed)
    if box is SPANISH and rng.random() < _PACKED_SHARE:
        return _PackedCut(rng, art, box).render()
    if rng.random() < _SEATED_SHARE:
        return _SeatedCut(rng, art, box, unusual=True).render()
    if rng.random() < _STAGED_SHARE:
        return _StagedCut(rng, art, box).render()
    return _GameCut(rng, art, box, unusual=True).render()

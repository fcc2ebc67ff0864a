"""Whole photos of games in progress, with their truth. Layout, camera and light are each chosen apart.

`game_photo` does it all from one seed. For several photos of one table, keep a `Game`: lay its pieces,
aim its camera once, and shoot as often as the pieces move.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from scorer import Piece, RuleSet
from vision.boxes import BOXES, SPANISH
from vision.marks.crops import Floats, Pixels
from vision.training.artwork.outside import Art
from vision.training.artwork.paint import Rng, pick
from vision.training.scenes import habits, scenery
from vision.training.scenes.habits import Group, placed
from vision.training.scenes.layouts import Pieces, new_dealer, spread
from vision.training.scenes.lighting import Lighting
from vision.training.scenes.lookalikes import lookalike
from vision.training.scenes.stage import TABLE, Camera, Mark, Sprite, Stage, looking, turn_about

_COARSE = 4
_SEATS = (0.0, 0.0, 0.0, np.pi, np.pi, np.pi / 2, -np.pi / 2)


@dataclass(frozen=True)
class Viewpoint:
    elevation: float = 90.0
    """Degrees above the table. From a chair it is 25 to 55."""
    yaw: float = 0.0
    roll: float = 0.0
    """Both in degrees."""
    distance: float = 3.0
    """In multiples of how far the pieces reach from the table's middle."""
    margin: float = 0.08
    """The share of the photo that is left free on each side of the pieces."""
    defocus: float = 0.0
    """The blur of what lies a third beyond the focus, as a share of a mark's unit. 0.05 is barely legible."""
    focus: float = 0.9
    """In multiples of the distance to the table's middle."""

    @classmethod
    def draw(cls, rng: Rng) -> "Viewpoint":
        u = rng.uniform
        elevation = u(26, 55) if rng.random() < 0.65 else u(55, 88)
        defocus = 0.045 * rng.random() ** 1.5
        return cls(elevation, u(-20, 20), rng.normal(0, 3), u(2.1, 3.4), u(0.03, 0.12), defocus, u(0.8, 1))

    def blur(self, camera: Camera, unit: float) -> Floats:
        """A coarse field of the blur in pixels, for marks whose unit is this share of a piece's width."""
        nearness = camera.on_table(4 * _COARSE)[..., 2] * camera.distance * self.focus
        return 0.5 + self.defocus * unit * camera.zoom * np.minimum(np.abs(nearness - 1) * 4, 2)


@dataclass(frozen=True)
class TruePiece:
    piece: Piece
    place: Literal["table", "rack", "loose"]
    """A loose piece lies flat and belongs to no meld. A hand of cards is a rack."""
    row: int | None
    position: int | None
    """The index of its meld among those given, and its own in that meld."""
    outline: Floats
    """The corners of its face in pixels, clockwise from its top left."""
    centre: Floats
    """In space: x and y on the table, in widths of a piece."""
    marks: tuple[Mark, ...]
    """Each with its true pose and the share of it that shows; the most visible first."""

    @property
    def at(self) -> Floats:
        """Where its most visible mark is, in pixels."""
        return self.marks[0].pose[:, 2]


@dataclass(frozen=True)
class GamePhoto:
    pixels: Pixels
    pieces: list[TruePiece]
    table_to_pixels: Floats
    """The homography of the table's top. The faces of tiles lie a little above it."""
    viewpoint: Viewpoint
    lighting: Lighting


def in_painting_order(camera: Camera, sprites: Sequence[Sprite], cards: bool) -> list[Sprite]:
    """What lies flat, from the lowest and farthest, then what stands. Cards keep their order."""
    flat = [sprite for sprite in sprites if _is_flat(sprite)]
    flat = sorted(flat if cards else camera.far_first(flat), key=lambda sprite: -round(sprite.centre[2], 3))
    return flat + [sprite for sprite in sprites if not _is_flat(sprite)]


def _is_flat(sprite: Sprite) -> bool:
    return sprite.axes[2, 2] > 0.9999 and not sprite.on_rack


class Game:
    """One maker's pieces on one table in one room. The camera's chair is at the side of positive y."""

    def __init__(self, seed: int, art: Art, rules: RuleSet, mess: float | None = None) -> None:
        """`mess` runs from 0, ruler-straight and well apart, to 1, careless and crowded."""
        self._seed, self._art, box = seed, art, BOXES[rules.box]
        self._rng = rng = np.random.default_rng([seed, 0])
        drawn = rng.uniform(0.3, 1)
        self._mess = drawn if mess is None else mess
        shown = 0.42 if box is SPANISH else 0
        self.dealer = new_dealer(rng, art, box, "".join(rules.suits), 0.7 * self._mess, shown, 144, True)
        self._top = scenery.surface(rng, art) if art.folders else scenery.wood(rng)
        self._room = cv2.convertScaleAbs(scenery.room(rng, art), alpha=rng.uniform(0.25, 0.9))

    def darken_table(self, share: float) -> None:
        """It keeps this share of its brightness."""
        self._top = cv2.convertScaleAbs(self._top, alpha=share)

    def meld(self, pieces: Pieces, row: int) -> Group:
        """One meld round the origin, for `habits.placed` to put on the table."""
        laid = habits.crooked_meld(self.dealer, pieces, self._mess)
        return [replace(sprite, slot=(row, position)) for position, sprite in enumerate(laid)]

    def lay(
        self,
        melds: Sequence[Pieces] = (),
        rack: Sequence[Piece] = (),
        loose: Sequence[Piece] = (),
        props: bool = True,
    ) -> list[Sprite]:
        """`loose` pieces lie flat before the rack. `props` are the pool, other racks, hands and print."""
        rng, cards = self._rng, self.dealer.cards
        groups = habits.crowded(rng, [self.meld(m, row) for row, m in enumerate(melds)], self._mess, cards)
        seats = _SEATS if rng.random() < 0.6 * self._mess else (pick(rng, _SEATS[:4]),)
        groups = [placed(group, 0, 0, pick(rng, seats)) for group in groups]
        gap = 0.9 - rng.uniform(0.3, 0.75) * self._mess
        disorder = pick(rng, (0.05, 0.2, 0.5)) * self._mess
        groups = spread(rng, groups + (self._things() if props else []), gap, disorder)
        laid = [sprite for group in groups for sprite in group]
        corners = np.vstack([np.zeros((1, 3)), *(sprite.corners for sprite in laid)])
        low, high = corners.min(0), corners.max(0)
        near = high[1] + (1.5 if cards else 5) * bool(rack)
        own = placed(self._held(rack), rng.normal(0, 1), near, rng.normal(0, 0.08)) if rack else []
        if loose:
            tipped = self._tipped_out(loose)
            own += placed(tipped, rng.normal(0, 1), near + 2.6 - min(s.corners[:, 1].min() for s in tipped))
        return laid + (self._opponents(low, high) if props else []) + own

    def _things(self) -> list[Group]:
        rng, dealer, things = self._rng, self.dealer, []
        if rng.random() < 0.6:
            things.append(habits.pool(dealer, int(rng.integers(5, 35))))
        if rng.random() < 0.15 and not dealer.cards:
            things.append(lookalike(rng, self._art, dealer.thickness))
        return things

    def _opponents(self, low: Floats, high: Floats) -> Group:
        rng, cards, sprites = self._rng, self.dealer.cards, []
        if rng.random() < 0.6 and not cards:
            sprites += placed(habits.rack_from_behind(rng), rng.normal(0, 3), low[1] - 2, rng.normal(0, 0.2))
        if rng.random() < 0.35:
            side, hand = pick(rng, (-1, 1)), habits.resting_hand(rng, 0.3 if cards else 0.7)
            x = (high[0] if side > 0 else low[0]) + side * rng.uniform(0.6, 2)
            sprites += placed(hand, x, rng.uniform(low[1], high[1]), -side * rng.uniform(1.1, 2))
        return sprites

    def _held(self, pieces: Sequence[Piece]) -> Group:
        dealer = self.dealer
        if dealer.cards:
            lean = turn_about(0, self._rng.uniform(0.5, 0.9))
            return [sprite.moved(lean, (0, 1, -1)) for sprite in dealer.hand(pieces)]
        count = 1 + (len(pieces) > 6) + (len(pieces) > 26)
        tiers = [pieces[len(pieces) * n // count : len(pieces) * (n + 1) // count] for n in range(count)]
        return [sprite.moved(np.eye(3), (0, 0, -0.4)) for sprite in dealer.rack(tiers, 0.1)]

    def _tipped_out(self, pieces: Sequence[Piece]) -> Group:
        dealer = self.dealer
        if not dealer.cards and self._rng.random() < 0.4:
            heap = dealer.heap(pieces, len(pieces) ** 0.5 * 1.1)
            if len(heap) == len(pieces):
                return heap
        rows = [habits.crooked_meld(dealer, pieces[n : n + 9], self._mess) for n in range(0, len(pieces), 9)]
        return [sprite for n, row in enumerate(rows) for sprite in placed(row, 0, n * (dealer.height + 1.2))]

    def camera(self, viewpoint: Viewpoint, sprites: Sequence[Sprite], size: tuple[int, int]) -> Camera:
        """Aimed so that the face-up pieces among `sprites` all show, or all the sprites if there are none."""
        shown = [sprite for sprite in sprites if sprite.piece] or list(sprites)
        reach = max(float(np.abs(sprite.corners).max()) for sprite in shown)
        turn = looking(*np.radians([90 - viewpoint.elevation, viewpoint.yaw, viewpoint.roll]))
        distance = max(reach * viewpoint.distance, 6 if self.dealer.cards else 14)
        return Camera(size, turn, distance, 100).framing(shown, viewpoint.margin)

    def _background(self, rng: Rng, camera: Camera) -> Pixels:
        """The table, and the room beyond its far edge."""
        _, y, nearness = np.moveaxis(camera.on_table(_COARSE), -1, 0)
        beyond = y < -nearness * camera.distance * rng.uniform(0.65, 1.2)
        share = cv2.resize((beyond | (nearness <= 0)).astype(np.float32), camera.size)
        top = scenery.table_top(rng, self._top, camera)
        return cv2.blendLinear(top, cv2.resize(self._room, camera.size), 1 - share, share)

    def shoot(
        self,
        sprites: Sequence[Sprite],
        camera: Camera,
        viewpoint: Viewpoint,
        lighting: Lighting,
        frame: int = 0,
    ) -> GamePhoto:
        """The table and its shadows are the same in every photo. `frame` seeds the sensor's noise."""
        rng = np.random.default_rng([self._seed, 1])
        stage = Stage(rng, camera, self._background(rng, camera))
        for sprite in in_painting_order(camera, sprites, self.dealer.cards):
            stage.paint(sprite)
        blur = viewpoint.blur(camera, self.dealer.unit)
        pixels = lighting.develop(np.random.default_rng([self._seed, 2, frame]), stage.image, blur)
        marks = sorted(stage.marks(), key=lambda mark: -mark.visible)
        pieces = [
            TruePiece(
                sprite.piece,
                "rack" if sprite.on_rack else "table" if sprite.slot else "loose",
                sprite.slot[0] if sprite.slot else None,
                sprite.slot[1] if sprite.slot else None,
                camera.project(sprite.corners)[0],
                sprite.centre,
                own,
            )
            for sprite in sprites
            if sprite.piece and (own := tuple(mark for mark in marks if mark.sprite is sprite))
        ]
        return GamePhoto(pixels, pieces, camera.homography(TABLE), viewpoint, lighting)


def game_photo(
    seed: int,
    art: Art,
    rules: RuleSet,
    melds: Sequence[Pieces] = (),
    rack: Sequence[Piece] = (),
    loose: Sequence[Piece] = (),
    *,
    size: tuple[int, int] = (2000, 1500),
    viewpoint: Viewpoint | None = None,
    lighting: Lighting | None = None,
    mess: float | None = None,
    props: bool = True,
) -> GamePhoto:
    """What is not given is drawn from the seed. Giving a viewpoint or a lighting changes nothing else."""
    game = Game(seed, art, rules, mess)
    viewpoint = viewpoint or Viewpoint.draw(np.random.default_rng([seed, 3]))
    lighting = lighting or Lighting.draw(np.random.default_rng([seed, 4]))
    sprites = game.lay(melds, rack, loose, props)
    return game.shoot(sprites, game.camera(viewpoint, sprites, size), viewpoint, lighting)

"""One table of tiles seen by a propped-up phone, frame after frame, as melds come and go."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from scorer import Meld, Piece, RuleSet, Table
from vision.marks.crops import Floats, Pixels
from vision.training.artwork.outside import Art
from vision.training.artwork.paint import pick
from vision.training.scenes import habits
from vision.training.scenes.games import Game, Viewpoint
from vision.training.scenes.habits import Group, placed
from vision.training.scenes.lighting import Lighting
from vision.training.scenes.stage import Camera, Sprite, lying, turn_about

_FULL_REACH, _PLAIN_REACH = (13.0, 9.0), (7.0, 4.0)
"""How far melds may lie from the table's middle, across and towards the camera, in widths of a tile."""
_ROOM = (0.9, 0.3)
"""Between melds: end to end, and one under another."""
_FINGER, _WHOLE_ARM = 0.7, 12
_FRAMES_A_SECOND = 4
_FROM_A_SEAT = 0.5
"""The share of games with the near player's rack along the lower edge."""


@dataclass(frozen=True)
class Still:
    pixels: Callable[[], Pixels]
    """Renders it, which is slow."""
    racked: tuple[Floats, ...] = ()
    """The outline of each piece on a rack, in pixels."""


class Film(Game):
    """Tiles that a turn leaves alone stay where they lie. `plain` is a small, tidy table in even daylight."""

    def __init__(
        self, seed: int, art: Art, rules: RuleSet, size: tuple[int, int] = (1920, 1080), plain: bool = False
    ) -> None:
        super().__init__(seed, art, rules, 0.2 if plain else None)
        rng, self._frames = self._rng, 0
        self._reach = np.array(_PLAIN_REACH if plain else _FULL_REACH)
        self._ways_up = (0.0,) if plain else pick(rng, ((0.0,), (0.0, 0.0, np.pi), (np.pi, np.pi, 0.0)))
        self._rows: list[Group] = []
        self._pool, self._far_rack = ([], []) if plain else (self._pool_aside(), self._rack_opposite())
        self._seat: tuple[float, float, float] | None = None
        self._near_rack: Group = []
        if not plain and rng.random() < _FROM_A_SEAT:
            self._seat = rng.normal(0, 4), self._reach[1] + 2.5, rng.normal(0, 0.08)
            self.hold([pick(rng, rules.faces) for _ in range(rules.dealt)])
        self.lighting = Lighting() if plain else Lighting.draw(rng)
        u = rng.uniform
        low = Viewpoint(u(28, 42), u(-8, 8), rng.normal(0, 1.5), u(2.3, 3), 0.03, u(0, 0.03), u(0.85, 1))
        self.viewpoint = Viewpoint(45, margin=0.03) if plain else low
        back = self.dealer.put(None, 0, 0).face
        corners = [lying(back, *(self._reach * way)) for way in product((-1, 1), repeat=2)]
        corners += [lying(back, 0, self._seat[1] + u(-1.5, 1.5))] if self._seat else []
        self._aimed = self._camera = self.camera(self.viewpoint, corners, size)

    def _pool_aside(self) -> Group:
        side = pick(self._rng, (-1, 1))
        heap = self.dealer.heap([None] * 30, 3)
        return placed(heap, side * (self._reach[0] + 4.5), -self._reach[1] / 2)

    def _rack_opposite(self) -> Group:
        return placed(habits.rack_from_behind(self._rng), self._rng.normal(0, 3), -self._reach[1] - 2.5)

    def hold(self, pieces: Sequence[Piece]) -> None:
        """On the near rack, if there is one. They are sorted, which makes melds of some of them."""
        if self._seat:
            self._near_rack = placed(self._held(sorted(pieces)), *self._seat) if pieces else []

    def draw_down_to(self, share: float) -> None:
        """Leaves this share of the face-down pool."""
        self._pool = self._pool[: round(30 * share)]

    def drift(self) -> None:
        """The light changes a little, and at times a lamp is switched or someone leans over."""
        rng, light = self._rng, self.lighting
        step = 4 if rng.random() < 0.03 else 1
        self.lighting = replace(
            light,
            level=float(np.clip(light.level * np.exp(rng.normal(0, 0.03 * step)), 0.28, 1.12)),
            warmth=float(np.clip(light.warmth + rng.normal(0, 0.008 * step), -0.12, 0.4)),
            shadow=float(np.clip(light.shadow + rng.normal(0, 0.02 * step), 0, 0.6)),
        )

    def bump(self, sideways: float = 0) -> None:
        """The phone comes to rest a few degrees and a tile or so off, and this share of the picture aside."""
        rng, aimed = self._rng, self._aimed
        tilt, roll, yaw = np.radians(rng.normal(0, (1.2, 1.2, 2)))
        x, y = np.add(aimed.shift, rng.normal((sideways, 0), 0.012) * aimed.size[0])
        turn = turn_about(2, roll) @ turn_about(0, tilt) @ aimed.turn @ turn_about(2, yaw)
        self._camera = replace(aimed, turn=turn, shift=(x, y))

    def set_out(self, table: Table) -> None:
        """A meld grows or shrinks where it lies if there is room, and otherwise goes to a free place."""
        wanted, old, self._rows = Counter(table), self._rows, []
        for row in list(old):
            if wanted[meld := _meld_of(row)]:
                wanted[meld] -= 1
                self._rows.append(old.pop(next(i for i, other in enumerate(old) if other is row)))
        homeless = []
        for meld in wanted.elements():
            shared, index, offset = _most_in_common(meld, old)
            if shared > 1 and self._has_room(row := self._built_on(meld, old[index], offset)):
                self._rows.append(row)
                del old[index]
            else:
                homeless.append(meld)
        for meld in sorted(homeless, key=len, reverse=True):
            self._rows.append(self._somewhere_free(meld))

    def _built_on(self, meld: Meld, row: Group, offset: int) -> Group:
        along = row[-1].centre - row[0].centre
        pitch = along / np.linalg.norm(along) * 1.05
        built = []
        for place, piece in enumerate(meld, offset):
            beside = row[nearest := min(max(place, 0), len(row) - 1)]
            if place == nearest and beside.piece == piece:
                built.append(beside)
            else:
                x, y, _ = beside.centre + pitch * (place - nearest) + self._rng.normal(0, (0.015, 0.05, 0))
                built.append(self._tile(piece, x, y, np.arctan2(pitch[1], pitch[0])))
        return built

    def _tile(self, piece: Piece, x: float, y: float, heading: float) -> Sprite:
        return replace(self.dealer.put(piece, x, y, heading + self._rng.normal(0, 0.025)), slot=(0, 0))

    def _somewhere_free(self, meld: Meld) -> Group:
        """Near the middle at first. On a full table, melds are pushed closer and spill over the edge."""
        rng, laid, tries = self._rng, self.meld(meld, 0), 0
        way_up = pick(rng, self._ways_up)
        while True:
            tries += 1
            x, y = rng.uniform(-1, 1, 2) * self._reach * min(0.5 + tries / 60, 1)
            row = placed(laid, x, y, way_up + rng.normal(0, 0.1 * self._mess))
            if self._has_room(row, slack=max(tries - 1500, 0) / 500):
                return row

    def _has_room(self, row: Group, slack: float = 0) -> bool:
        own = _spots(row)
        if (np.abs(own) > self._reach + slack - (0.5, 0.3)).any():
            return False
        others = _spots(sprite for other in self._rows for sprite in other)
        pitch = np.add((1, self.dealer.height), _ROOM)
        return not (np.abs(own[:, None] - others) < pitch).all(2).any()

    def _hand(self, over_rows: bool) -> Group:
        """It reaches in from a player's seat, to a tile or just to the edge of where melds lie."""
        rng, tiles = self._rng, [sprite for row in self._rows for sprite in row]
        seat = pick(rng, (np.pi / 2, -np.pi / 2, np.pi)) + rng.normal(0, 0.2)
        arm = np.array([-np.sin(seat), np.cos(seat)])
        tips = pick(rng, tiles).centre[:2] - 2.5 * arm if over_rows and tiles else arm * (self._reach + 1.5)
        return placed(habits.resting_hand(rng, _FINGER, _WHOLE_ARM), tips[0], tips[1], seat)

    def frame(self, hand: bool = False, resting_hand: bool = False) -> Still:
        """The table as it lies now. `hand` covers some tiles, and `resting_hand` lies beside them."""
        self._frames += 1
        sprites = [
            *self._pool,
            *self._far_rack,
            *self._near_rack,
            *(sprite for row in self._rows for sprite in row),
        ]
        sprites += self._hand(hand) if hand or resting_hand else []
        shot: tuple[Sequence[Sprite], Camera, Viewpoint, Lighting, int]
        shot = sprites, self._camera, self.viewpoint, self.lighting, self._frames
        racked = tuple(self._camera.project(sprite.corners)[0] for sprite in self._near_rack if sprite.piece)
        return Still(lambda: self.shoot(*shot).pixels, racked)


def _meld_of(row: Group) -> Meld:
    return tuple(sprite.piece for sprite in row if sprite.piece)


def _spots(sprites: Iterable[Sprite]) -> Floats:
    return np.array([sprite.centre[:2] for sprite in sprites]).reshape(-1, 2)


def _most_in_common(meld: Meld, rows: Sequence[Group]) -> tuple[int, int, int]:
    """How many tiles could stay, in which row, and at which of its places the meld would then start."""
    found = [(0, 0, 0)]
    for index, row in enumerate(rows):
        lying_at = dict(enumerate(_meld_of(row)))
        for offset in range(1 - len(meld), len(row)):
            shared = sum(lying_at.get(place) == piece for place, piece in enumerate(meld, offset))
            found.append((shared, index, offset))
    return max(found)


def write_video(path: Path, shots: Sequence[tuple[Pixels, float]]) -> None:
    """Each picture for its seconds, as a .y4m file for Chromium's --use-file-for-fake-video-capture."""
    height, width = shots[0][0].shape[:2]
    with path.open("wb") as video:
        video.write(f"YUV4MPEG2 W{width} H{height} F{_FRAMES_A_SECOND}:1 Ip A1:1 C420jpeg\n".encode())
        for pixels, seconds in shots:
            frame = b"FRAME\n" + cv2.cvtColor(pixels, cv2.COLOR_RGB2YUV_I420).tobytes()
            video.write(frame * round(seconds * _FRAMES_A_SECOND))

"""The view from a seat: one's own rack or hand near the camera, cut by the frame, and small melds behind."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer import Piece, RuleSet
from vision.marks.crops import Floats
from vision.training.artwork.outside import Art
from vision.training.artwork.paint import Rng
from vision.training.scenes.games import Game, GamePhoto, Viewpoint
from vision.training.scenes.habits import Group, placed
from vision.training.scenes.layouts import Dealer, Pieces
from vision.training.scenes.lighting import Lighting
from vision.training.scenes.racks import any_rack
from vision.training.scenes.stage import Camera, Sprite, looking, turn_about


@dataclass(frozen=True)
class Seat:
    """A table and what one player holds, moved so that the player's camera looks at the origin."""

    table: Group
    held: Group
    viewpoint: Viewpoint
    distance: float

    def camera(self, size: tuple[int, int], zoom: float = 100) -> Camera:
        view = self.viewpoint
        return Camera(
            size, looking(*np.radians([90 - view.elevation, view.yaw, view.roll])), self.distance, zoom
        )


def sit_down(dealer: Dealer, table: Group, held: Pieces, lowest: float = 26) -> Seat:
    """The farthest piece is seen from at least `lowest` degrees, and nothing that is held hides the table."""
    rng, u = dealer.rng, dealer.rng.uniform
    corners = _corners([sprite for sprite in table if sprite.piece] or table)
    depth, scale = float(np.ptp(corners[:, 1])), 0.45 if dealer.cards else 1
    back = u(1, 10) * scale
    height = max(
        np.tan(np.radians(u(lowest, 50))) * (back + depth + 5 * scale), (7 if held else 3) * scale**0.3
    )
    eye = np.array([0, back, -height])
    own = [] if not held else _hand(dealer, held, eye) if dealer.cards else any_rack(dealer, held)
    own = placed(own, rng.normal(0, 1.5 * scale), 0, rng.normal(0, 0.12))
    tops = _corners([sprite for sprite in own if sprite.piece or not dealer.cards])
    hidden_from = (back + (tops[:, 1] - back) * height / (height + tops[:, 2])).min()
    near = hidden_from - u(0.2, 3.5) * scale * bool(held)
    table = placed(table, rng.normal(0, scale), near - _corners(table)[:, 1].max())
    aim = (near - depth) * u(0.2, 0.45)
    elevation = float(np.degrees(np.arctan2(height, back - aim)))
    view = Viewpoint(elevation, rng.normal(0, 5), rng.normal(0, 3), defocus=0.03 * rng.random() ** 2)
    return Seat(placed(table, 0, -aim), placed(own, 0, -aim), view, float(np.hypot(height, back - aim)))


def _corners(sprites: Sequence[Sprite]) -> Floats:
    return np.vstack([sprite.corners for sprite in sprites] or [np.zeros(3)])


def _hand(dealer: Dealer, pieces: Pieces, eye: Floats) -> Group:
    """Between the origin and the eye, and about facing it."""
    rng = dealer.rng
    facing = turn_about(0, np.arctan2(eye[1], -eye[2]) + rng.normal(0.25, 0.2)) @ turn_about(
        1, rng.normal(0, 0.2)
    )
    at = eye * rng.uniform(0.15, 0.5)
    return [sprite.moved(facing, at) for sprite in dealer.hand(pieces)]


def _print_heights(camera: Camera, sprites: Sequence[Sprite]) -> Floats:
    """The rows of pixels at which the pieces' numerals and indices begin and end."""
    ends = [
        sprite.plane @ (imprint.x + across * imprint.half_width, imprint.y + down * imprint.half_height, 1)
        for sprite in sprites
        if sprite.piece
        for imprint in sprite.face.imprints
        for across in (-1, 1)
        for down in (-1, 1)
    ]
    return camera.project(np.array(ends))[0][:, 1]


def _framed(rng: Rng, seat: Seat, size: tuple[int, int], shown: float) -> Camera:
    """Every meld shows. The lower edge keeps `shown` of what is held, or else is close to a meld."""
    melds, own = ([sprite for sprite in group if sprite.piece] for group in (seat.table, seat.held))
    # The ends of a long rack may run out of the picture.
    middle = sorted(own, key=lambda sprite: abs(sprite.centre[0]))[: 3 if rng.random() < 0.3 else None]
    camera = seat.camera(size).framing(melds + middle, rng.uniform(0.02, 0.1))
    if own:
        first = _print_heights(camera, own).min()
        last = camera.project(_corners(own))[0][:, 1].max()
    else:
        first = _print_heights(camera, melds).max() + 0.005 * size[1]
        last = first + 0.08 * size[1]
    return replace(
        camera, shift=(camera.shift[0], camera.shift[1] + max(size[1] - first - shown * (last - first), 0))
    )


def seated_photo(
    seed: int,
    art: Art,
    rules: RuleSet,
    melds: Sequence[Pieces],
    rack: Sequence[Piece] = (),
    *,
    shown: float | None = None,
    size: tuple[int, int] = (2000, 1500),
    lighting: Lighting | None = None,
    mess: float | None = None,
    props: bool = True,
) -> GamePhoto:
    """Like `game_photo`. With no `rack`, the nearest meld lies along the lower edge instead.

    `shown` is the share of the rack's pieces, by height, that the frame keeps. Above 1 it keeps what lies
    before them too. Pieces that it cuts off are left out of the truth, or have marks that are not `visible`.
    """
    game, rng = Game(seed, art, rules, mess), np.random.default_rng([seed, 3])
    drawn = rng.uniform(0.1, 1.25)
    if rng.random() < 0.2:
        game.darken_table(rng.uniform(0.08, 0.4))
    seat = sit_down(game.dealer, game.lay(melds, props=props), rack)
    camera = _framed(rng, seat, size, drawn if shown is None else shown)
    lighting = lighting or Lighting.draw(np.random.default_rng([seed, 4]))
    return game.shoot(seat.table + seat.held, camera, seat.viewpoint, lighting)

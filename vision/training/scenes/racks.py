"""Racks of every make, as their players fill them. Each stands on the origin and faces positive y."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.training.artwork.paint import Rng, hsv, pick
from vision.training.scenes import scenery
from vision.training.scenes.habits import Group
from vision.training.scenes.layouts import Dealer, Pieces
from vision.training.scenes.stage import lying, turn_about

_LONGEST_TIER = 13


def any_rack(dealer: Dealer, pieces: Pieces) -> Group:
    """A leaning board with ledges or a block of steps, of plastic or wood, and often half empty."""
    rng = dealer.rng
    gaps = pick(rng, (0, 0, 0.1, 0.35))
    if rng.random() < 0.35:
        return _stepped(dealer, _in_tiers(rng, pieces, pick(rng, (2, 3, 3))), gaps)
    leaning = dealer.rack(_in_tiers(rng, pieces, pick(rng, (1, 2, 2, 2, 2, 3))), gaps)
    return [sprite.moved(np.eye(3), (0, -1, -0.2)) for sprite in leaning]


def _in_tiers(rng: Rng, pieces: Pieces, count: int) -> list[Pieces]:
    """Most players fill the highest tier first."""
    count = max(count, -(-len(pieces) // _LONGEST_TIER))
    liking = rng.dirichlet([2.0] + [1.0] * (count - 1)) + 1e-6
    tiers: list[Pieces] = [[] for _ in range(count)]
    for piece in pieces:
        room = liking * [len(tier) < _LONGEST_TIER for tier in tiers]
        chosen = rng.choice(count, p=room / room.sum())
        tiers[chosen] = [*tiers[chosen], piece]
    return tiers


def _stepped(dealer: Dealer, tiers: Sequence[Pieces], gaps: float) -> Group:
    """Tiles stand almost upright in a groove on each step, so the table shows behind the highest."""
    rng, u = dealer.rng, dealer.rng.uniform
    places = [dealer.along_a_tier(len(tier), gaps) for tier in tiers]
    length = max(max(xs.max(initial=0) for xs in places) + u(0.4, 2), u(7, 13))
    bright = hsv(u(205, 235) if rng.random() < 0.6 else u(0, 360), u(0.7, 1), u(0.4, 0.9))
    material = scenery.cloth(rng, bright) if rng.random() < 0.55 else scenery.rack_material(rng)
    tread, rise, sunk, groove = u(0.75, 1.5), u(0.2, 0.85), u(0.05, 0.35), dealer.thickness + u(0.1, 0.35)
    lip, lean = (tread - groove) * u(0.2, 0.8), turn_about(0, u(1.0, 1.45))
    tread_shade, groove_shade, riser_shade = u(0.9, 1.3), u(0.4, 0.8), u(0.55, 1.1)

    def strip(depth: float, shade: float, y: float, z: float, slope: float = 0) -> Group:
        board = lying(scenery.board(material, length, depth, shade), 0, 0, width=length)
        return [board.moved(turn_about(0, slope), (0, y, z))]

    sprites: Group = []
    for step, pieces, xs in zip(range(len(tiers), 0, -1), tiers, places, strict=True):
        front, top = (1 - step) * tread, -step * rise
        start = u(0, length - xs.max(initial=0)) - length / 2 - 0.5
        tiles = [
            dealer.put(piece, x, -dealer.height / 2, rng.normal(0, 0.01)).moved(
                lean, (0, front - lip - dealer.thickness, top + sunk)
            )
            for piece, x in zip(pieces, xs + start, strict=True)
        ]
        sprites += strip(tread, tread_shade, front - tread / 2, top)
        sprites += strip(groove, groove_shade, front - lip - groove / 2, top) + tiles
        sprites += strip(lip, tread_shade, front - lip / 2, top)
        sprites += strip(rise, riser_shade, front, top + rise / 2, np.pi / 2)
    return [replace(sprite, on_rack=True) for sprite in sprites]

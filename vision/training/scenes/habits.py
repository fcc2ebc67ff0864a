"""What a game in progress does to a table: crooked rows, crowded melds, the pool, other racks, hands."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.training.artwork.paint import Rng, pick
from vision.training.scenes import scenery
from vision.training.scenes.layouts import Dealer, Pieces
from vision.training.scenes.stage import Sprite, lying, turn_about

Group = list[Sprite]


def placed(group: Group, x: float, y: float, angle: float = 0) -> Group:
    """Turned about the origin, then moved."""
    return [sprite.moved(turn_about(2, angle), (x, y, 0)) for sprite in group]


def crooked_meld(dealer: Dealer, pieces: Pieces, mess: float) -> Group:
    """Tiles that curve, stagger or lie askew, more often as `mess` goes from 0 to 1. Cards lie as ever."""
    if dealer.cards:
        return dealer.meld(pieces)
    rng, count = dealer.rng, len(pieces)

    def now_and_then(chance: float, low: float, high: float) -> np.ndarray:
        return (rng.random(count) < chance * mess) * rng.uniform(low, high, count)

    bend = rng.normal(0, 0.07) * (rng.random() < 0.45 * mess) * min(1, 6 / count)
    headings = np.cumsum(bend + rng.normal(0, 0.018 * mess, count))
    headings -= headings.mean()
    askew = now_and_then(0.07, 0.12, 0.5) * rng.choice((-1, 1), count)
    # Neighbours at an angle meet at a corner, which holds their centres apart.
    wedges = np.abs(np.diff(headings + askew, prepend=headings[0] + askew[0])) * dealer.height / 2
    along = 1.005 + wedges + np.abs(rng.normal(0, 0.025 * mess, count)) + now_and_then(0.07, 0.05, 0.3)
    aside = rng.normal(0, pick(rng, (0.02, 0.06, 0.16)) * mess, count)
    aside += now_and_then(0.07, 0.15, 0.55) * rng.choice((-1, 1), count)
    spots = np.cumsum((along + 1j * aside) * np.exp(1j * (headings - bend / 2)))
    turns = headings + askew + np.pi * (rng.random(count) < pick(rng, (0, 0, 0.3)) * mess)
    return [
        dealer.put(piece, spot.real, spot.imag, turn)
        for piece, spot, turn in zip(pieces, spots - spots.mean(), turns, strict=True)
    ]


def _beyond(first: Group, second: Group, axis: int, gap: float) -> float:
    """How far to move `second` along the axis for it to clear `first`."""
    ends = [np.vstack([sprite.corners for sprite in group])[:, axis] for group in (first, second)]
    return float(ends[0].max() - ends[1].min() + gap)


def crowded(rng: Rng, melds: Sequence[Group], mess: float, cards: bool) -> list[Group]:
    """Some melds gathered end to end or one under another, a little apart or touching."""
    groups: list[Group] = []
    joined = 0
    for meld in melds:
        draw = rng.random() if groups and joined < 2 else 1
        if draw < 0.25 * mess and len(groups[-1]) < 10:
            gap = pick(rng, (0, 0.25, 0.25, rng.uniform(0.1, 1), rng.uniform(0.4, 1))) + 0.15 * cards
            step = rng.normal(0, pick(rng, (0.03, 0.3))) + groups[-1][-1].centre[1] - meld[0].centre[1]
            groups[-1] += placed(meld, _beyond(groups[-1], meld, 0, gap), step)
        elif draw < 0.5 * mess:
            gap = rng.uniform(0.02, 0.5) + 0.1 * cards
            groups[-1] += placed(meld, rng.normal(0, 0.6), _beyond(groups[-1], meld, 1, gap))
        else:
            groups.append(list(meld))
            joined = -1
        joined += 1
    return groups


def pool(dealer: Dealer, count: int) -> Group:
    """Face-down tiles, a few on top of others, or the stock of cards."""
    rng = dealer.rng
    if dealer.cards:
        slips = rng.normal(0, (0.03, 0.03, 0.06), (min(count, 5), 3))
        return [dealer.put(None, x, y, angle) for x, y, angle in slips]
    tiles = dealer.heap([None] * count, count**0.5 * rng.uniform(0.65, 0.9))
    stacked = [tile for tile in tiles if rng.random() < 0.15]
    slips = rng.normal(0, 0.15, (len(stacked), 2))
    return tiles + [
        tile.moved(np.eye(3), (x, y, -dealer.thickness)) for tile, (x, y) in zip(stacked, slips, strict=True)
    ]


def pile(dealer: Dealer, pieces: Pieces) -> Group:
    """Tiles tipped out of the bag, in layers that hide much of each other."""
    radius, layers = len(pieces) ** 0.5 * 0.5, (pieces[0::2], pieces[1::4], pieces[3::4])
    return [
        tile.moved(np.eye(3), (0, 0, -level * dealer.thickness))
        for level, layer in enumerate(layers)
        for tile in dealer.heap(layer, radius)
    ]


def rack_from_behind(rng: Rng) -> Group:
    """Its foot is on the x axis, and it leans towards the table's middle on two legs."""
    material, length, height = scenery.rack_material(rng), rng.uniform(9, 14), rng.uniform(2.4, 3.6)
    back = lying(scenery.board(material, length, height, rng.uniform(0.7, 1.2)), 0, -height / 2, 0, length)
    leg = scenery.board(scenery.rack_material(rng), 0.35, height / 2, 1)
    legs = [lying(leg, side * length * 0.28, -height / 4, 0, 0.35) for side in (-1, 1)]
    lean = turn_about(0, rng.uniform(1.6, 1.9))
    return [sprite.moved(lean, (0, 0, 0)) for sprite in (back, *legs)]


def resting_hand(rng: Rng, finger: float, arm: float = 3.5) -> Group:
    """Its fingertips are at the origin. `finger` is a finger's width; the arm runs down `arm` of its own."""
    skin, fan = scenery.skin_tone(rng), rng.uniform(0.03, 0.2)
    parts = [(0.0, 8.05 + 1.7 * arm, 0.0, 3.4, arm), (0.0, 6.2, 0.0, 4.5, 1.25), (2.9, 5.2, 0.7, 1.15, 3.3)]
    parts += [(n * (1 + 2 * fan), 2.2 + 0.3 * n**2, n * fan, 1.0, 4.4) for n in (-1.5, -0.5, 0.5, 1.5)]
    return [
        replace(
            lying(scenery.limb(rng, skin, length, width < 2), 0, 0, turn, width * finger),
            centre=np.array([x, y, -1.2 - 0.02 * layer]) * finger,
        )
        for layer, (x, y, turn, width, length) in enumerate(parts)
    ]

"""What the pieces round a mark say of it. Only their size, paper and lie count, never what they show."""

from dataclasses import replace

import numpy as np

from vision.layout.bodies import alignment
from vision.marks.crops import Floats, Pyramid, Window, make_poses
from vision.marks.mark_reader import Mark, chance_of, odds_of

_PAPER = (Window(6, 8, 8),)
_TILE_PITCH = 1.03
_FANNED, _LONGEST_STEP = 0.8, 12
"""Between the indices of neighbouring cards: the cosine of the turn, and the distance in units."""
_STAGGER = 0.13
"""How far out of line, in widths, the tiles of a row lie."""
_SAME_WAY_UP_ON_TABLE, _SAME_WAY_UP_ON_RACK = 0.75, 0.95
_HABIT_WEIGHT = 3
"""How many pairs of tiles the usual share counts for, against those in the photo."""


def _papers(image: Pyramid, poses: Floats) -> Floats:
    """For each pose, the logarithm of the colour that its mark is printed on."""
    pixels = image.cut(poses, _PAPER).reshape(len(poses), -1, 3)
    return np.log(np.sort(pixels, axis=1)[:, pixels.shape[1] * 2 // 3] + 10.0)


def weigh_against_each_other(image: Pyramid, marks: list[Mark]) -> list[Mark]:
    """The pieces of one photo share size and paper, so a weak mark unlike its neighbours is no mark."""
    clear = np.flatnonzero([mark.is_clear for mark in marks])
    if not len(clear):
        return marks
    poses = np.array([mark.pose for mark in marks])
    looks = np.stack([np.log([mark.unit for mark in marks]), _papers(image, poses).max(1)], 1)
    weighed = []
    for index, mark in enumerate(marks):
        others = clear[clear != index]
        if len(others):
            nearest = others[np.linalg.norm(poses[others, :, 2] - mark.at, axis=1).argsort()[:6]]
            size, paper = np.sort(np.abs(looks[nearest] - looks[index]), axis=0)[(len(nearest) - 1) // 3]
            unlike = min(12 * max(size - 0.22, 0), 5) + min(7 * max(paper - 0.35, 0), 4)
            mark = replace(mark, presence=chance_of(odds_of(mark.presence) - unlike))
        weighed.append(mark)
    return weighed


def unread_places_beside(image: Pyramid, marks: list[Mark]) -> Floats:
    """Poses, one tile along from the clear ones, that show tile-coloured plastic but no known mark."""
    poses = np.array([mark.pose for mark in marks if mark.is_clear] * 2).reshape(-1, 2, 3)
    if not len(poses):
        return poses
    steps = np.repeat([-_TILE_PITCH, _TILE_PITCH], len(poses) // 2)[:, None]
    beside = make_poses(poses[:, :, :2], poses[:, :, 2] + poses[:, :, 0] * steps)
    known = np.array([mark.at for mark in marks if mark.presence > 0.5])
    offsets = np.linalg.inv(poses[:, :, :2]) @ (known.T - beside[:, :, 2:])
    free = (np.abs(offsets) > [[0.6], [0.8]]).any(1).all(1)
    if not free.any():
        return poses[free]
    return beside[free][np.abs(_papers(image, poses[free]) - _papers(image, beside[free])).max(1) < 0.2]


def unread_places_in_line(marks: list[Mark]) -> Floats:
    """Poses of no known mark, between the indices of neighbouring cards and one step on from them."""
    clear, steps = [mark for mark in marks if mark.is_clear], []
    for one in clear:
        alike = (m for m in clear if m is not one and m.on_right == one.on_right)
        ways = [m.at - one.at for m in alike if alignment(one.pose, m.pose) > _FANNED]
        nearest = sorted(ways, key=lambda way: float(way @ way))[:2]
        steps += [(one, way) for way in nearest if np.linalg.norm(way) < _LONGEST_STEP * one.unit]
    known = np.array([mark.at for mark in clear])
    places = ((one, one.at + step * share) for share in (0.5, -1, 0.35) for one, step in steps)
    free = [(one, at) for one, at in places if np.linalg.norm(known - at, axis=1).min() > 0.45 * one.unit]
    return np.array([np.column_stack([one.pose[:, :2], at]) for one, at in free]).reshape(-1, 2, 3)


def _is_six_or_nine(mark: Mark) -> bool:
    return bool(mark.ranks[6] + mark.ranks[9] > 0.5)


def settle_way_up(tiles: list[Mark]) -> list[Mark]:
    """A 6 or 9 leans to the way up that puts its tile in line with the tiles beside it."""
    drop = float(np.median([tile.reach[1] for tile in tiles] or [0]))
    guides = np.array([tile.pose for tile in tiles if tile.is_clear]).reshape(-1, 2, 3)
    habit = _habit(guides)
    return [
        _leaning(tile, guides, drop, habit) if _is_six_or_nine(tile) and tile.ranks.max() < 0.999 else tile
        for tile in tiles
    ]


def _is_beside(across: Floats, down: Floats) -> Floats:
    """Whether tiles this many widths away are the next in the row."""
    return (abs(abs(across) - _TILE_PITCH) < 0.33) & (abs(down) < 0.7)


def _habit(poses: Floats) -> float:
    """How often these players lay neighbouring tiles the same way up."""
    offsets = np.linalg.inv(poses[:, :, :2]) @ (poses[:, :, 2].T - poses[:, :, 2:])
    beside = _is_beside(offsets[:, 0], offsets[:, 1])
    same = [alignment(poses[one], poses[other]) > 0 for one, other in np.argwhere(np.triu(beside))]
    return (sum(same) + _HABIT_WEIGHT * _SAME_WAY_UP_ON_TABLE) / (len(same) + _HABIT_WEIGHT)


def _leaning(tile: Mark, guides: Floats, drop: float, habit: float) -> Mark:
    same_way = _SAME_WAY_UP_ON_RACK if tile.rack_odds > 0 else max(habit, 0.5)
    centres = guides[:, :, 2] + guides[:, :, 1] * drop
    across, downs = np.linalg.solve(tile.pose[:, :2], (centres - tile.at).T)
    beside, votes = _is_beside(across, downs), []
    for guide, down in zip(guides[beside], downs[beside], strict=True):
        if abs(way := alignment(tile.pose, guide)) > 0.95:
            as_read, turned = (1 + ((down - side * drop) / _STAGGER) ** 2 / 3 for side in (1, -1))
            votes.append(1.5 * np.log(turned / as_read) + np.sign(way) * odds_of(same_way))
    if not votes:
        return tile
    read, other = (6, 9) if tile.ranks[6] > tile.ranks[9] else (9, 6)
    ranks, both = tile.ranks.copy(), tile.ranks[6] + tile.ranks[9]
    share = chance_of(odds_of(ranks[read] / both) + np.clip(np.mean(votes), -3, 3))
    ranks[[read, other]] = both * share, both * (1 - share)
    return replace(tile, ranks=ranks, pose=tile.pose * ((1, 1, 1) if share > 0.5 else (-1, -1, 1)))

"""What the pieces round a mark say of it. Only their size, paper and lie count, never what they show."""

from dataclasses import replace

import numpy as np

from vision.marks.calibration import Calibration, chance_of, odds_of
from vision.marks.crops import Floats, Pyramid, Window, alignment, make_poses, offsets
from vision.marks.mark import Mark, clear_ones, poses_of
from vision.marks.mark_reader import MarkReader
from vision.marks.plane import Plane

_PAPER = (Window(6, 8, 8),)
_TILE_PITCH = 1.03
_USUAL_MISFIT, _USUAL_PAPERS = 0.15, 0.25
"""How much true marks differ from their plane, and from their neighbours' brightness, as logarithms."""
_FANNED, _LONGEST_STEP = 0.8, 12
"""Between the indices of neighbouring cards: the cosine of the turn, and the distance in units."""
_STAGGER = 0.13
"""How far out of line, in widths, the tiles of a row lie."""
_SAME_WAY_UP_ON_TABLE, _SAME_WAY_UP_ON_RACK = 0.75, 0.95
_HABIT_WEIGHT = 3
"""How many pairs of tiles the usual share counts for, against those in the photo."""


def papers(image: Pyramid, poses: Floats) -> Floats:
    """For each pose, the colour that its mark is printed on."""
    pixels = image.cut(poses, _PAPER).reshape(len(poses), _PAPER[0].width * _PAPER[0].height, 3)
    return np.sort(pixels, axis=1)[:, pixels.shape[1] * 2 // 3]


def _log_papers(image: Pyramid, poses: Floats) -> Floats:
    return np.log(papers(image, poses) + 10.0)


def _is_beside(across: Floats, down: Floats) -> Floats:
    """Whether tiles this many widths away are the next in the row."""
    return (abs(abs(across) - _TILE_PITCH) < 0.33) & (abs(down) < 0.7)


def weigh_against_each_other(reader: MarkReader, marks: list[Mark], planes: list[Plane]) -> list[Mark]:
    """The pieces of one photo share planes and paper, and lie in rows. A weak mark that does not is none."""
    clear = np.flatnonzero([mark.is_clear for mark in marks])
    if not planes or len(clear) < 2:
        return marks
    poses = poses_of(marks)
    misfits = np.min([plane.misfit(poses) for plane in planes], axis=0)
    brightness = _log_papers(reader.image, poses).max(1)
    across, down = offsets(poses, poses[clear, :, 2]).transpose(1, 0, 2)
    weighed = []
    for index, mark in enumerate(marks):
        nearest = clear[np.hypot(across[index], down[index]).argsort()]
        nearest = nearest[nearest != index][:6]
        unlike = np.sort(np.abs(brightness[nearest] - brightness[index]))[(len(nearest) - 1) // 3]
        signs = {
            "odd_size": np.clip(misfits[index] - _USUAL_MISFIT, 0, 0.4),
            "odd_paper": np.clip(unlike - _USUAL_PAPERS, 0, 0.6),
            "beside": reader.box.marks_per_piece == 1 and _is_beside(across[index], down[index]).any(),
        }
        weighed.append(mark.weighed(reader.calibration, signs))
    return weighed


def unread_places_beside(image: Pyramid, tiles: list[Mark], marks: list[Mark]) -> Floats:
    """Poses, one along from the `tiles`, that show their plastic but none of the `marks`."""
    poses = poses_of(tiles * 2)
    steps = np.repeat([-_TILE_PITCH, _TILE_PITCH], len(tiles))[:, None]
    beside = make_poses(poses[:, :, :2], poses[:, :, 2] + poses[:, :, 0] * steps)
    known = poses_of([mark for mark in marks if mark.presence > 0.5])[:, :, 2]
    free = np.any(np.abs(offsets(beside, known)) > [[0.6], [0.8]], axis=1).all(1)
    unlike = np.abs(_log_papers(image, poses[free]) - _log_papers(image, beside[free])).max(1)
    return beside[free][unlike < _USUAL_PAPERS]


def unread_places_in_line(marks: list[Mark]) -> Floats:
    """Poses of no known mark, between the indices of neighbouring cards and one step on from them."""
    clear, steps = clear_ones(marks), []
    known = np.array([mark.at for mark in clear])
    for one in clear:
        apart = np.linalg.norm(known - one.at, axis=1)
        near = (clear[index] for index in apart.argsort()[1:] if apart[index] < _LONGEST_STEP * one.unit)
        alike = [m for m in near if m.on_right == one.on_right and alignment(one.pose, m.pose) > _FANNED]
        steps += [(one, mark.at - one.at) for mark in alike[:2]]
    places = ((one, one.at + step * share) for share in (0.5, -1, 0.35) for one, step in steps)
    free = [(one, at) for one, at in places if np.linalg.norm(known - at, axis=1).min() > 0.45 * one.unit]
    return np.array([np.column_stack([one.pose[:, :2], at]) for one, at in free]).reshape(-1, 2, 3)


def settle_way_up(tiles: list[Mark], calibration: Calibration) -> list[Mark]:
    """A 6 or 9 leans to the way up that puts its tile in line with the tiles beside it."""
    drop = float(np.median([tile.reach[1] for tile in tiles] or [0]))
    guides = poses_of(clear_ones(tiles))
    habit = _habit(guides)
    return [
        _leaning(tile, guides, drop, habit, calibration) if tile.ranks[6] + tile.ranks[9] > 0.5 else tile
        for tile in tiles
    ]


def _habit(poses: Floats) -> float:
    """How often these players lay neighbouring tiles the same way up."""
    beside = _is_beside(*offsets(poses, poses[:, :, 2]).transpose(1, 0, 2))
    same = [alignment(poses[one], poses[other]) > 0 for one, other in np.argwhere(np.triu(beside))]
    return (sum(same) + _HABIT_WEIGHT * _SAME_WAY_UP_ON_TABLE) / (len(same) + _HABIT_WEIGHT)


def _leaning(tile: Mark, guides: Floats, drop: float, habit: float, calibration: Calibration) -> Mark:
    same_way = _SAME_WAY_UP_ON_RACK if tile.rack_odds > 0 else max(habit, 0.5)
    across, downs = offsets(tile.pose[None], guides[:, :, 2] + guides[:, :, 1] * drop)[0]
    beside, votes = _is_beside(across, downs), []
    for guide, down in zip(guides[beside], downs[beside], strict=True):
        if abs(way := alignment(tile.pose, guide)) > 0.95:
            as_read, turned = (1 + ((down - side * drop) / _STAGGER) ** 2 / 3 for side in (1, -1))
            votes.append((np.log(turned / as_read), np.sign(way) * odds_of(same_way)))
    ranks, both = tile.ranks.copy(), tile.ranks[6] + tile.ranks[9]
    as_six = 1 if ranks[6] > ranks[9] else -1
    in_line, same_way_up = as_six * np.mean(votes or [(0, 0)], axis=0)
    signs = {"reader": odds_of(ranks[6] / both, 9), "in_line": in_line, "same_way": same_way_up}
    six = chance_of(calibration.weigh("six", signs))
    ranks[[6, 9]] = both * six, both * (1 - six)
    pose = tile.pose * ((1, 1, 1) if (six - 0.5) * as_six > 0 else (-1, -1, 1))
    return replace(tile, ranks=ranks, pose=pose, signs={**tile.signs, "six": signs})

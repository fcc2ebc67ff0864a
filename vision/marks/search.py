"""Finding all of a photo's marks: the first that are read tell how to look for the rest."""

import numpy as np

from vision.marks.crops import Floats, extents, make_poses, offsets, units
from vision.marks.detector import SAME_PLACE, detect, suppress
from vision.marks.flat_look import flat_spots
from vision.marks.mark import Mark, clear_ones, poses_of
from vision.marks.mark_reader import MarkReader
from vision.marks.neighbours import unread_places_beside, unread_places_in_line, weigh_against_each_other
from vision.marks.plane import Plane, fit_planes

_CLOSE_UP_SHRINK = 2.7
_TOO_SMALL, _LARGE, _TOO_LARGE = 0.72, 1.25, 1.7
"""Marks beyond these multiples of the box's best unit, in the detector's pixels, call for another look."""
_TOO_SQUASHED = 1.45
_LARGEST_ZOOM = 2.0
_ROUND_A_TABLE, _ROUND_A_RACK = 6, 1.5
"""How many pieces beyond the known ones a second look goes, at least."""
_WELL_SUPPORTED = 1.5
_PROBED = {"probed": 1}
"""The hint for a place where only the neighbours suggest a mark."""
_LONGEST_GROWTH = 4


def find_marks(reader: MarkReader) -> list[Mark]:
    """Each with its placing. Some are faint: more likely no mark than one."""
    scale = min(reader.box.search_side / max(reader.image.level(0).shape[:2]), _LARGEST_ZOOM)
    marks = _look(reader, scale, [])
    marks = _look(reader, scale / _CLOSE_UP_SHRINK, marks, _LARGE * reader.box.best_unit / scale)
    for other_scale in (scale / _CLOSE_UP_SHRINK**2, min(2 * scale, _LARGEST_ZOOM)):
        if not clear_ones(marks):
            marks = _look(reader, other_scale, marks)
    marks = reader.place(clear_ones(marks)) + [mark for mark in marks if not mark.is_clear]
    for number, plane in enumerate(planes_of(marks)):
        marks = _look_flat(reader, plane, marks, scale, _ROUND_A_RACK if number else _ROUND_A_TABLE)
    marks = reader.place(clear_ones(marks)) + [mark for mark in marks if not mark.is_clear]
    planes = planes_of(marks)
    marks = _squared_to(planes, reader, marks)
    if reader.box.marks_per_piece == 1:
        marks = _grown_along_rows(reader, marks)
    else:
        marks = _in_their_neighbours_frame(reader, marks)
        marks = _distinct(reader, marks + _missed_in_line(reader, marks))
    return weigh_against_each_other(reader, marks, planes)


def planes_of(marks: list[Mark]) -> list[Plane]:
    clear = clear_ones(marks)
    return fit_planes(poses_of(clear), np.array([mark.rack_odds > 0 for mark in clear], bool))


def _distinct(reader: MarkReader, marks: list[Mark]) -> list[Mark]:
    marks = [mark for mark in marks if mark.presence > 0.01 or reader.support(mark) > _WELL_SUPPORTED]
    spots = np.array([(*mark.at, mark.unit, mark.presence * mark.ranks.max()) for mark in marks])
    return [marks[index] for index in suppress(spots.reshape(-1, 4), SAME_PLACE)]


def _look(reader: MarkReader, scale: float, marks: list[Mark], least_unit: float = 0) -> list[Mark]:
    """`marks`, and those that show at this scale. Weak spots of an odd size are passed over."""
    spots = detect(reader.network("detector"), reader.image, scale)
    spots = reader.distinct_spots(spots[spots[:, 2] >= least_unit])
    if clear := clear_ones(marks):
        sizes = np.array([mark.unit for mark in clear])
        apart = np.linalg.norm(spots[:, None, :2] - [mark.at for mark in clear], axis=2) / sizes
        alike = np.abs(np.log(spots[:, 2] / sizes[apart.argmin(1)])) < 0.6
        spots = spots[(apart.min(1) > SAME_PLACE) & (alike | (spots[:, 3] > 0.4))]
    return _distinct(reader, marks + reader.read_spots(spots))


def _look_flat(reader: MarkReader, plane: Plane, marks: list[Mark], scale: float, reach: float) -> list[Mark]:
    """`marks`, and those that show on the flattened plane, unless the look at `scale` saw it well."""
    known = poses_of([mark for mark in marks if mark.presence > 0.5])
    known = plane.squared(known[plane.holds(known, slack=2)])
    longest, shortest = extents(known).T * scale / reader.box.best_unit
    if not len(known) or (
        np.percentile(shortest, 12) > _TOO_SMALL
        and np.percentile(longest, 60) < _TOO_LARGE
        and (longest / shortest).max() < _TOO_SQUASHED
    ):
        return marks
    squares, scores = flat_spots(reader, plane, known, reach)
    new = ~_coincide(squares, clear_ones(marks)).any(1)
    found = reader.read_squares(squares[new], scores[new])
    outdone = np.any(_coincide(poses_of([mark for mark in found if mark.presence > 0.5]), marks), axis=0)
    kept = [mark for mark, again in zip(marks, outdone, strict=True) if mark.is_clear or not again]
    return _distinct(reader, kept + found)


def _coincide(poses: Floats, marks: list[Mark]) -> Floats:
    """For each pose and each mark, whether they are at one place."""
    return np.linalg.norm(offsets(poses, poses_of(marks)[:, :, 2]), axis=1) < 1.3 * SAME_PLACE


def _squared_to(planes: list[Plane], reader: MarkReader, marks: list[Mark]) -> list[Mark]:
    """The aligner misjudges the size and shape of a poor mark. Its plane knows them."""
    poor = [m for m in marks if not m.is_clear and (m.presence > 0.1 or reader.support(m) > 0)]
    if not planes or not poor:
        return marks
    poses = poses_of(poor)
    nearest = np.argmin([plane.misfit(poses) for plane in planes], axis=0)
    squared = np.array([plane.squared(poses) for plane in planes])[nearest, np.arange(len(poor))]
    return _distinct(reader, marks + reader.read_again(poor, squared))


def _probe(reader: MarkReader, poses: Floats) -> list[Mark]:
    poses = poses[suppress(np.column_stack([poses[:, :, 2], units(poses), np.ones(len(poses))]), SAME_PLACE)]
    return reader.read(poses, [_PROBED] * len(poses))


def _grown_along_rows(reader: MarkReader, marks: list[Mark]) -> list[Mark]:
    """A tile that the detector missed lies beside one that it found, and the same way round."""
    ends = [mark for mark in marks if mark.presence > 0.5]
    for _ in range(_LONGEST_GROWTH):
        found = _probe(reader, unread_places_beside(reader.image, ends, marks))
        marks = _distinct(reader, marks + found)
        if not (ends := [mark for mark in found if mark.presence > 0.5]):
            break
    return marks


def _missed_in_line(reader: MarkReader, marks: list[Mark]) -> list[Mark]:
    """The detector misses tiny indices and jokers' words, which the reader knows if told where to look."""
    found = _probe(reader, unread_places_in_line(marks))
    return [mark for mark in clear_ones(found) if mark.is_joker or mark.presence > 0.99]


def _in_their_neighbours_frame(reader: MarkReader, marks: list[Mark]) -> list[Mark]:
    """A joker's word or emblem tells neither the size of its card nor the way up. The next card does."""
    guides = [mark for mark in clear_ones(marks) if not mark.is_joker]
    odd = [m for m in marks if (m.is_joker if m.presence > 0.5 else reader.support(m) > _WELL_SUPPORTED)]
    if not guides or not odd:
        return marks
    places, axes = np.array([guide.at for guide in guides]), []
    for mark in odd:
        guide = guides[np.linalg.norm(places - mark.at, axis=1).argmin()]
        axes += [mark.pose[:, :2] * guide.unit / mark.unit, guide.pose[:, :2]]
    poses = make_poses(np.array(axes), np.repeat([mark.at for mark in odd], 2, 0))
    again = reader.read_again([mark for mark in odd for _ in range(2)], poses)
    better = {}
    for mark, pair in zip(odd, zip(again[::2], again[1::2], strict=True), strict=True):
        best = max(pair, key=lambda other: other.presence * other.ranks[0])
        if best.presence * best.ranks[0] > min(mark.presence, 0.9):
            better[mark] = best
    return _distinct(reader, [better.get(mark, mark) for mark in marks])

"""Finding all of a photo's marks: the first that are read tell at what scale to look for the rest."""

import numpy as np

from vision.boxes import TILES
from vision.marks.crops import Floats, make_poses, units
from vision.marks.detector import detect, suppress
from vision.marks.mark_reader import Mark, MarkReader
from vision.marks.neighbours import unread_places_beside, unread_places_in_line, weigh_against_each_other

_CLOSE_UP_SHRINK = 2.7
_TOO_SMALL, _LARGE, _TOO_LARGE = 0.72, 1.25, 1.7
"""Marks beyond these multiples of the box's best unit, in the detector's pixels, call for another look."""
_LARGEST_SIDE, _LARGEST_ZOOM = 2048, 2.0
_SAME_PLACE = 0.26
_WELL_SUPPORTED = 1.5
_PROBE_SCORE = 0.3
"""Stands in for the detector's score at a place where only a neighbour suggests a tile."""
_PROBE_ODDS = -1.0
"""Of an index, at a place where only its neighbours suggest one."""


def _clear(marks: list[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.is_clear]


def _distinct(marks: list[Mark]) -> list[Mark]:
    marks = [mark for mark in marks if mark.presence > 0.01 or mark.prior > _WELL_SUPPORTED]
    spots = np.array([(*mark.at, mark.unit, mark.presence * mark.ranks.max()) for mark in marks])
    return [marks[index] for index in suppress(spots.reshape(-1, 4), _SAME_PLACE)]


def _look(reader: MarkReader, scale: float, marks: list[Mark], least_unit: float = 0) -> list[Mark]:
    """`marks`, and those that show at this scale. Weak spots of an odd size are passed over."""
    spots = detect(reader.network("detector"), reader.image, scale)
    spots = spots[spots[:, 2] >= least_unit]
    spots = spots[suppress(spots, _SAME_PLACE)]
    if clear := _clear(marks):
        sizes = np.array([mark.unit for mark in clear])
        apart = np.linalg.norm(spots[:, None, :2] - [mark.at for mark in clear], axis=2) / sizes
        alike = np.abs(np.log(spots[:, 2] / sizes[apart.argmin(1)])) < 0.6
        spots = spots[(apart.min(1) > _SAME_PLACE) & (alike | (spots[:, 3] > 0.4))]
    return _distinct(marks + reader.read_spots(spots))


def _as_spots(poses: Floats) -> Floats:
    return np.column_stack([poses[:, :, 2], units(poses), np.full(len(poses), _PROBE_SCORE)])


def _missed_in_line(reader: MarkReader, marks: list[Mark]) -> list[Mark]:
    """The detector misses tiny indices and jokers' words, which the reader knows if told where to look."""
    poses = unread_places_in_line(marks)
    poses = poses[suppress(_as_spots(poses), _SAME_PLACE)]
    found = reader.read(poses, np.zeros(len(poses)), np.full(len(poses), _PROBE_ODDS))
    return [mark for mark in _clear(found) if mark.ranks[0] > 0.5 or mark.presence > 0.99]


def _in_their_neighbours_frame(reader: MarkReader, marks: list[Mark]) -> list[Mark]:
    """A joker's word or emblem tells neither the size of its card nor the way up. The next card does."""
    guides = [mark for mark in _clear(marks) if mark.ranks[0] < 0.5]
    odd = [m for m in marks if (m.ranks[0] > 0.5 if m.presence > 0.5 else m.prior > _WELL_SUPPORTED)]
    if not guides or not odd:
        return marks
    places, axes = np.array([guide.at for guide in guides]), []
    for mark in odd:
        guide = guides[np.linalg.norm(places - mark.at, axis=1).argmin()]
        axes += [mark.pose[:, :2] * guide.unit / mark.unit, guide.pose[:, :2]]
    poses = make_poses(np.array(axes), np.repeat([mark.at for mark in odd], 2, 0))
    again = reader.read(poses, np.zeros(len(poses)), np.repeat([mark.prior for mark in odd], 2))
    better = {}
    for mark, pair in zip(odd, zip(again[::2], again[1::2], strict=True), strict=True):
        best = max(pair, key=lambda other: other.presence * other.ranks[0])
        if best.presence * best.ranks[0] > min(mark.presence, 0.9):
            better[mark] = best
    return _distinct([better.get(mark, mark) for mark in marks])


def find_marks(reader: MarkReader) -> list[Mark]:
    side, best = max(reader.image.level(0).shape[:2]), reader.box.best_unit
    scale, largest = (min(wanted / side, _LARGEST_ZOOM) for wanted in (reader.box.search_side, _LARGEST_SIDE))
    marks = _look(reader, scale, [])
    marks = _look(reader, scale / _CLOSE_UP_SHRINK, marks, least_unit=_LARGE * best / scale)
    if not _clear(marks):
        marks = _look(reader, scale / _CLOSE_UP_SHRINK**2, marks)
    small, large = np.percentile([mark.unit for mark in _clear(marks)] or [best / 2 / scale], (12, 60))
    if small * scale < _TOO_SMALL * best and (closer := min(best / small, largest)) > 1.2 * scale:
        marks = _look(reader, closer, marks)
    elif large * scale > _TOO_LARGE * best:
        marks = _look(reader, 1.15 * best / large, marks)
    if reader.box is TILES:
        marks = _distinct(marks + reader.read_spots(_as_spots(unread_places_beside(reader.image, marks))))
    else:
        marks = _in_their_neighbours_frame(reader, marks)
        marks = _distinct(marks + _missed_in_line(reader, marks))
    return weigh_against_each_other(reader.image, marks)

"""Which rows of a photo stand on the photographer's own rack, or are held in their hand."""

import math
from collections.abc import Sequence
from itertools import product
from statistics import mean, median

from scorer import RuleSet, check_meld
from vision.reading import Point, Reading, SeenPiece

# How far apart two pieces of one rack can stand, in widths and heights of their outlines.
_ALONG = 10
_ACROSS_TILES = 2.0
_ACROSS_CARDS = 5.0  # A card's outline is only its corner index.
_NEIGHBOUR_SIZES = 1.5
_CLEARLY_NEARER = 1.2
_PLAINLY_FAR = 1.5


def nearest_rack(reading: Reading, on_racks: list[int], rules: RuleSet) -> tuple[list[int], list[int]]:
    """Indices into `reading.melds`: the nearest rack's rows, and those of any rack about as near.

    When no rack shows, all the rows are the rack. Rows that were tapped in belong to the nearest one.
    """
    if not on_racks:
        return list(range(len(reading.melds))), []
    located = {
        index: row
        for index in on_racks
        if (row := [reading.pieces[i] for i in reading.melds[index] if _area(reading.pieces[i])])
    }
    racks = _clusters(located, _across(rules))
    if len(racks) < 2:
        return on_racks, []

    def size(rack: list[int]) -> float:
        return median(_size(seen) for index in rack for seen in located[index])

    largest = max(map(size, racks))
    near = [rack for rack in racks if size(rack) * _CLEARLY_NEARER > largest]
    # Seen from above, all racks are one size, and the photographer's is at the foot of the photo.
    own = max(near, key=lambda rack: mean(seen.y for index in rack for seen in located[index]))
    rivals = [index for rack in near if rack is not own for index in rack]
    return [index for index in on_racks if index in own or index not in located], rivals


def loose_rows(reading: Reading, rack: Sequence[int], rules: RuleSet) -> list[int]:
    """Rows on the table that may be the player's too: all but the melds behind the rack's rows."""
    held = [seen for row in rack for i in reading.melds[row] if _area(seen := reading.pieces[i])]
    partly_seen = {caution.meld for caution in reading.cautions if not caution.mild}

    def is_meld_behind(row: int) -> bool:
        pieces = [reading.pieces[i] for i in reading.melds[row]]
        may_be_meld = row in partly_seen or check_meld([seen.piece for seen in pieces], rules).legal
        return may_be_meld and _is_behind(pieces, held)

    on_table = (row for row, meld in enumerate(reading.melds) if reading.pieces[meld[0]].place == "table")
    return [row for row in on_table if row not in rack and not is_meld_behind(row)]


def _is_behind(row: Sequence[SeenPiece], rack: Sequence[SeenPiece]) -> bool:
    """Whether the row lies above the rack's lowest tier, as the rack's own pieces stand."""
    down = sum(_edges(seen)[1] for seen in rack)
    right = sum(_edges(seen)[0] for seen in rack)
    way = _cross(right, down)
    depths = [[_cross(right, complex(seen.x, seen.y)) * way for seen in part] for part in (row, rack)]
    return not rack or mean(depths[0]) < max(depths[1])


def is_far_from(point: Point, rack: Sequence[SeenPiece], rules: RuleSet) -> bool:
    """Whether a piece at this point would plainly not stand on the rack."""
    reach = _PLAINLY_FAR * _ALONG, _PLAINLY_FAR * _across(rules)
    return all(seen.place == "rack" and _area(seen) and not _within(seen, point, *reach) for seen in rack)


def _across(rules: RuleSet) -> float:
    return _ACROSS_TILES if rules.box == "tiles" else _ACROSS_CARDS


def _clusters(rows: dict[int, list[SeenPiece]], across: float) -> list[list[int]]:
    racks: list[list[int]] = []
    for index, row in rows.items():
        touching = [
            rack
            for rack in racks
            if any(_on_one_rack(a, b, across) for other in rack for a, b in product(row, rows[other]))
        ]
        racks = [rack for rack in racks if rack not in touching]
        racks.append([*(other for rack in touching for other in rack), index])
    return racks


def _on_one_rack(a: SeenPiece, b: SeenPiece, across: float) -> bool:
    alike = max(_size(a), _size(b)) <= _NEIGHBOUR_SIZES * min(_size(a), _size(b))
    return alike and _within(a, (b.x, b.y), _ALONG, across)


def _within(seen: SeenPiece, point: Point, along: float, across: float) -> bool:
    # The offset is measured along the piece's own edges, so tilt and perspective do not count.
    right, down = _edges(seen)
    offset = complex(*point) - complex(seen.x, seen.y)
    widths, heights = abs(_cross(offset, down)) / _area(seen), abs(_cross(offset, right)) / _area(seen)
    # A small error in the piece's angle grows with distance.
    return widths <= along and heights <= across + 0.1 * widths


def _edges(seen: SeenPiece) -> tuple[complex, complex]:
    top_left, top_right, bottom_right, bottom_left = (complex(*corner) for corner in seen.outline)
    right = (top_right - top_left + bottom_right - bottom_left) / 2
    down = (bottom_left - top_left + bottom_right - top_right) / 2
    return right, down


def _cross(a: complex, b: complex) -> float:
    return a.real * b.imag - a.imag * b.real


def _area(seen: SeenPiece) -> float:
    return abs(_cross(*_edges(seen)))


def _size(seen: SeenPiece) -> float:
    return math.sqrt(_area(seen))

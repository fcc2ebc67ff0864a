"""Racks that one frame takes for melds. From a low camera they look alike, but their pieces do not."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from scorer import JOKER, Meld, RuleSet, check_meld
from vision.reading import Reading
from vision.tracking.spots import Spots, shape_of

_SHORTEST_JUMBLE, _SHORTEST_DEALT = 5, 3
_ALONG_A_RACK = (3.5, 0.4)
"""In widths of a piece, across and down."""


def with_racks(reading: Reading, rules: RuleSet, *, dealing: bool = False) -> Reading:
    """A long row that is nothing like a meld is on a rack.

    While `dealing` the table is empty, so every row is, unless the melds show that a game is under way.
    """
    rows = {meld: tuple(reading.pieces[i].piece for i in meld) for meld in reading.melds_in("table")}
    in_melds = sum(len(row) for row in rows.values() if check_meld(row, rules).legal)
    empty = dealing and 2 * in_melds < sum(map(len, rows.values()))
    racks = (meld for meld, row in rows.items() if _is_jumble(row) or (empty and len(row) >= _SHORTEST_DEALT))
    reading = on_racks(reading, racks)
    scraps = (meld for meld, row in rows.items() if not check_meld(row, rules).legal)
    return on_racks(reading, _in_line_with_a_rack(reading, scraps, rules))


def on_racks(reading: Reading, melds: Iterable[tuple[int, ...]]) -> Reading:
    chosen = {index for meld in melds for index in meld}
    pieces = (replace(s, place="rack") if i in chosen else s for i, s in enumerate(reading.pieces))
    return replace(reading, pieces=tuple(pieces))


def _in_line_with_a_rack(
    reading: Reading, melds: Iterable[tuple[int, ...]], rules: RuleSet
) -> Iterator[tuple[int, ...]]:
    """Players leave gaps on a rack, and the few pieces beyond one say nothing of where they stand."""
    spots = Spots.of(reading.pieces, shape_of(rules))
    racked = spots.only([index for index, seen in enumerate(reading.pieces) if seen.place == "rack"])
    for meld in melds:
        if (np.abs(racked.offsets(spots.at[list(meld)])) / spots.shape.width < _ALONG_A_RACK).all(2).any():
            yield meld


def _is_jumble(row: Meld) -> bool:
    """No slip or misreading makes this of one meld, in any order, or of two that touch."""
    plain = [piece for piece in row if piece != JOKER]
    if len(plain) < _SHORTEST_JUMBLE:
        return False
    fitting = sum(
        a.rank == b.rank or (a.suit == b.suit and abs(a.rank - b.rank) == 1) for a, b in pairwise(plain)
    )
    commonest = max(Counter([*(piece.suit for piece in plain), *(piece.rank for piece in plain)]).values())
    return 2 * fitting < len(plain) - 1 and commonest < len(plain) - 1

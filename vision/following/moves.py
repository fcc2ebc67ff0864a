"""What a turn did to the table, piece by piece."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from scorer import Piece
from vision.reading import Outline, Reading


@dataclass(frozen=True)
class Moved:
    piece: Piece
    kind: Literal["laid", "moved", "missing"]
    """A meld that was only pushed aside, or added to, has not moved."""
    was: Outline | None
    """In the pixels of the table before."""
    now: Outline | None


def moves_between(before: Reading, after: Reading, stayed: Mapping[int, int]) -> tuple[Moved, ...]:
    """`stayed` has the pieces that lie where they lay: their indices in `after`, and in `before`."""
    old_rows, new_rows = before.melds_in("table"), after.melds_in("table")
    was = {index for meld in old_rows for index in meld} - set(stayed.values())
    now = {index for meld in new_rows for index in meld} - set(stayed)
    for old, new in ((old, new) for old in sorted(old_rows, key=len, reverse=True) for new in new_rows):
        free = [index for index in new if index in now]
        if was.issuperset(old) and not _pieces(before, old) - _pieces(after, tuple(free)):
            for index in old:
                was.remove(index)
                now.remove(
                    next(i for i in free if i in now and after.pieces[i].piece == before.pieces[index].piece)
                )
    moves = []
    for seen in (before.pieces[index] for index in sorted(was)):
        twins = [index for index in sorted(now) if after.pieces[index].piece == seen.piece]
        if twins:
            now.remove(twins[0])
            moves.append(Moved(seen.piece, "moved", seen.outline, after.pieces[twins[0]].outline))
        else:
            moves.append(Moved(seen.piece, "missing", seen.outline, None))
    return (
        *moves,
        *(Moved(after.pieces[i].piece, "laid", None, after.pieces[i].outline) for i in sorted(now)),
    )


def _pieces(reading: Reading, row: tuple[int, ...]) -> Counter[Piece]:
    return Counter(reading.pieces[index].piece for index in row)

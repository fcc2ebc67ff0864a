"""A reading under the players' correction. A piece keeps its number through every edit."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, count, islice

from scorer import Meld, Piece, RuleSet, Table
from vision.belief.places import measured
from vision.belief.prior import prior_for
from vision.belief.seen import seen_rack
from vision.belief.summary import settled
from vision.reading import Caution, CautionCode, Place, Point, Reading, SeenPiece
from webapp.game.refusals import Refused

MOST_PIECES = 400
"""Counting those that were removed again."""

NOWHERE = ((0, 0),) * 4
Row = tuple[int, ...]


@dataclass(frozen=True)
class RowCaution:
    """Rows come and go, so a caution hangs on the pieces of its row, and on whichever rows hold them."""

    caution: Caution
    numbers: Row = ()
    """None of them, when it concerns the whole photo."""


def _is_outside(held: RowCaution) -> bool:
    return bool(held.numbers) and measured(held.caution).outside


def elsewhere(place: Place) -> Place:
    return "rack" if place == "table" else "table"


def is_located(seen: SeenPiece) -> bool:
    """False for a piece that was tapped in, not found in or placed on the photo."""
    return seen.outline != NOWHERE


@dataclass(frozen=True)
class Draft:
    size: Point | None = None
    """Of the photo, if there is one."""
    pieces: tuple[SeenPiece, ...] = ()
    """Only ever grows: a removed piece is one that lies in no row."""
    rows: tuple[Row, ...] = ()
    cautions: tuple[RowCaution, ...] = ()
    corrected: bool = False
    row_closed: bool = False
    """Whether the next piece from the keypad starts a row."""

    @classmethod
    def of_photo(cls, reading: Reading, place: Place, rules: RuleSet) -> "Draft":
        """For a rack, exactly the rows that the referee counts lie on it."""
        pieces, found = reading.pieces, reading.cautions
        if place == "rack":
            parts = seen_rack(place, reading, rules).parts
            counted = {number for part in parts for number in part.numbers}
            pieces = tuple(seen.placed("rack" if n in counted else "table") for n, seen in enumerate(pieces))
            found = tuple(caution for part in parts for caution in part.cautions)
        cautions = (
            RowCaution(replace(c, meld=None), () if c.meld is None else reading.melds[c.meld]) for c in found
        )
        return cls(reading.size, pieces, reading.melds, tuple(cautions))

    @classmethod
    def of_table(cls, table: Table) -> "Draft":
        numbers = count()
        pieces = tuple(SeenPiece(piece, 0, 0, NOWHERE) for meld in table for piece in meld)
        return cls(None, pieces, tuple(tuple(islice(numbers, len(meld))) for meld in table), row_closed=True)

    @property
    def numbers(self) -> list[int]:
        """The number of each piece of `reading()`."""
        return [number for row in self.rows for number in row]

    def reading(self) -> Reading:
        index_of = {number: index for index, number in enumerate(self.numbers)}
        return Reading(
            size=self.size or (0, 0),
            pieces=tuple(self.pieces[number] for number in index_of),
            melds=tuple(tuple(index_of[number] for number in row) for row in self.rows),
            cautions=tuple(self._cautions_by_row()),
        )

    def settled(self, rules: RuleSet) -> "Draft":
        """With all that follows from the players' answers: name one tile, and the rest of its ink follows."""
        if not (self.size and self.corrected):
            return self
        believed = dict(zip(self.numbers, settled(self.reading(), rules).pieces, strict=True))
        return replace(self, pieces=tuple(believed.get(n, seen) for n, seen in enumerate(self.pieces)))

    def rows_in(self, place: Place) -> list[Row]:
        return [row for row in self.rows if self.pieces[row[0]].place == place]

    def pieces_in(self, place: Place) -> list[Piece]:
        return [self.pieces[number].piece for row in self.rows_in(place) for number in row]

    def table(self) -> Table:
        return tuple(tuple(self.pieces[number].piece for number in row) for row in self.rows_in("table"))

    def melds(self, rules: RuleSet) -> Table:
        """The table, with the melds that touch in its photo parted."""
        parted = prior_for(rules).parted
        return tuple(meld for row in self.table() for meld in (self.size and parted(row)) or (row,))

    def located(self, numbers: Iterable[int]) -> dict[int, SeenPiece]:
        return {number: self.pieces[number] for number in numbers if is_located(self.pieces[number])}

    def row_of(self, number: int) -> Row:
        for row in self.rows:
            if number in row:
                return row
        raise Refused("edit_does_not_fit")

    def changed(self, number: int, piece: Piece) -> "Draft":
        self.row_of(number)
        return self._restated([number], lambda seen: seen.named(piece))

    def confirmed(self, numbers: Row, pieces: Meld) -> "Draft":
        """A player says that these are right, and of a whole row also that it ends where it seems to."""
        if not numbers or len(numbers) != len(pieces):
            raise Refused("edit_does_not_fit")
        draft = self
        for number, piece in zip(numbers, pieces, strict=True):
            draft = draft.changed(number, piece)
        if numbers != self.row_of(numbers[0]) or self.pieces[numbers[0]].place == "rack":
            return draft
        kept = (h for h in self.cautions if _is_outside(h) or set(numbers).isdisjoint(h.numbers))
        return replace(draft._fixed(numbers), cautions=tuple(kept))

    def removed(self, number: int) -> "Draft":
        row = self.row_of(number)
        return self._with_rows(row, tuple(other for other in row if other != number))

    def inserted(self, number: int, piece: Piece, after: bool) -> "Draft":
        row = self.row_of(number)
        seen = SeenPiece(piece, 0, 0, NOWHERE, self.pieces[number].place)
        return self._with_piece(seen, row, row.index(number) + after)

    def typed(self, piece: Piece, place: Place) -> "Draft":
        rows = self.rows_in(place)
        row = rows[-1] if rows and not self.row_closed else ()
        return self._with_piece(SeenPiece(piece, 0, 0, NOWHERE, place), row, len(row))

    def placed(self, piece: Piece, at: Point, place: Place | None = None) -> "Draft":
        """Add a piece where the photo shows it: shaped like the nearest one in `place`, and in its row."""
        rows = self.rows_in(place) if place else self.rows
        located = self.located(chain(*rows)) or self.located(range(len(self.pieces)))
        if not located:
            raise Refused("edit_does_not_fit")
        nearest = min(located, key=lambda number: self._distance(number, at))
        model, row = self.pieces[nearest], next((row for row in rows if nearest in row), ())
        a, b, c, d = ((x + at[0] - model.x, y + at[1] - model.y) for x, y in model.outline)
        seen = SeenPiece(piece, *at, (a, b, c, d), place or model.place)
        return self._with_piece(
            seen, row, min(range(len(row) + 1), key=lambda gap: self._detour(row, gap, at))
        )

    def split(self, number: int) -> "Draft":
        """Start a new row at this piece."""
        row = self.row_of(number)
        parted = self._with_rows(row, row[: row.index(number)], row[row.index(number) :])
        return parted._fixed(row)._answering(row, "two_melds") if number != row[0] else self

    def joined(self, number: int, other_number: int) -> "Draft":
        """Join two rows at the ends that lie closest in the photo; without one, the second follows."""
        first, second = self.row_of(number), self.row_of(other_number)
        if first == second:
            return self
        ways = [(first, second), (first, second[::-1]), (second, first), (second[::-1], first)]
        if not all(is_located(self.pieces[end]) for end in (first[0], first[-1], second[0], second[-1])):
            del ways[1:]
        head, tail = min(ways, key=lambda way: self._distance(way[0][-1], self._point(way[1][0])))
        together = self._with_rows(second)._with_rows(first, head + tail)._fixed(head + tail)
        return together.moved(number, self.pieces[number].place)._answering(head + tail, "one_meld")

    def moved(self, number: int, place: Place) -> "Draft":
        row = self.row_of(number)
        return self._restated(row, lambda seen: seen.placed(place))._answering(
            row, "unclear_place", "left_out"
        )

    @property
    def left_out(self) -> list[int]:
        """The pieces that lie beside the rack, and may be the player's."""
        loose = {n for held in self.cautions if held.caution.code == "left_out" for n in held.numbers}
        return [number for number in self.numbers if number in loose]

    def with_left_out_counted(self) -> "Draft":
        draft = self
        for number in self.left_out:
            draft = draft.moved(number, "rack")
        return draft

    def with_rows_confirmed(self, number: int, other_number: int) -> "Draft":
        """A player says that these rows are neither to be parted nor joined."""
        rows = self.row_of(number) + self.row_of(other_number)
        return self._fixed(rows)._answering(rows, "two_melds", "one_meld")

    def vouched_for(self) -> "Draft":
        """A player has compared the rows with the real ones, and nothing is missing."""
        # Nobody can vouch for a meld that the photo cuts. A rack they have before them.
        cut = (h for h in self.cautions if _is_outside(h) and self.pieces[h.numbers[0]].place == "table")
        return replace(self._fixed(self.numbers), cautions=tuple(cut))

    def _fixed(self, numbers: Iterable[int]) -> "Draft":
        return self._restated(numbers, SeenPiece.fixed_in_row)

    def _answering(self, row: Row, *codes: CautionCode) -> "Draft":
        """Without the cautions on this row that a player's edit has just settled."""
        settled = (held for held in self.cautions if held.caution.code in codes)
        gone = [held for held in settled if not set(row).isdisjoint(held.numbers)]
        return replace(self, cautions=tuple(held for held in self.cautions if held not in gone))

    def _cautions_by_row(self) -> Iterator[Caution]:
        for held in self.cautions:
            if not held.numbers:
                yield held.caution
            for index, row in enumerate(self.rows):
                if not set(row).isdisjoint(held.numbers):
                    yield replace(held.caution, meld=index)

    def _point(self, number: int) -> Point:
        return self.pieces[number].x, self.pieces[number].y

    def _distance(self, number: int, point: Point) -> float:
        return math.dist(self._point(number), point)

    def _detour(self, row: Row, gap: int, at: Point) -> float:
        """How much longer the row's path gets by visiting `at` before its piece at index `gap`."""
        neighbours = list(self.located(row[max(0, gap - 1) : gap + 1]))
        detour = sum(self._distance(number, at) for number in neighbours)
        if len(neighbours) == 2:
            detour -= self._distance(neighbours[0], self._point(neighbours[1]))
        return detour if neighbours else math.inf

    def _restated(self, numbers: Iterable[int], change: Callable[[SeenPiece], SeenPiece]) -> "Draft":
        pieces = list(self.pieces)
        for number in numbers:
            pieces[number] = change(pieces[number])
        return replace(self, pieces=tuple(pieces), corrected=True)

    def _with_rows(self, old: Row, *new: Row) -> "Draft":
        """Put `new` where the row `old` is, or at the end when `old` is empty."""
        index = self.rows.index(old) if old else len(self.rows)
        rows = (*self.rows[:index], *filter(None, new), *self.rows[index + 1 :])
        return replace(self, rows=rows, corrected=True, row_closed=False)

    def _with_piece(self, seen: SeenPiece, row: Row, index: int) -> "Draft":
        if len(self.pieces) >= MOST_PIECES:
            raise Refused("edit_does_not_fit")
        longer = (*row[:index], len(self.pieces), *row[index:])
        return replace(self, pieces=(*self.pieces, seen))._with_rows(row, longer)

"""A table or a rack, typed or photographed, as slots that an answer can be tried against."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice

from scorer import Piece, RuleSet, Table, check_meld
from scorer.pieces import Rows
from scorer.rules import MIN_MELD
from vision.belief.answers import LOOKING, NoPiecesError
from vision.belief.joint import Slot
from vision.belief.nearest_rack import is_far_from, loose_rows, nearest_rack
from vision.belief.photo import Belief, RowBelief, believe
from vision.belief.prior import ANY
from vision.belief.summary import caution_on, settled
from vision.belief.ways import Way, shown, weighed
from vision.reading import OF_ROWS, Caution, Reading

_WORTH_A_THOUGHT = 0.1
"""Less chance than this that a rack goes on beyond the frame, or that a row is misplaced, is passed over."""
_MOST_STRAYS = 0.5
"""As a share of the rack's pieces."""


@dataclass(frozen=True)
class Part:
    """A row of a table, a piece of a rack, or a place where a piece may lie unread."""

    ways: Slot
    numbers: tuple[int, ...] = ()
    row: int | None = None
    cautions: tuple[Caution, ...] = ()

    @cached_property
    def shown(self) -> Way:
        return shown(self.ways)

    @property
    def on_a_rack(self) -> float:
        return sum(way.chance for way in self.ways if way.away)


@dataclass(frozen=True)
class Seen:
    source: str
    is_table: bool
    parts: tuple[Part, ...]
    reading: Reading | None = None
    """Settled. None for what was typed."""

    @property
    def slots(self) -> list[Slot]:
        return [part.ways for part in self.parts]

    @property
    def shown(self) -> list[Way]:
        return [part.shown for part in self.parts]

    def with_slots(self, slots: Sequence[Slot]) -> "Seen":
        return replace(self, parts=tuple(replace(p, ways=s) for p, s in zip(self.parts, slots, strict=True)))


def table_of(ways: Sequence[Way]) -> Table:
    return tuple(meld for way in ways if way.pieces for meld in way.melds or (way.pieces,))


def heap_of(ways: Sequence[Way]) -> tuple[Piece, ...]:
    return tuple(piece for way in ways for piece in way.pieces)


def seen_table(source: str, given: Reading | Rows, rules: RuleSet) -> Seen:
    if not isinstance(given, Reading):
        numbers, rows = count(), [tuple(row) for row in given]
        ways = (Way(row, 1, melds=(row,) * check_meld(row, rules).legal) for row in rows)
        parts = (Part([way], tuple(islice(numbers, len(way.labels))), row) for row, way in enumerate(ways))
        return Seen(source, True, tuple(parts))
    belief, reading = believe(given, rules), settled(given, rules)
    if not shows_a_table(belief):
        raise NoPiecesError(source, reading)
    unread = (_unread(c, belief.stray) for c in reading.cautions if c.meld is None and c.hides)
    return Seen(source, True, (*(_row(row, reading) for row in belief.rows), *unread), reading)


def shows_a_table(belief: Belief) -> bool:
    """A few strays beside a rack are none, unless a player says so."""
    lying = [row for row in belief.rows if row.rack <= 0.5]
    held = sum(len(row.numbers) for row in belief.rows if row.rack > 0.5)
    if any(not row.rack or (len(row.numbers) >= MIN_MELD and row.rack < 1 - LOOKING.public) for row in lying):
        return True
    return sum(len(row.numbers) for row in lying) > _MOST_STRAYS * held


def _row(row: RowBelief, reading: Reading) -> Part:
    chances = [*(way.chance * (1 - row.rack) for way in row.ways), row.rack]
    ways = weighed([*row.ways, Way((), 0, away=True)], chances)
    cautions = tuple(caution for caution in reading.cautions if caution.concerns(row.index))
    return Part(ways, row.numbers, row.index, cautions)


def _unread(caution: Caution, prior_odds: float = 1) -> Part:
    hides = caution.hides or 0
    ways = weighed([Way((), 0), Way((), 0, unread=ANY)], [1 - hides, hides * prior_odds])
    return Part(ways, cautions=(caution,))


def seen_rack(source: str, given: Reading | Sequence[Piece], rules: RuleSet, whole: bool = False) -> Seen:
    """With `whole`, a player has chosen the rows: all that are placed on a rack count, and no other."""
    if not isinstance(given, Reading):
        return Seen(source, False, tuple(Part([Way((piece,), 1)], (n,), 0) for n, piece in enumerate(given)))
    belief, reading = believe(given, rules), settled(given, rules)
    if whole:
        rows = [index for index, meld in enumerate(given.melds) if given.pieces[meld[0]].place == "rack"]
        others = []
    else:
        # Tiles that were tipped out to be counted are a jumble too, but that alone makes no rack.
        held = [row.index for row in belief.rows if row.rack > (0.5 if row.looks_held else LOOKING.count)]
        rows, rivals = nearest_rack(reading, held * any(row.looks_held for row in belief.rows), rules)
        lying = {number for row in belief.rows if row.index not in held for number in row.numbers}
        placed = (
            replace(seen, place="table") if n in lying else seen for n, seen in enumerate(reading.pieces)
        )
        others = list(_rows_in_question(belief, replace(reading, pieces=tuple(placed)), rows, rivals, rules))
    if not rows:
        raise NoPiecesError(source, reading)
    pieces = (Part(belief.pieces[number], (number,), row) for row in rows for number in reading.melds[row])
    unread = (*(c for c in reading.cautions if _may_add_to(c, reading, rows, rules)), *others)
    return Seen(source, False, (*pieces, *map(_unread, unread)), reading)


def _rows_in_question(
    belief: Belief, reading: Reading, rows: list[int], rivals: list[int], rules: RuleSet
) -> Iterator[Caution]:
    loose = loose_rows(reading, rows, rules)
    yield from (replace(caution_on("left_out", reading, row), hides=0.5) for row in loose)
    for row in belief.rows if len(rows) < len(belief.rows) else ():
        misplaced = 0.5 if row.index in rivals[:1] else min(row.rack, 1 - row.rack)
        if misplaced > _WORTH_A_THOUGHT and row.index not in loose:
            yield replace(caution_on("unclear_place", reading, row.index), hides=misplaced)


def _may_add_to(caution: Caution, reading: Reading, rows: list[int], rules: RuleSet) -> bool:
    """A rack is a heap, so where its rows end does not matter."""
    if not caution.hides or caution.code in OF_ROWS or (caution.outside and caution.hides < _WORTH_A_THOUGHT):
        return False
    if caution.meld is None:
        rack = [reading.pieces[number] for row in rows for number in reading.melds[row]]
        return not (caution.at and is_far_from(caution.at, rack, rules))
    if caution.code == "unclear_place":
        return len(rows) < len(
            reading.melds
        )  # All that a photo of a rack shows is the rack, wherever it lies.
    return caution.meld in rows or caution.code == "left_out"

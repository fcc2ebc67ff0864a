"""The rows that an answer rests on, typed or photographed, and the other ways to read them."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Literal, NamedTuple

from scorer.pieces import JOKER, Meld, Piece, Rows, Table
from scorer.rules import RuleSet
from vision.doubt.nearest_rack import is_far_from, loose_rows, nearest_rack
from vision.photo_errors import PhotoCode, PhotoError
from vision.reading import MOST_ALTERNATIVES, OF_ROWS, Caution, CautionCode, Reading, region_of

MOST_READINGS = 128
"""How many readings are tried before the answer is "unsure"."""
_MAY_HIDE = ("too_small", "blur", "unread")
_OF_OTHER_ROWS = ("unclear_place", "left_out")


class Ink(NamedTuple):
    """Pieces that share one doubt about their colour: all are of the `other` suit, or none is."""

    numbers: tuple[int, ...]
    other: str


Option = Piece | Literal["gone", "gap", "recoloured"]
"""Where there is no piece after all, its row either closes up or parts in two. An ink is recoloured."""
Slot = tuple[str, int | Ink]
"""A source, and an ink or the number of a piece in it: for a photo, the index into `Reading.pieces`."""
Changes = Mapping[Slot, Option]


class NoPiecesError(PhotoError):
    """A photo that shows nothing to rule on. `only_rack` says that it shows a rack but no table."""

    code: PhotoCode = "no_pieces"

    def __init__(self, source: str, reading: Reading) -> None:
        self.source, self.only_rack = source, bool(reading.pieces)
        found = "the photo shows only a rack or a hand" if self.only_rack else "no pieces were found"
        advice = ["Photograph the melds on the table."] if self.only_rack else []
        advice = advice or list(dict.fromkeys(caution.advice for caution in reading.cautions))
        super().__init__(" ".join([f"{found}.", *advice]))


@dataclass(frozen=True)
class Evidence:
    """One table or rack."""

    source: str
    rows: Mapping[int, Mapping[int, Piece]]
    """The likeliest pieces by their numbers, under the number of their row."""
    options: Mapping[Slot, Sequence[Option]] = field(default_factory=dict)
    cautions: tuple[Caution, ...] = ()
    typed: bool = True

    @classmethod
    def of_table(cls, source: str, given: Reading | Rows) -> "Evidence":
        if not isinstance(given, Reading):
            return cls._of_typed(source, given)
        rows = [i for i, meld in enumerate(given.melds) if given.pieces[meld[0]].place == "table"]
        unplaced = {caution.meld for caution in given.cautions if caution.code == "unclear_place"}
        rows = rows or [i for i in range(len(given.melds)) if unplaced & {i, None}]
        table = cls._of_reading(source, given, rows, given.cautions)
        # When more readings are open than are offered, a joker stands for the rest.
        wide_open = {
            slot: [*others, JOKER]
            for slot, others in table.options.items()
            if isinstance(slot[1], int) and len(given.pieces[slot[1]].alternatives) == MOST_ALTERNATIVES
        }
        return replace(table, options={**table.options, **wide_open})

    @classmethod
    def of_rack(
        cls, source: str, given: Reading | Sequence[Piece], rules: RuleSet, whole: bool = False
    ) -> "Evidence":
        """With `whole`, a player has chosen the rows: all that are placed on a rack count, and no other."""
        if not isinstance(given, Reading):
            return cls._of_typed(source, [given])
        if whole:
            rows = [i for i, meld in enumerate(given.melds) if given.pieces[meld[0]].place == "rack"]
            rivals, loose = list[int](), list[int]()
        else:
            rows, rivals = nearest_rack(given, rules)
            loose = loose_rows(given, rows, rules)
        # A rack is a heap, so where its rows end does not matter; and a lone row is the rack anywhere.
        harmless = (*OF_ROWS, "unclear_place") if len(given.melds) == 1 else OF_ROWS
        rack = [given.pieces[i] for row in rows for i in given.melds[row]]

        def is_elsewhere(caution: Caution) -> bool:
            return bool(rack and caution.meld is None and caution.at and is_far_from(caution.at, rack, rules))

        cautions = [c for c in given.cautions if not (c.code in harmless or c.is_beyond or is_elsewhere(c))]
        cautions += [_on_row("unclear_place", given, row) for row in rivals[:1]]
        cautions += [_on_row("left_out", given, row) for row in loose]
        return cls._of_reading(source, given, rows, cautions)

    @classmethod
    def _of_typed(cls, source: str, table: Rows) -> "Evidence":
        rows, count = {}, 0
        for index, row in enumerate(table):
            rows[index] = dict(enumerate(row, count))
            count += len(row)
        return cls(source, rows)

    @classmethod
    def _of_reading(
        cls, source: str, reading: Reading, chosen: Sequence[int], cautions: Sequence[Caution]
    ) -> "Evidence":
        if not chosen:
            raise NoPiecesError(source, reading)
        rows = {index: {i: reading.pieces[i].piece for i in reading.melds[index]} for index in chosen}
        options: dict[Slot, list[Option]] = {}
        inks = defaultdict(list)
        for meld in (reading.melds[index] for index in chosen):
            for i in meld:
                seen = reading.pieces[i]
                others = list(seen.alternatives)
                if seen.ink_may_be and (recoloured := Piece(seen.ink_may_be, seen.piece.rank)) in others:
                    others.remove(recoloured)
                    inks[seen.piece.suit, seen.ink_may_be].append(i)
                if others:
                    options[source, i] = [other or "gone" for other in others]
                    if None in others and i in meld[1:-1]:
                        options[source, i].append("gap")
        for (_, other_suit), numbers in inks.items():
            options[source, Ink(tuple(numbers), other_suit)] = ["recoloured"]
        relevant = (c for c in cautions if c.meld is None or c.meld in rows or c.code in _OF_OTHER_ROWS)
        return cls(source, rows, options, tuple(relevant), typed=False)

    @property
    def grave_cautions(self) -> tuple[Caution, ...]:
        return tuple(caution for caution in self.cautions if not caution.mild)

    @property
    def cautions_of_a_missed_piece(self) -> tuple[Caution, ...]:
        """The grave ones, and the mild ones that leave a place unseen."""
        return tuple(c for c in self.cautions if not c.mild or c.code in _MAY_HIDE)

    def parts(self, row: int, changes: Changes) -> Table:
        """What one row is after the changes: usually one meld, but possibly none or several."""
        inks = [ink for source, ink in changes if source == self.source and isinstance(ink, Ink)]
        melds: list[list[Piece]] = [[]]
        for number, likeliest in self.rows[row].items():
            suit = next((ink.other for ink in inks if number in ink.numbers), None)
            option = changes.get((self.source, number), Piece(suit, likeliest.rank) if suit else likeliest)
            if isinstance(option, Piece):
                melds[-1].append(option)
            elif option == "gap":
                melds.append([])
        return tuple(tuple(meld) for meld in melds if meld)

    def table(self, changes: Changes) -> Table:
        return tuple(meld for row in self.rows for meld in self.parts(row, changes))

    def heap(self, changes: Changes) -> Meld:
        return tuple(piece for meld in self.table(changes) for piece in meld)

    def slots(self) -> dict[Slot, Piece]:
        return {(self.source, n): piece for row in self.rows.values() for n, piece in row.items()}

    def options_in(self, row: int) -> dict[Slot, Sequence[Option]]:
        own = self.rows[row].keys()
        return {slot: others for slot, others in self.options.items() if own & numbers_of(slot)}

    def options_by_rank(self) -> dict[Slot, Sequence[Option]]:
        """For a heap: one option for each rank that differs from the likeliest piece's."""
        kept: dict[Slot, Sequence[Option]] = {}
        for slot, likeliest in self.slots().items():
            others = self.options.get(slot, ())
            ranks = {other.rank if isinstance(other, Piece) else None: other for other in others}
            ranks.pop(likeliest.rank, None)
            if ranks:
                kept[slot] = list(ranks.values())
        return kept


def numbers_of(slot: Slot) -> tuple[int, ...]:
    return slot[1].numbers if isinstance(slot[1], Ink) else (slot[1],)


def count_readings(options: Mapping[Slot, Sequence[Option]]) -> int:
    return math.prod(len(others) + 1 for others in options.values())


def readings(options: Mapping[Slot, Sequence[Option]]) -> Iterator[Changes]:
    """Every combination of options, starting with no change at all."""
    for choice in product(*([None, *others] for others in options.values())):
        yield {slot: option for slot, option in zip(options, choice, strict=True) if option}


def hinges(
    options: Mapping[Slot, Sequence[Option]], holds: Callable[[Changes], bool], most: int
) -> list[Slot]:
    """The doubtful pieces on which an answer hangs; none if it `holds` for every reading.

    About `most` readings are tried. Past that, it is taken to hang on every doubtful piece.
    """
    if sum(map(len, options.values())) > most:
        return list(options)
    alone = [slot for slot, others in options.items() if not all(holds({slot: other}) for other in others)]
    if alone:
        return alone
    if count_readings(options) > most:
        return list(options)
    together = sorted((changes for changes in readings(options) if len(changes) > 1), key=len)
    return next((list(changes) for changes in together if not holds(changes)), [])


def _on_row(code: CautionCode, reading: Reading, row: int) -> Caution:
    seen = reading.pieces[reading.melds[row][len(reading.melds[row]) // 2]]
    return Caution(code, region_of((seen.x, seen.y), reading.size), (seen.x, seen.y), row)

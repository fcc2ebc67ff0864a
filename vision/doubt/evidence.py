"""The rows that an answer rests on, typed or photographed, and the other ways to read them."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Literal

from scorer.pieces import Meld, Piece, Rows, Table
from scorer.rules import RuleSet
from vision.doubt.nearest_rack import is_far_from, nearest_rack
from vision.reading import Caution, PhotoError, Reading

MOST_READINGS = 128
"""How many readings are tried before the answer is "unsure"."""

Option = Piece | Literal["gone", "gap"]
"""Where there is no piece after all, its row either closes up or parts in two."""
Slot = tuple[str, int]
"""A source, and the number of a piece in it: for a photo, the index into `Reading.pieces`."""
Changes = Mapping[Slot, Option]


class NoPiecesError(PhotoError):
    """A photo that shows nothing to rule on. `only_rack` says that it shows a rack but no table."""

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
        return cls._of_reading(source, given, rows, given.cautions)

    @classmethod
    def of_rack(cls, source: str, given: Reading | Sequence[Piece], rules: RuleSet) -> "Evidence":
        if not isinstance(given, Reading):
            return cls._of_typed(source, [given])
        rows, rivals = nearest_rack(given, rules)
        # A rack is a heap, so where its rows end does not matter; and a lone row is the rack anywhere.
        harmless = ("unclear_row", "unclear_place") if len(given.melds) == 1 else ("unclear_row",)
        rack = [given.pieces[i] for row in rows for i in given.melds[row]]

        def is_elsewhere(caution: Caution) -> bool:
            return bool(rack and caution.meld is None and caution.at and is_far_from(caution.at, rack, rules))

        cautions = [c for c in given.cautions if c.code not in harmless and not is_elsewhere(c)]
        return cls._of_reading(source, given, rows, cautions + [_rival(given, row) for row in rivals[:1]])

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
        for meld in (reading.melds[index] for index in chosen):
            for i in meld:
                if others := reading.pieces[i].alternatives:
                    options[source, i] = [other or "gone" for other in others]
                    if None in others and i in meld[1:-1]:
                        options[source, i].append("gap")
        relevant = (c for c in cautions if c.meld is None or c.meld in rows or c.code == "unclear_place")
        return cls(source, rows, options, tuple(relevant), typed=False)

    @property
    def grave_cautions(self) -> tuple[Caution, ...]:
        return tuple(caution for caution in self.cautions if not caution.mild)

    def parts(self, row: int, changes: Changes) -> Table:
        """What one row is after the changes: usually one meld, but possibly none or several."""
        melds: list[list[Piece]] = [[]]
        for number, likeliest in self.rows[row].items():
            option = changes.get((self.source, number), likeliest)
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
        return {slot: others for slot, others in self.options.items() if slot[1] in self.rows[row]}

    def options_by(self, key: Callable[[Piece], Hashable]) -> dict[Slot, Sequence[Option]]:
        """For a heap: one option for each `key` that differs from the likeliest piece's."""
        likeliest, kept = self.slots(), {}
        for slot, others in self.options.items():
            kinds = {key(other) if isinstance(other, Piece) else "gone": other for other in others}
            kinds.pop(key(likeliest[slot]), None)
            if kinds:
                kept[slot] = list(kinds.values())
        return dict(kept)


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


def _rival(reading: Reading, row: int) -> Caution:
    """A second rack, as near as the chosen one."""
    seen = reading.pieces[reading.melds[row][len(reading.melds[row]) // 2]]
    across, down = seen.x / reading.size[0] - 0.5, seen.y / reading.size[1] - 0.5
    if abs(across) > abs(down):
        return Caution("unclear_place", "left" if across < 0 else "right", (seen.x, seen.y), row)
    return Caution("unclear_place", "top" if down < 0 else "bottom", (seen.x, seen.y), row)

"""Rows as links between neighbours, which can be weighed and joined across views."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from scorer import Table
from vision.reading import Reading

Neighbours = tuple[int, int]
"""Two pieces, in laid order."""


def links_of(melds: Iterable[Sequence[int]]) -> list[Neighbours]:
    return [link for meld in melds for link in pairwise(meld)]


def chained(count: int, links: Sequence[Neighbours]) -> tuple[tuple[int, ...], ...]:
    """The rows of `count` pieces. A link that would fork or close a row gives way to those before it."""
    row_of = {index: [index] for index in range(count)}
    for first, second in links:
        left, right = row_of[first], row_of[second]
        if left is not right and first in (left[0], left[-1]) and second in (right[0], right[-1]):
            row = (left if left[-1] == first else left[::-1]) + (right if right[0] == second else right[::-1])
            row_of.update(dict.fromkeys(row, row))
    ahead, rows = set(links), []
    for row in (row for index, row in row_of.items() if index == min(row)):
        votes = sum(((a, b) in ahead) - ((b, a) in ahead) for a, b in pairwise(row))
        rows.append(tuple(row if votes >= 0 else row[::-1]))
    return tuple(rows)


def row_numbers(melds: Sequence[Sequence[int]]) -> Mapping[int, int]:
    return {index: number for number, meld in enumerate(melds) for index in meld}


def melds_of(reading: Reading) -> Table:
    """The table, as it is likeliest to be read."""
    return tuple(tuple(reading.pieces[i].piece for i in meld) for meld in reading.melds_in("table"))


def only_rows(reading: Reading, rows: Iterable[int]) -> Reading:
    """The other rows go, with their cautions."""
    return only_pieces(reading, {index for row in rows for index in reading.melds[row]})


def only_pieces(reading: Reading, indices: Collection[int]) -> Reading:
    """They are numbered afresh, row by row. A row that is left empty goes, with its cautions."""
    rows = {n: row for n, meld in enumerate(reading.melds) if (row := [i for i in meld if i in indices])}
    numbers = {row: number for number, row in enumerate(rows)}
    kept = {old: new for new, old in enumerate(chain.from_iterable(rows.values()))}
    return Reading(
        reading.size,
        tuple(reading.pieces[index] for index in kept),
        tuple(tuple(kept[index] for index in row) for row in rows.values()),
        tuple(
            caution if caution.meld is None else replace(caution, meld=numbers[caution.meld])
            for caution in reading.cautions
            if caution.meld is None or caution.meld in numbers
        ),
    )


def with_rows(reading: Reading, rows: Sequence[Sequence[int]]) -> Reading:
    """The pieces of these rows, in the order that they had. A caution goes with its row's first piece."""
    kept = {old: new for new, old in enumerate(sorted(chain.from_iterable(rows)))}
    row_of = row_numbers(rows)
    moved = {n: next((row_of[i] for i in meld if i in kept), None) for n, meld in enumerate(reading.melds)}
    return Reading(
        reading.size,
        tuple(reading.pieces[index] for index in kept),
        tuple(tuple(kept[index] for index in row) for row in rows),
        tuple(
            caution if caution.meld is None else replace(caution, meld=moved[caution.meld])
            for caution in reading.cautions
            if caution.meld is None or moved[caution.meld] is not None
        ),
    )

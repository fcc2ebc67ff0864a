"""The house rule that borrowed pieces make a new meld.

An earlier meld's home is where three of its pieces still lie. It may hold only that meld's own pieces and
pieces from the rack. Runs that were joined end to end share a row, of which each has a stretch.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import NamedTuple

from scorer.accounts import NewTable, bits_of
from scorer.pieces import JOKER, Meld, Piece
from scorer.rules import MIN_MELD


class _Home(NamedTuple):
    """One account of one earlier meld. The numbers are sets of the new table's pieces, as bits."""

    stretch: int
    row: int
    claimed_elsewhere: int
    new_rows: int
    """The rows that its fixed jokers went to, which can be nobody's home."""
    from_rack: Meld


_Choices = dict[int, list[_Home]]


def first_added_to(before: Sequence[Meld], table: NewTable, from_rack: Counter[Piece] | None) -> int | None:
    """The index of an earlier meld for which no account of the turn has a home, or None."""
    if from_rack is None:
        from_rack = Counter(chain(*table.rows))
        from_rack.subtract(chain(*before))
        if missing := -from_rack:
            return next(index for index, meld in enumerate(before) if not missing.keys().isdisjoint(meld))
    choices = {
        index: sorted(set(_homes(meld, table, from_rack)), key=lambda home: (home.row - home.stretch, home))
        for index, meld in enumerate(before)
    }
    dead_ends: list[int] = []
    failed: set[object] = set()

    def settle(choices: _Choices, taken: int, home_rows: int, new_rows: int, rack: Counter[Piece]) -> bool:
        if (key := (tuple(choices), taken, home_rows, new_rows, frozenset(rack.items()))) in failed:
            return False
        if unclaimed := home_rows & ~taken:
            first = unclaimed & -unclaimed
            tries = [(i, home) for i, homes in choices.items() for home in homes if home.stretch & first]
        elif choices:
            tightest = min(choices, key=lambda index: len(choices[index]))
            tries = [(tightest, home) for home in choices[tightest]]
            dead_ends.extend(() if tries else (tightest,))
        else:
            return True
        for index, home in tries:
            state = (
                taken | home.stretch | home.claimed_elsewhere,
                home_rows | home.row,
                new_rows | home.new_rows,
            )
            left = rack - Counter(home.from_rack) if home.from_rack else rack
            others = {
                other: [home for home in homes if _fits(home, *state, left)]
                for other, homes in choices.items()
                if other != index
            }
            if settle(others, *state, left):
                return True
            dead_ends.append(index)
        failed.add(key)
        return False

    return None if settle(choices, 0, 0, 0, +from_rack) else dead_ends[0]


def _fits(home: _Home, taken: int, home_rows: int, new_rows: int, rack: Counter[Piece]) -> bool:
    if (home.stretch | home.claimed_elsewhere) & taken or home.row & new_rows or home.new_rows & home_rows:
        return False
    return all(home.from_rack.count(piece) <= rack[piece] for piece in home.from_rack)


def _homes(meld: Meld, table: NewTable, rack: Counter[Piece]) -> Iterator[_Home]:
    starts = [0, *accumulate(map(len, table.rows))]
    row_bits = [(1 << len(row)) - 1 << start for row, start in zip(table.rows, starts, strict=False)]
    own, most = Counter(meld), Counter(meld) + rack
    # Without a fixed joker, no account reaches beyond the home, so one is as good as another.
    enough = None if table.rules.joker_fixed and JOKER in meld else 1
    for row, pieces in enumerate(table.rows):
        if sum(piece in own for piece in pieces) + own[JOKER] < MIN_MELD:
            continue
        for first, end in _stretches(len(pieces)):
            held, stretch = Counter(pieces[first:end]), (1 << end - first) - 1 << starts[row] + first
            if held - most:
                continue
            accounts = table.accounts(meld, True, barred=row_bits[row] - stretch, home=row)
            for account in islice(accounts, enough):
                away = tuple(spot for spot in account if spot.row != row)
                added = held - (own - Counter(spot.piece for spot in away if not spot.shared))
                if not added - rack:
                    new_rows = sum({row_bits[spot.row] for spot in away})
                    yield _Home(stretch, row_bits[row], bits_of(away), new_rows, tuple(added.elements()))


def _stretches(length: int) -> Iterator[tuple[int, int]]:
    """The whole row, and each part of it that leaves room for other melds beside it."""
    cuts = [0, *range(MIN_MELD, length - MIN_MELD + 1), length]
    return ((first, end) for first in cuts for end in cuts if end - first >= MIN_MELD)

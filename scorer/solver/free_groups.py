"""The moves of one rank's groups, where the table may be rearranged at will.

Pieces of a rank make k groups when no suit gives more than k and they number 3k to 4k, so a state holds
only their total and the most that one suit gave.
"""

from collections.abc import Mapping
from functools import cache, lru_cache

from scorer.rules import MIN_MELD
from scorer.solver.sweep import GroupMoves, Lazy

IMPOSSIBLE = 99
"""More jokers than any box holds."""

Grouping = tuple[Mapping[int, GroupMoves], int]
"""For one suit: its table of moves, and the most copies that it can give."""


@lru_cache(maxsize=4096)
def group_tables(
    column: tuple[int, ...], jokers: int, largest: int, spare_jokers_fit: bool
) -> tuple[Grouping, ...]:
    """`column` counts each suit's copies of the rank, and `largest` is the size of the largest group."""
    tables = []
    for suit, have in enumerate(column):
        others = tuple(sorted(column[:suit] + column[suit + 1 :]))
        most = max(
            n for n in range(have + 1) if _fewest_jokers(n, n, others, largest, spare_jokers_fit) <= jokers
        )
        tables.append(
            (_table(have, tuple(sorted(column[suit + 1 :])), jokers, largest, spare_jokers_fit), most)
        )
    return tuple(tables)


def group_counts(total: int, most: int, jokers: int, largest: int) -> range:
    """The numbers of groups that `total` faces, at most `most` of a suit, can make with these jokers."""
    pieces = total + jokers
    if largest < MIN_MELD:
        return range(0 if pieces else 1)
    return range(max(most, -(-pieces // largest)), pieces // MIN_MELD + 1)


@cache
def _table(
    have: int, later: tuple[int, ...], jokers: int, largest: int, spare_jokers_fit: bool
) -> Lazy[int, GroupMoves]:
    def moves(state: int) -> GroupMoves:
        prepaid = _fewest_jokers(state >> 4, state & 15, (have, *later), largest, spare_jokers_fit)
        options = []
        for given in range(have + 1):
            total, most = (state >> 4) + given, max(state & 15, given)
            if later or spare_jokers_fit:
                needs = [_fewest_jokers(total, most, later, largest, spare_jokers_fit)]
            else:
                needs = [wild for wild in range(jokers + 1) if group_counts(total, most, wild, largest)]
            options.append([(total << 4 | most if later else 0, n - prepaid) for n in needs if n <= jokers])
        return options

    return Lazy(moves)


@cache
def _fewest_jokers(
    total: int, most: int, later: tuple[int, ...], largest: int, spare_jokers_fit: bool
) -> int:
    """However many of their copies the `later` suits give."""
    if later:
        gifts = range(later[0] + 1)
        return min(
            _fewest_jokers(total + n, max(most, n), later[1:], largest, spare_jokers_fit) for n in gifts
        )
    groups = max(most, -(-total // largest))
    # One face with two jokers is left to the runs, which can hold it just as well.
    if (groups and largest < MIN_MELD) or (spare_jokers_fit and total < 2 * groups):
        return IMPOSSIBLE
    return max(0, MIN_MELD * groups - total)

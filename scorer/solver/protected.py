"""The best layout of a stock when earlier melds have claims on it: fixed jokers, or three pieces together."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from operator import sub

from scorer.budget import spend
from scorer.melds import read_meld
from scorer.pieces import JOKER, Meld
from scorer.rules import MIN_MELD, RuleSet
from scorer.solver.placed_melds import Line, PlacedMeld
from scorer.solver.protected_groups import ProtectedGroups
from scorer.solver.protected_runs import ProtectedRuns
from scorer.solver.search import best_path
from scorer.solver.stock import Layout, Stock
from scorer.solver.sweep import Face, Plan
from scorer.solver.tallies import FromRack

_Racks = list[tuple[FromRack | None, ...]]
"""For each suit and place, what the earlier melds may grow by, where borrowed pieces are barred from them."""

# Tidying solves again and again with one meld fewer, which leaves most suits and ranks as they were.
_runs = lru_cache(maxsize=16)(ProtectedRuns)
_groups = lru_cache(maxsize=64)(ProtectedGroups)


def protected_melds(table: Sequence[Meld], rules: RuleSet) -> dict[int, Meld]:
    """The melds that the rules protect, by index, in their right order."""
    return {
        index: read_meld(meld, rules)[0]
        for index, meld in enumerate(table)
        if rules.keep_three or (rules.joker_fixed and JOKER in meld)
    }


def protected_layout(
    earlier: Sequence[Meld], stock: Stock, ceiling: int, spare_jokers_fit: bool
) -> Layout | None:
    best = None
    racks = _racks(earlier, stock)
    for lines in product(*(dict.fromkeys(_homes(meld, stock.rules)) for meld in earlier)):
        spend(50)
        homed: dict[Line, tuple[Meld, ...]] = {}
        for line, meld in zip(lines, earlier, strict=True):
            homed[line] = (*homed.get(line, ()), meld)
        if layout := _layout(stock, racks, homed, ceiling, spare_jokers_fit):
            best, ceiling = layout, layout.cost - 1
            if not layout.cost:
                break
    return best


def _homes(meld: Meld, rules: RuleSet) -> Iterator[Line]:
    """The suits and ranks in which the meld's claim can be met. Only one with two jokers has several."""
    yield from (sense.suit or sense.ranks[0] for sense in read_meld(meld, rules)[1])
    if not rules.joker_fixed and (jokers := meld.count(JOKER)) > 1:
        if jokers >= MIN_MELD:
            yield from (*rules.suits, *range(1, rules.top_rank + 1))
        yield from (line for piece in meld if piece.rank for line in (piece.suit, piece.rank))


def _racks(earlier: Sequence[Meld], stock: Stock) -> _Racks:
    rules = stock.rules
    if not (rules.keep_three and rules.borrowed_to_new_meld):
        return [(None,) * rules.longest_run] * len(rules.suits)
    *suits, (jokers, *_) = stock.keeping(chain(*earlier)).have
    racks: _Racks = []
    for (_, ones, *others), must in zip(suits, stock.must, strict=False):
        moved_to_top = must[-1] if rules.one_after_top else 0
        racks.append(tuple(FromRack(copies, jokers) for copies in (ones + moved_to_top, *others)))
    return racks


def _layout(
    stock: Stock, racks: _Racks, homed: dict[Line, tuple[Meld, ...]], ceiling: int, spare_jokers_fit: bool
) -> Layout | None:
    rules, jokers, columns = stock.rules, stock.jokers, stock.columns
    places = range(1, rules.longest_run + 1)
    ranks = [
        _groups(place, columns[place], column, homed.get(place, ()), jokers, rules, spare_jokers_fit)
        for place, column in zip(places, zip(*racks, strict=True), strict=True)
    ]
    suits = []
    for index, suit in enumerate(rules.suits):
        tied = (0, *(groups.least[index] for groups in ranks))
        have, must = (tuple(map(sub, counts[index], tied)) for counts in (stock.have, stock.must))
        if min(have) < 0:
            return None
        suits.append(
            _runs(suit, have, must, racks[index], homed.get(suit, ()), jokers, rules, spare_jokers_fit)
        )
    pool = jokers - sum(groups.owed[()] for groups in ranks) - sum(runs.prepaid for runs in suits)
    if pool < 0:
        return None
    faces: list[Face] = [
        (stock.price(place), runs.tables[place - 1], table)
        for place, groups in zip(places, ranks, strict=True)
        for runs, table in zip(suits, groups.tables, strict=True)
    ]
    path = best_path(Plan(faces, len(suits), jokers, pool), stock, ceiling, spare_jokers_fit=spare_jokers_fit)
    if path is None:
        return None
    rows: list[PlacedMeld] = []
    for first, runs in enumerate(suits):
        rows += runs.rows([move for move, _ in path.choices[first :: len(suits)]])
    for index, groups in enumerate(ranks):
        choices = path.choices[index * len(suits) : (index + 1) * len(suits)]
        used = groups.owed[()] + sum(wild for _, wild in choices)
        rows += groups.rows([move.grouped for move, _ in choices], used)
    return Layout(path.cost, rows, path.spare_jokers)

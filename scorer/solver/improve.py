"""The best layout that a budget allows, from a table that is already a legal one."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from random import Random

from scorer.budget import Budget, attempt, spend
from scorer.pieces import Meld, Piece
from scorer.rules import RuleSet
from scorer.solver.arrange import NO_CEILING, arrange
from scorer.solver.placed_melds import PlacedMeld, claims_met
from scorer.solver.protected import protected_melds
from scorer.solver.stock import Layout, Stock, cost_of

FIRST_TRY = 30_000
"""Steps that settle nearly every position."""
FIRST_LOCAL_SEARCH = 20_000
"""Steps for finding some move. Like the first try, they are taken even when time is up."""
NEIGHBOURHOOD_TRY = 3_000
MOST_FAILURES = 50
"""Neighbourhoods in a row that lay nothing more."""
NEIGHBOURHOOD_SIZES = ((0, 6), (1, 3), (2, 6), (4, 10), (6, 14), (9, 20))
"""The melds, and the pieces of the rack."""


def best_layout(
    table: Sequence[PlacedMeld],
    rack: Sequence[Piece],
    protected: Sequence[Meld],
    rules: RuleSet,
    budget: Budget | None,
    ceiling: int = NO_CEILING,
) -> tuple[Layout, bool]:
    """A legal layout, and whether it is proved that no cheaper one costs at most `ceiling`.

    The exact search has no layout to show until it ends. So where it is slow, a good one is found first.
    """
    stock, best = Stock.of(table, rack, rules), LocalSearch(table, rack, protected, rules)
    with attempt(steps=FIRST_TRY):
        return arrange(stock, protected, ceiling) or best.layout, True
    with attempt(steps=FIRST_LOCAL_SEARCH):
        best.improve()
    with attempt(budget):
        best.improve()
        return arrange(stock, protected, min(ceiling, best.layout.cost - 1)) or best.layout, True
    return best.layout, not best.layout.cost


class LocalSearch:
    """Lays more and more of the rack, by solving a few melds at a time around a piece that is left."""

    def __init__(
        self, table: Sequence[PlacedMeld], rack: Sequence[Piece], protected: Sequence[Meld], rules: RuleSet
    ) -> None:
        self.layout, self.rack = Layout(cost_of(rack, rules), list(table)), Counter(rack)
        self.protected, self.rules = protected, rules
        self.failures = 0
        self.rng = Random(0)

    def improve(self) -> None:
        while self.rack and self.failures < MOST_FAILURES:
            spend(1)
            self.failures += 1
            with attempt(steps=NEIGHBOURHOOD_TRY):
                self._solve_around(self.rng.choice(list(self.rack)))

    def _solve_around(self, piece: Piece) -> None:
        rules, (size, rack_size) = self.rules, self.rng.choice(NEIGHBOURHOOD_SIZES)

        def distance(pieces: Meld) -> float:
            return min(_distance(other, piece) for other in pieces) + self.rng.uniform(0, 3)

        rows = sorted(self.layout.rows, key=lambda row: distance(row.pieces))
        near, far = rows[:size], rows[size:]
        melds = [row.pieces for row in near]
        rack = sorted(self.rack.elements(), key=lambda other: distance((other,)))[:rack_size]
        protected, cost = list(protected_melds(melds, rules).values()), cost_of(rack, rules)
        found = arrange(Stock.of(near, rack, rules), protected, cost - 1)
        # Two legal turns in a row need not make one.
        if found and claims_met(self.protected, far + found.rows, rules):
            self.rack += Counter(chain(*melds))
            self.rack -= Counter(chain(*(row.pieces for row in found.rows)))
            self.layout = Layout(self.layout.cost - cost + found.cost, far + found.rows)
            self.failures = 0


def _distance(one: Piece, other: Piece) -> int:
    """How unlikely two pieces are to meet in a meld. A joker can help anywhere."""
    return abs(one.rank - other.rank) + (one.suit != other.suit) if one.rank and other.rank else 1

"""The best layout of a stock under any rules."""

from collections.abc import Iterator, Sequence
from functools import partial

from scorer.budget import spend
from scorer.pieces import JOKER, Meld
from scorer.rules import RuleSet
from scorer.solver.free import free_plan, free_rows
from scorer.solver.placed_melds import PlacedMeld, claims_met, with_joker
from scorer.solver.protected import protected_layout
from scorer.solver.search import best_path
from scorer.solver.stock import PIECE, Layout, Search, Stock, cost_of
from scorer.solver.stranded import without_stranded
from scorer.solver.top_ones import with_top_ones

NO_CEILING = PIECE * PIECE
SETTING_UP = 100
"""Steps."""


def arrange(stock: Stock, protected: Sequence[Meld] = (), ceiling: int = NO_CEILING) -> Layout | None:
    """The cheapest layout that meets the claims of the `protected` melds, if one costs at most `ceiling`."""
    if ceiling < 0:
        return None
    # No layout beats the best that ignores the claims, and that one is far quicker to find.
    layout = _with_every_joker(_free_layout, stock, (), ceiling)
    if layout is None or claims_met(protected, layout.rows, stock.rules):
        return layout
    return _with_every_joker(partial(protected_layout, protected), stock, protected, ceiling)


def _free_layout(stock: Stock, ceiling: int, spare_jokers_fit: bool) -> Layout | None:
    spend(SETTING_UP)
    rest = without_stranded(stock)
    if rest is None or rest[1] > ceiling:
        return None
    stock, stranded = rest
    path = best_path(
        free_plan(stock, spare_jokers_fit=spare_jokers_fit),
        stock,
        ceiling - stranded,
        spare_jokers_fit=spare_jokers_fit,
    )
    return Layout(path.cost + stranded, free_rows(path, stock), path.spare_jokers) if path else None


def _with_every_joker(
    search: Search,
    stock: Stock,
    protected: Sequence[Meld],
    ceiling: int,
) -> Layout | None:
    """A joker that nothing needs can nearly always go on the end of some meld, and `spare_jokers_fit`
    assumes that it can. Only when no meld will take it must all the uses of a joker be tried.
    """
    ideal = with_top_ones(search, stock, ceiling, True)
    if ideal is None or not ideal.spare_jokers:
        return ideal
    for rows in _with_spare_jokers(ideal, stock.rules):
        if claims_met(protected, rows, stock.rules):
            return Layout(ideal.cost, rows)
    best = None
    for count in range(stock.rack_jokers + 1):
        kept = (JOKER,) * count
        if ideal.cost + (price := cost_of(kept, stock.rules)) > ceiling:
            break
        if layout := with_top_ones(search, stock.keeping(kept), ceiling - price, False):
            best, ceiling = Layout(layout.cost + price, layout.rows), layout.cost + price - 1
    return best


def _with_spare_jokers(layout: Layout, rules: RuleSet) -> Iterator[list[PlacedMeld]]:
    """Each row in turn is offered them first, since a borrowed joker may not be welcome in every one."""
    for first in range(len(layout.rows)):
        rows, spare = layout.rows.copy(), layout.spare_jokers
        for index in range(first - len(rows), first):
            while spare and (longer := with_joker(rows[index], rules)):
                rows[index], spare = longer, spare - 1
        if not spare:
            yield rows

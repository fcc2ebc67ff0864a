"""The best layout of a stock under any rules."""

from collections.abc import Callable, Sequence
from functools import partial

from scorer.budget import spend
from scorer.pieces import Meld
from scorer.solver.free import free_plan, free_rows
from scorer.solver.protected import protected_layout
from scorer.solver.rows import claims_met, with_joker
from scorer.solver.search import best_path
from scorer.solver.stock import PIECE, Arrangement, Stock

NO_CEILING = PIECE * PIECE
SETTING_UP = 100
"""Steps."""


def arrange(stock: Stock, protected: Sequence[Meld] = (), ceiling: int = NO_CEILING) -> Arrangement | None:
    """The cheapest layout that meets the claims of the `protected` melds, if one costs at most `ceiling`."""
    if ceiling < 0:
        return None
    spend(SETTING_UP)
    # No layout beats the best that ignores the claims, and that one is far quicker to find.
    layout = _with_every_joker(partial(_free_layout, stock, ceiling), stock)
    if layout is None or claims_met(protected, layout.rows, stock.rules):
        return layout
    return _with_every_joker(partial(protected_layout, stock, protected, ceiling), stock)


def _free_layout(stock: Stock, ceiling: int, thrifty: bool) -> Arrangement | None:
    path = best_path(free_plan(stock, thrifty=thrifty), stock, ceiling, thrifty=thrifty)
    return Arrangement(path.cost, free_rows(path, stock), path.spare_jokers) if path else None


def _with_every_joker(search: Callable[[bool], Arrangement | None], stock: Stock) -> Arrangement | None:
    """A joker that nothing needs can nearly always go on the end of some meld, and the thrifty search
    assumes that it can. Only when every meld is full must all the uses of a joker be tried.
    """
    layout = search(True)
    if layout is None:
        return None
    rows, spare = layout.rows, layout.spare_jokers
    for index in range(len(rows)):
        while spare and (longer := with_joker(rows[index], stock.rules)):
            rows[index], spare = longer, spare - 1
    return search(False) if spare else Arrangement(layout.cost, rows)

"""Pieces that fit no meld of a stock at all. The sweep would learn of each only on reaching it."""

from dataclasses import replace

from scorer.rules import MIN_MELD
from scorer.solver.stock import Stock


def without_stranded(stock: Stock) -> tuple[Stock, int] | None:
    """The rest of the stock, and the cost of leaving those pieces. None if one is on the table."""
    partners = MIN_MELD - 1 - stock.jokers
    if partners <= 0:
        return stock, 0
    rules, have, cost = stock.rules, list(stock.have), 0
    # Which 1s are where is not settled yet.
    places = range(1 + rules.one_after_top, rules.top_rank + 1)
    columns = stock.columns
    ungrouped = [place for place in places if len(columns[place]) - columns[place].count(0) <= partners]
    for suit, must in enumerate(stock.must[:-1]):
        row = [*have[suit], 0, 0]
        for place in ungrouped:
            if not row[place]:
                continue
            far_below, below, _, above, far_above = row[place - 2 : place + 3] if place > 1 else (0, *row[:4])
            if partners == 1:
                in_run = far_below or below or above or far_above
            else:
                in_run = (below and (far_below or above)) or (above and far_above)
            if not in_run:
                if must[place]:
                    return None
                cost += row[place] * stock.price(place)
                row[place] = 0
        have[suit] = tuple(row[:-2])
    return (replace(stock, have=tuple(have)) if cost else stock), cost

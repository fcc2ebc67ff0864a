"""Where a run may end with a 1: how many 1s of each suit go after the top rank.

Carrying those counts from the first rank to the last would multiply the sweep's states by 81, or by 256 with
three copies. So each count is only given a range, within which the two ends choose without regard to each
other. That is a lower bound. Where they disagree, the range is split between their choices.
"""

from collections import Counter
from heapq import heappop, heappush
from itertools import count

from scorer.solver.placed_melds import PlacedMeld
from scorer.solver.stock import Layout, Search, Stock

Ranges = tuple[tuple[int, int], ...]
"""For each suit, the fewest and the most."""


def with_top_ones(search: Search, stock: Stock, ceiling: int, spare_jokers_fit: bool) -> Layout | None:
    """What `search` would find if it knew that the 1s at both ends are the same pieces."""
    if not stock.rules.one_after_top:
        return search(stock, ceiling, spare_jokers_fit)
    newest_first = count(0, -1)
    waiting: list[tuple[int, int, Ranges, Layout | None]] = [
        (0, next(newest_first), tuple((0, have[1]) for have in stock.have[:-1]), None)
    ]
    while waiting:
        least, _, ranges, layout = heappop(waiting)
        if layout is None:
            if layout := search(stock.with_top_ones(ranges), ceiling, spare_jokers_fit):
                heappush(waiting, (layout.cost, next(newest_first), ranges, layout))
        elif halves := _split(ranges, layout.rows, stock):
            for half in halves:
                heappush(waiting, (least, next(newest_first), half, None))
        else:
            return layout
    return None


def _split(ranges: Ranges, rows: list[PlacedMeld], stock: Stock) -> list[Ranges]:
    """Two halves that both rule this layout out, the likelier one last. None at all if the ends agree."""
    ones = Counter(
        (piece.suit, row.start + index > stock.rules.top_rank)
        for row in rows
        for index, piece in enumerate(row.pieces)
        if piece.rank == 1
    )
    for index, (suit, (fewest, most)) in enumerate(zip(stock.rules.suits, ranges, strict=True)):
        offered, taken = min(most, stock.have[index][1] - ones[suit, False]), ones[suit, True]
        if offered != taken:
            middle = min(offered, taken)
            halves = [(fewest, middle), (middle + 1, most)][:: 1 if taken < offered else -1]
            return [(*ranges[:index], half, *ranges[index + 1 :]) for half in halves]
    return []

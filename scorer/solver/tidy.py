"""Of the layouts that lay equally much, one that disturbs the table little."""

from collections.abc import Iterator, Sequence
from itertools import islice

from scorer.budget import Budget, attempt
from scorer.pieces import JOKER, Meld, Piece
from scorer.rules import RuleSet
from scorer.solver.arrange import arrange
from scorer.solver.placed_melds import PlacedMeld, by_place, claims_met, deal_groups, deal_runs
from scorer.solver.stock import Layout, Stock

_GROWTH = sorted(((low, high) for low in range(3) for high in range(3)), key=sum)[1:]
"""Pieces added below and above a run. Three more could be a run of their own."""
EFFORT, EFFORT_FOR_ONE = 60_000, 10_000
"""Steps for all melds, and for each. Proving that a meld is needed can cost more than finding the move."""


def tidy(
    layout: Layout,
    stock: Stock,
    table: Sequence[PlacedMeld],
    claims: dict[int, Meld],
    rack: Sequence[Piece],
    budget: Budget | None,
) -> tuple[set[int], list[Meld]]:
    """The indices of the melds of `table` that stay as they are, and the other melds afterwards.

    Each meld in turn is taken out of play if the rest can still lay as much.
    `claims` holds the protected melds, by index.
    """
    play = _InPlay(layout, stock, claims)
    # Adding to a meld is the easiest thing to do, so those that can take a rack piece stay in play longest.
    faces = {(piece.suit, piece.rank) for piece in rack}
    growing = [index for index, row in enumerate(table) if _can_take(row, faces, stock.rules)]
    others = [index for index in range(len(table)) if index not in growing]
    kept = {index for index in others if play.lift(index, table[index])}
    with attempt(budget, EFFORT):
        for index in others + growing:
            row = table[index]
            if index not in kept and (play.lift(index, row) or play.solve_without(index, row)):
                kept.add(index)
    kept |= {index for index in others + growing if index not in kept and play.lift(index, table[index])}
    whole: list[PlacedMeld] = []
    for index, old in enumerate(table):
        if index not in kept:
            whole += islice((row for row in _grown(old, play.rows, stock.rules) if play.lift(index, row)), 1)
    return kept, [row.pieces for row in whole + play.rows]


class _InPlay:
    """A best layout of the pieces that are still in play."""

    def __init__(self, layout: Layout, stock: Stock, claims: dict[int, Meld]) -> None:
        self.cost, self.rows = layout.cost, layout.rows
        self.stock, self.claims = stock, claims
        self.lifted: list[PlacedMeld] = []
        """Out of play, but still counted in `stock`."""

    def lift(self, index: int, row: PlacedMeld) -> bool:
        """Takes the row out of play, if dealing its suit or rank afresh is all that this needs."""
        rules = self.stock.rules
        dealt = _deal_without(row, [other for other in self.rows if other.line == row.line], rules)
        if dealt is None:
            return False
        rest = [other for other in self.rows if other.line != row.line] + dealt
        claims = self._claims_but(index)
        if not claims_met(list(claims.values()), rest, rules):
            return False
        self.rows, self.claims = rest, claims
        self.lifted.append(row)
        return True

    def solve_without(self, index: int, row: PlacedMeld) -> bool:
        """Takes the row out of play, if a layout of the rest that lays as much is soon found."""
        if self.lifted:
            self.stock, self.lifted = self.stock.without(self.lifted), []
        stock, claims = self.stock.without([row]), self._claims_but(index)
        with attempt(steps=EFFORT_FOR_ONE):
            if layout := arrange(stock, list(claims.values()), self.cost):
                self.cost, self.rows, self.stock, self.claims = layout.cost, layout.rows, stock, claims
                return True
        return False

    def _claims_but(self, index: int) -> dict[int, Meld]:
        return {other: meld for other, meld in self.claims.items() if other != index}


def _can_take(row: PlacedMeld, faces: set[tuple[str, int]], rules: RuleSet) -> bool:
    if isinstance(row.line, str):
        return (row.line, row.start - 1) in faces or (row.line, row.start + len(row.pieces)) in faces
    lacking = set(rules.suits).difference(piece.suit for piece in row.pieces)
    return len(row.pieces) < rules.largest_group and any((suit, row.line) in faces for suit in lacking)


def _grown(old: PlacedMeld, rows: list[PlacedMeld], rules: RuleSet) -> Iterator[PlacedMeld]:
    """The meld, whole, with pieces that `rows` has beside it."""
    near = [row for row in rows if row.line == old.line]
    if isinstance(old.line, int):
        if len(old.pieces) < rules.largest_group:
            extras = dict.fromkeys(p for row in near for p in row.pieces if p == JOKER or p not in old.pieces)
            yield from (PlacedMeld(old.line, 0, (*old.pieces, extra)) for extra in extras)
        return
    places, end = by_place(near, rules), old.start + len(old.pieces)
    for low, high in _GROWTH:
        below, above = places[max(0, old.start - low) : old.start], places[end : end + high]
        if all(below + above) and len(below + above) == low + high:
            pieces = (*(pieces[0] for pieces in below), *old.pieces, *(pieces[0] for pieces in above))
            yield PlacedMeld(old.line, old.start - low, pieces)


def _deal_without(old: PlacedMeld, near: list[PlacedMeld], rules: RuleSet) -> list[PlacedMeld] | None:
    if old in near:
        near.remove(old)
        return near
    if isinstance(old.line, str):
        places = by_place(near, rules)
        heaps = places[old.start :]
    else:
        heaps = [[piece for row in near for piece in row.pieces]] * len(old.pieces)
    for heap, piece in zip(heaps, old.pieces, strict=False):
        if piece not in heap:
            return None
        heap.remove(piece)
    return (
        deal_runs(old.line, places) if isinstance(old.line, str) else deal_groups(old.line, heaps[0], rules)
    )

"""The pieces that a move may use, as counts, and what the search makes of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorer.pieces import Piece
from scorer.rules import RuleSet
from scorer.scoring import rack_value
from scorer.solver.placed_melds import PlacedMeld

PIECE = 1 << 20
"""The cost of leaving a piece on the rack, before its points are added. It outweighs any rack's points."""

Counts = tuple[tuple[int, ...], ...]
"""A row for each suit, indexed by place. One more row holds the jokers, at rank 0."""


@dataclass(frozen=True)
class Stock:
    rules: RuleSet
    have: Counts
    """On the table or on the rack."""
    must: Counts
    """Those that have to end up on the table."""
    grouped: Counts
    """Those that lie in groups now. The search tries first to keep them there."""

    @classmethod
    def of(cls, table: Iterable[PlacedMeld], rack: Iterable[Piece], rules: RuleSet) -> "Stock":
        nothing = ((0,) * (rules.longest_run + 1),) * (len(rules.suits) + 1)
        return cls(rules, _changed(nothing, rack, 1, rules), nothing, nothing)._with(table, 1)

    @property
    def jokers(self) -> int:
        return self.have[-1][0]

    @property
    def rack_jokers(self) -> int:
        return self.jokers - self.must[-1][0]

    @property
    def columns(self) -> list[tuple[int, ...]]:
        """For each place, the copies that each suit has for groups."""
        ranks = list(zip(*self.have[:-1], strict=True))[: self.rules.top_rank + 1]
        return [*ranks, (0,) * len(self.rules.suits)]

    def price(self, place: int) -> int:
        """Of leaving a copy. A 1 is paid for at the first place, not after the top rank."""
        return PIECE + place if place <= self.rules.top_rank else 0

    def with_top_ones(self, ranges: Sequence[tuple[int, int]]) -> "Stock":
        """With between the fewest and the most of each suit's 1s moved to the place after the top rank."""
        have, must = list(self.have), list(self.must)
        for suit, (fewest, most) in enumerate(ranges):
            have[suit] = (0, have[suit][1] - fewest, *have[suit][2:-1], most)
            must[suit] = (0, max(0, must[suit][1] - most), *must[suit][2:-1], fewest)
        return replace(self, have=tuple(have), must=tuple(must))

    def undecided_ones(self, suit: int) -> int:
        """Those that may go to either end, and so are left at the first place for nothing."""
        return self.have[suit][-1] - self.must[suit][-1] if self.rules.one_after_top else 0

    def keeping(self, pieces: Iterable[Piece]) -> "Stock":
        """With these pieces no longer to be had."""
        return replace(self, have=_changed(self.have, pieces, -1, self.rules))

    def without(self, table: Iterable[PlacedMeld]) -> "Stock":
        return self._with(table, -1)

    def _with(self, table: Iterable[PlacedMeld], by: int) -> "Stock":
        rules, pieces, grouped = self.rules, list[Piece](), list[Piece]()
        for row in table:
            pieces += row.pieces
            grouped += () if row.start else row.pieces
        have, must = _changed(self.have, pieces, by, rules), _changed(self.must, pieces, by, rules)
        return Stock(rules, have, must, _changed(self.grouped, grouped, by, rules))


class Layout(NamedTuple):
    cost: int
    """Of what stays on the rack."""
    rows: list[PlacedMeld]
    spare_jokers: int = 0
    """Counted as laid, but not yet given a place."""


Search = Callable[[Stock, int, bool], Layout | None]
"""Takes a ceiling on the cost, and whether to assume that spare jokers fit somewhere."""


def cost_of(rack: Sequence[Piece], rules: RuleSet) -> int:
    return PIECE * len(rack) + rack_value(rack, rules)


def _changed(counts: Counts, pieces: Iterable[Piece], by: int, rules: RuleSet) -> Counts:
    rows = [list(row) for row in counts]
    for piece in pieces:
        rows[rules.suits.index(piece.suit) if piece.rank else -1][piece.rank] += by
    return tuple(map(tuple, rows))

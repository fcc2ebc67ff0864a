"""Melds with their meaning spelt out, and how counts of pieces are dealt into them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorer.claims import wronged_as_read
from scorer.melds import Sense, rank_at, read_meld
from scorer.pieces import JOKER, Meld, Piece
from scorer.rules import MIN_MELD, RuleSet
from scorer.solver.free_groups import group_counts

Line = str | int
"""The suit of a run, or the rank of a group."""


class PlacedMeld(NamedTuple):
    line: Line
    start: int
    """A run rises from this place. 0 for a group."""
    pieces: Meld

    @classmethod
    def of(cls, meld: Meld, rules: RuleSet) -> "PlacedMeld":
        """A valid meld, in its best sense."""
        order, (sense, *_) = read_meld(meld, rules)
        first, second, *_ = ranks = sense.ranks
        if sense.suit is None:
            return cls(first, 0, order)
        return (
            cls(sense.suit, first, order) if second == first + 1 else cls(sense.suit, ranks[-1], order[::-1])
        )

    def sense(self, rules: RuleSet) -> Sense:
        if isinstance(self.line, int):
            return Sense("group", None, (self.line,) * len(self.pieces))
        return Sense("run", self.line, tuple(rank_at(self.start + n, rules) for n in range(len(self.pieces))))


def claims_met(
    protected: Sequence[Meld],
    rows: Sequence[PlacedMeld],
    rules: RuleSet,
    from_rack: Counter[Piece] | None = None,
) -> bool:
    if not protected:
        return True
    melds, senses = [row.pieces for row in rows], [[row.sense(rules)] for row in rows]
    return (
        wronged_as_read(protected, melds, senses, rules, keep_three=rules.keep_three, from_rack=from_rack)
        is None
    )


def deal_runs(suit: str, places: Sequence[Sequence[Piece]]) -> list[PlacedMeld] | None:
    """Runs that take all the pieces listed at each place, or None if there are no such runs."""
    rows: list[PlacedMeld] = []
    growing: list[list[Piece]] = []
    for place, pieces in enumerate((*places, ())):
        while len(growing) > len(pieces):
            oldest = growing.pop(0)
            if len(oldest) < MIN_MELD:
                return None
            rows.append(PlacedMeld(suit, place - len(oldest), tuple(oldest)))
        if pieces:
            growing += [[] for _ in range(len(pieces) - len(growing))]
            for run, piece in zip(growing, pieces, strict=True):
                run.append(piece)
    return rows


def deal_groups(rank: int, pieces: Sequence[Piece], rules: RuleSet) -> list[PlacedMeld] | None:
    """Groups that take all of these pieces, or None if there are no such groups."""
    suits = Counter(piece.suit for piece in pieces)
    jokers = suits.pop(JOKER.suit, 0)
    counts = group_counts(len(pieces) - jokers, max(suits.values(), default=0), jokers, rules.largest_group)
    if not counts:
        return None
    ordered = [Piece(suit, rank) for suit in rules.suits for _ in range(suits[suit])] + [JOKER] * jokers
    return [PlacedMeld(rank, 0, tuple(ordered[first :: counts[0]])) for first in range(counts[0])]


def by_place(runs: Sequence[PlacedMeld], rules: RuleSet) -> list[list[Piece]]:
    places: list[list[Piece]] = [[] for _ in range(rules.longest_run + 1)]
    for run in runs:
        for place, piece in enumerate(run.pieces, run.start):
            places[place].append(piece)
    return places


def with_joker(row: PlacedMeld, rules: RuleSet) -> PlacedMeld | None:
    """The row with one more joker, and all its pieces meaning what they did."""
    size = len(row.pieces)
    if row.start + size <= rules.longest_run if row.start else size < rules.largest_group:
        return PlacedMeld(row.line, row.start, (*row.pieces, JOKER))
    return PlacedMeld(row.line, row.start - 1, (JOKER, *row.pieces)) if row.start > 1 else None

"""The openings that a heap of pieces holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

from scorer.budget import spend
from scorer.melds import meld_points, rank_at
from scorer.pieces import JOKER, Meld, Piece, Table
from scorer.rules import CLASSIC, MIN_MELD, RuleSet


def could_open(rack: Iterable[Piece], rules: RuleSet = CLASSIC) -> bool:
    return find_opening(rack, rules) is not None


def find_opening(rack: Iterable[Piece], rules: RuleSet = CLASSIC) -> Table | None:
    """Melds of the rack's own pieces that reach the opening, or None."""
    return next(openings(rack, rules), None)


def openings(rack: Iterable[Piece], rules: RuleSet) -> Iterator[Table]:
    """An opening for each choice of pieces that makes one with no meld to spare."""
    most = 1 if rules.opening_in_one_meld else None
    for melds, points in _layouts(Counter(rack), rules, most):
        if points >= rules.opening_points:
            yield melds


def best_points(rack: Iterable[Piece], rules: RuleSet, *, one_meld: bool) -> int:
    """What the pieces' best melds count. The search stops once that reaches the opening."""
    best = 0
    for _, points in _layouts(Counter(rack), rules, 1 if one_meld else None):
        best = max(best, points)
        if best >= rules.opening_points:
            break
    return best


def _layouts(rack: Counter[Piece], rules: RuleSet, most: int | None) -> Iterator[tuple[Table, int]]:
    """Sets of up to `most` melds, with their points; one that reaches the opening is not added to."""
    melds = list(_melds_within(rack, rules))
    yield from _packings(melds, rack, rules, most)
    # A joker may also stand for a piece that is on the rack. Such melds are many, and seldom needed.
    if jokers := rack[JOKER]:
        yield from _packings(
            (m for meld in melds for m in _with_spare_jokers(meld, jokers)), rack, rules, most
        )


def _packings(
    candidates: Iterable[Meld], rack: Counter[Piece], rules: RuleSet, most: int | None
) -> Iterator[tuple[Table, int]]:
    # The rack is one integer, a byte for each face, whose top bits show when a meld takes too many.
    shifts = {piece: 8 * index for index, piece in enumerate(rack)}
    guards = sum(0x80 << shift for shift in shifts.values())
    best_order: dict[int, tuple[int, Meld]] = {}
    for meld in candidates:
        spend(5)
        takes = sum(1 << shifts[piece] for piece in meld)
        if (points := meld_points(meld, rules)) > best_order.get(takes, (0,))[0]:
            best_order[takes] = points, meld
    ranked = sorted(((*found, takes) for takes, found in best_order.items()), key=lambda m: -m[0])
    reached: dict[int, int] = {}

    def extend(
        left: int, melds: Table, total: int, fitting: list[tuple[int, Meld, int]]
    ) -> Iterator[tuple[Table, int]]:
        spend(1 + len(fitting))
        for points, meld, takes in fitting:
            rest, now = left - takes, total + points
            if reached.get(rest, -1) >= min(now, rules.opening_points):
                continue
            reached[rest] = now
            yield (*melds, meld), now
            if now < rules.opening_points and len(melds) + 1 != most:
                still = [m for m in fitting if (rest - m[2]) & guards == guards]
                yield from extend(rest, (*melds, meld), now, still)

    return extend(guards + sum(min(count, 0x7F) << shifts[p] for p, count in rack.items()), (), 0, ranked)


def _melds_within(rack: Counter[Piece], rules: RuleSet) -> Iterator[Meld]:
    jokers = rack[JOKER]
    for rank in range(1, rules.top_rank + 1):
        held = [piece for suit in rules.suits if (piece := Piece(suit, rank)) in rack]
        for size in range(MIN_MELD, rules.largest_group + 1):
            for wild in range(min(jokers, size) + 1):
                yield from (faces + (JOKER,) * wild for faces in combinations(held, size - wild))
    for suit in rules.suits:
        for start in range(1, rules.longest_run - 1):
            run: Meld = ()
            for place in range(start, rules.longest_run + 1):
                piece = Piece(suit, rank_at(place, rules))
                run += (piece if rack[piece] > run.count(piece) else JOKER,)
                if run.count(JOKER) > jokers:
                    break
                if len(run) >= MIN_MELD:
                    yield run


def _with_spare_jokers(meld: Meld, jokers: int) -> Iterator[Meld]:
    faces = [index for index, piece in enumerate(meld) if piece.rank]
    for spare in range(jokers - meld.count(JOKER) + 1):
        for swapped in combinations(faces, spare):
            yield tuple(JOKER if index in swapped else piece for index, piece in enumerate(meld))

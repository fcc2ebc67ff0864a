"""Random tables of melds, valid or with one planted fault, to render and rule on."""

from collections import Counter

from scorer import JOKER, Piece, RuleSet, check_meld, check_table
from vision.training.artwork.paint import Rng, pick

Table = list[list[Piece]]

FAULTS = (
    "too_short",
    "too_long",
    "duplicate_suit",
    "duplicate_rank",
    "gap",
    "wraps",
    "mixed",
    "too_many_copies",
    "opening_too_low",
)
_LIKE_SUITS = {"tiles": ("ro", "ry", "kb", "gb"), "french": ("hd", "cs"), "spanish": ("oc", "eb")}
_LIKE_RANKS = ({6, 9}, {3, 8}, {1, 7}, {5, 6}, {12, 13}, {10, 11})


def _meld(rng: Rng, rules: RuleSet) -> list[Piece]:
    if rng.random() < 0.45:
        rank = int(rng.integers(1, rules.top_rank + 1))
        meld = [Piece(rules.suits[i], rank) for i in rng.permutation(len(rules.suits))[: rng.integers(3, 5)]]
    else:
        suit, length = pick(rng, rules.suits), pick(rng, (3, 3, 4, 4, 5, 6, 7))
        start = int(rng.integers(1, rules.top_rank - length + 2))
        meld = [Piece(suit, start + step) for step in range(length)]
    if rng.random() < 0.2:
        meld[rng.integers(len(meld))] = JOKER
    return meld


def valid_table(rng: Rng, rules: RuleSet, pieces: int) -> Table:
    """At least `pieces` pieces, which should leave a third of the box unused."""
    table: Table = []
    left = Counter(rules.all_pieces)
    while sum(map(len, table)) < pieces:
        meld = _meld(rng, rules)
        if not Counter(meld) - left:
            table.append(meld)
            left -= Counter(meld)
    return table


def _spoiled(rng: Rng, rules: RuleSet, fault: str) -> Table:
    """Melds that are one slip away from valid ones, and that may have the fault."""
    meld = _meld(rng, rules)
    if fault == "too_many_copies":
        suit, rank = pick(rng, rules.suits), int(rng.integers(3, rules.top_rank - 1))
        return [[Piece(suit, rank - i % 3 + step) for step in range(3)] for i in range(rules.copies + 1)]
    if fault == "wraps":
        suit = pick(rng, rules.suits)
        return [[Piece(suit, rank) for rank in (rules.top_rank - 1, rules.top_rank, 1)]]
    place = int(rng.integers(len(meld)))
    slip = (
        Piece(pick(rng, rules.suits), meld[place].rank or 1) if rng.random() < 0.5 else pick(rng, rules.faces)
    )
    before, here, after = meld[:place], meld[place], meld[place + 1 :]
    return [pick(rng, (before + after, [*before, slip, *after], [*before, here, slip, *after], meld))]


def faulty_table(rng: Rng, rules: RuleSet, pieces: int, fault: str) -> Table:
    """`opening_too_low` gives an opening; any other fault lies among about `pieces` valid pieces."""
    opening = fault == "opening_too_low"
    while True:
        spoiled = _spoiled(rng, rules, fault)
        if check_table(spoiled, rules, opening=opening).reason != fault:
            continue
        table = spoiled + ([] if opening else valid_table(rng, rules, pieces))
        surplus = Counter(piece for meld in table for piece in meld) - Counter(rules.all_pieces)
        if surplus.total() == (fault == "too_many_copies"):
            return [table[index] for index in rng.permutation(len(table))]


def _look_alikes(piece: Piece, rules: RuleSet) -> list[Piece]:
    suits = [set(pair) for pair in _LIKE_SUITS[rules.box]]
    return [
        other
        for other in rules.faces
        if (other.rank == piece.rank and {other.suit, piece.suit} in suits)
        or (other.suit == piece.suit and {other.rank, piece.rank} in _LIKE_RANKS)
    ]


def look_alike_table(rng: Rng, rules: RuleSet, pieces: int) -> Table:
    """One meld is spoiled by a piece that a player, or the reader, could take for the right one."""
    while True:
        table = valid_table(rng, rules, pieces)
        meld = table[rng.integers(len(table))]
        place = rng.integers(len(meld))
        meld[place] = pick(rng, _look_alikes(meld[place], rules) or [meld[place]])
        surplus = Counter(piece for meld in table for piece in meld) - Counter(rules.all_pieces)
        if not (surplus or check_meld(meld, rules).legal):
            return table

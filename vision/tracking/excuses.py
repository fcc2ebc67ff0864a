"""Nobody checks the camera's reading before it accuses, so it asks more of a fault than the referee does."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, product

from scorer import Meld, Piece, RuleSet, Table, check_meld, check_table
from vision.reading import SURE_FROM, Reading
from vision.tracking.changes import ruled
from vision.tracking.rows import melds_of

_LOOK_ALIKE = {
    frozenset(pair)
    for ranks in ((6, 8, 9), (10, 11, 13), (11, 12, 13), (3, 8), (5, 6), (1, 7), (2, 7), (1, 11))
    for pair in combinations(ranks, 2)
}
_A_WHOLE_MELD = 3


def look_alike(one: Piece, other: Piece) -> bool:
    return one != other and (
        one.rank == other.rank or (one.suit == other.suit and {one.rank, other.rank} in _LOOK_ALIKE)
    )


def may_be_innocent(before: Reading, after: Reading, rules: RuleSet, opening: bool) -> bool:
    old, new = melds_of(before), melds_of(after)
    had, has = Counter(chain(*old)), Counter(chain(*new))
    gone, come = had - has, has - had
    if (
        not check_table(old, rules).legal
        or _may_be_out_of_sight(before, gone)
        or _rests_on_several_doubts(after, rules)
    ):
        return True
    others = chain(
        _with_none_gone(old, new, list(gone.elements()), come),
        ((old, table) for table in _with_one_misread(new, come, rules)),
        ((old, table) for table in _with_a_row_in_one_ink(new)),
        ((old, table) for table in _with_one_unread(old, new, gone, rules)),
    )
    return any(_is_faultless(*tables, rules, opening) for tables in others)


def _may_be_out_of_sight(before: Reading, gone: Counter[Piece]) -> bool:
    """Melds are hidden or pushed out of the frame far more often than taken, and a weak piece was none."""
    if not gone:
        return False
    return (
        gone.total() >= _A_WHOLE_MELD
        or any(sum(piece not in gone for piece in meld) < 2 for meld in melds_of(before))
        or all(seen.confidence < SURE_FROM for seen in before.pieces if seen.piece in gone)
    )


def _rests_on_several_doubts(after: Reading, rules: RuleSet) -> bool:
    rows = ([after.pieces[index] for index in meld] for meld in after.melds)
    blamed = (row for row in rows if not check_meld([seen.piece for seen in row], rules).legal)
    return sum(seen.confidence < SURE_FROM for seen in chain(*blamed)) > 1


def _with_none_gone(
    old: Table, new: Table, gone: Sequence[Piece], come: Counter[Piece]
) -> Iterator[tuple[Table, Table]]:
    """Each piece that is gone may be a look-alike that has come, misread then or now."""
    if not gone:
        yield old, new
        return
    for other in (other for other in come if look_alike(gone[0], other)):
        left = come - Counter([other])
        for then in _replacing(old, gone[0], other):
            yield from _with_none_gone(then, new, gone[1:], left)
        for now in _replacing(new, other, gone[0]):
            yield from _with_none_gone(old, now, gone[1:], left)


def _replacing(table: Table, piece: Piece, by: Piece) -> Iterator[Table]:
    for row, meld in enumerate(table):
        for place in (place for place, own in enumerate(meld) if own == piece):
            yield _with_row(table, row, (*meld[:place], by, *meld[place + 1 :]))


def _with_one_misread(table: Table, come: Counter[Piece], rules: RuleSet) -> Iterator[Table]:
    for piece, other in product(come, rules.faces):
        if look_alike(piece, other):
            yield from _replacing(table, piece, other)


def _with_a_row_in_one_ink(table: Table) -> Iterator[Table]:
    """Dark blue passes for black, and red for orange, on several tiles at once."""
    for row, meld in enumerate(table):
        suits = {piece.suit for piece in meld if not piece.is_joker}
        for suit in suits if len(suits) == 2 else ():
            yield _with_row(table, row, tuple(p if p.is_joker else Piece(suit, p.rank) for p in meld))


def _with_one_unread(old: Table, new: Table, gone: Counter[Piece], rules: RuleSet) -> Iterator[Table]:
    """A piece that is gone may lie in a new row that lacks just it. From its old row, it was taken."""
    earlier = [sorted(meld) for meld in old]
    for piece, (row, meld) in product(gone, enumerate(new)):
        if not check_meld(meld, rules).legal and sorted((*meld, piece)) not in earlier:
            yield _with_row(new, row, (*meld, piece))


def _with_row(table: Table, row: int, meld: Meld) -> Table:
    return (*table[:row], meld, *table[row + 1 :])


def _is_faultless(old: Table, new: Table, rules: RuleSet, opening: bool) -> bool:
    ruling = ruled(old, new, rules, opening)
    return ruling.legal if ruling else check_table(old, rules).legal

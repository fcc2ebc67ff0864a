"""The house rule that a joker which leaves its meld ends the turn in a new one.

A joker has left when no other piece of its meld lies with it, and a row is new unless it holds three pieces
of one earlier meld. Twins and jokers hide which piece went where, so this looks for any origins of the pieces
in the jokers' rows that obey the rule.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain

from scorer.pieces import JOKER, Meld, Piece
from scorer.rules import MIN_MELD

_RACK = -1
"""Any other origin is the index of an earlier meld."""

_Held = tuple[tuple[int, int, bool], ...]
"""For pieces that were traced: their row, their earlier meld, and whether each is a joker under the rule."""


def first_strayed(before: Sequence[Meld], after: Sequence[Meld]) -> int | None:
    """The index of an earlier meld whose joker left it for one that is not new, or None."""
    with_joker = {index for index, meld in enumerate(before) if JOKER in meld}
    rows = [row for row in after if JOKER in row]
    from_rack = Counter(chain(*after)) - Counter(chain(*before))

    def obeyed(by: set[int]) -> bool:
        return _traceable(before, rows, from_rack, by)

    def companions(index: int) -> int:
        return max((Counter(before[index]) & Counter(row)).total() for row in rows)

    if not with_joker or obeyed(with_joker):
        return None
    return min(sorted(with_joker), key=lambda index: (not obeyed(with_joker - {index}), companions(index)))


def _traceable(
    before: Sequence[Meld], rows: Sequence[Meld], from_rack: Counter[Piece], bound: set[int]
) -> bool:
    """Whether each piece of `rows` can have an origin, with the jokers of the `bound` melds obeying."""
    # Twins are traced one after another, so only one piece's origins are ever in hand.
    spots = sorted((piece, row) for row, meld in enumerate(rows) for piece in meld)
    origins: dict[Piece, tuple[int, ...]] = {piece: (_RACK,) * from_rack[piece] for piece, _ in spots}
    for index, meld in enumerate(before):
        origins |= {
            piece: origins[piece] + (index,) * meld.count(piece) for piece in meld if piece in origins
        }
    last_chance = {(row, origin): at for at, (piece, row) in enumerate(spots) for origin in origins[piece]}

    @cache
    def trace(
        at: int, unused: tuple[int, ...], held: _Held, old: frozenset[int], left: frozenset[int]
    ) -> bool:
        """`old` rows hold three pieces of one meld, and `left` rows a joker that has left its own."""
        if at == len(spots):
            return True
        piece, row = spots[at]
        unused = unused or origins[piece]
        twin_follows = at + 1 < len(spots) and spots[at + 1][0] == piece
        for origin, choice in {origin: choice for choice, origin in enumerate(unused)}.items():
            now = held if origin == _RACK else (*held, (row, origin, piece == JOKER and origin in bound))
            together = Counter(each[:2] for each in now)
            settled = {pair for pair in together if last_chance[pair] <= at}
            now_old = old | {pair[0] for pair, count in together.items() if count >= MIN_MELD}
            now_left = left | {pair[0] for pair in settled if together[pair] == 1 and (*pair, True) in now}
            rest = unused[:choice] + unused[choice + 1 :] if twin_follows else ()
            unsettled = tuple(sorted(each for each in now if each[:2] not in settled))
            if not now_old & now_left and trace(at + 1, rest, unsettled, now_old, now_left):
                return True
        return False

    return trace(0, (), (), frozenset(), frozenset())

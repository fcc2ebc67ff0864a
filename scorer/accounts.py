"""The accounts of one earlier meld: where its pieces may have gone, such that it was treated well."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from scorer.melds import Sense, joker_meanings, stands_for
from scorer.pieces import Meld, Piece
from scorer.rules import MIN_MELD, RuleSet


class Spot(NamedTuple):
    """Where on the new table a piece of an earlier meld may be accounted for. Every piece is one bit."""

    row: int
    bit: int
    piece: Piece
    shared: bool
    """A piece swapped in for a joker may also count for the meld that it came from."""


Account = tuple[Spot, ...]
"""The pieces that show it: three that lie together, and each fixed joker with a companion."""


class NewTable:
    def __init__(self, rows: Sequence[Meld], senses: Sequence[Sequence[Sense]], rules: RuleSet) -> None:
        self.rows, self.rules = rows, rules
        self.faces: dict[Piece, list[Spot]] = {}
        self.jokers: list[tuple[Spot, set[Piece]]] = []
        bit = 1
        for row, (meld, options) in enumerate(zip(rows, senses, strict=True)):
            for index, piece in enumerate(meld):
                spot = Spot(row, bit, piece, shared=False)
                if piece.rank:
                    self.faces.setdefault(piece, []).append(spot)
                else:
                    means = {face for sense in options for face in stands_for(meld, sense, index, rules)}
                    self.jokers.append((spot, means))
                bit <<= 1

    def claims(self, meld: Meld, keep_three: bool, taken: int = 0) -> Iterator[int]:
        """The bits of each account that needs none of those `taken`."""
        return map(bits_of, self.accounts(meld, keep_three, taken=taken))

    def accounts(
        self, meld: Meld, keep_three: bool, *, taken: int = 0, barred: int = 0, home: int | None = None
    ) -> Iterator[Account]:
        """Bits `taken` can still be shared, and those `barred` cannot. `home` is the row for the three."""

        def free(spots: list[Spot]) -> list[Spot]:
            return [spot for spot in spots if not spot.bit & (barred if spot.shared else barred | taken)]

        faces = [free(self.faces.get(piece, [])) for piece in meld if piece.rank]
        tried: set[frozenset[Spot]] = set()
        for meanings in joker_meanings(meld, self.rules):
            jokers = [free(self._spots_for_joker(face)) for face in meanings]
            if not self.rules.joker_fixed:
                yield from _kept(faces + jokers, (), keep_three, home)
                continue
            for placed in _placements(jokers, frozenset(), set()):
                if placed not in tried:
                    tried.add(placed)
                    yield from _kept(faces, tuple(placed), keep_three, home)

    def _spots_for_joker(self, face: Piece) -> list[Spot]:
        stayed = [spot for spot, means in self.jokers if face in means or not self.rules.joker_fixed]
        return stayed + [spot._replace(shared=True) for spot in self.faces.get(face, [])]


def bits_of(account: Account) -> int:
    """The pieces that no other meld may claim."""
    return sum(spot.bit for spot in account if not spot.shared)


def _placements(
    jokers: list[list[Spot]], placed: frozenset[Spot], seen: set[frozenset[Spot]]
) -> Iterator[frozenset[Spot]]:
    """Each set of spots that gives every joker one of its own."""
    if len(placed) == len(jokers):
        yield placed
        return
    for spot in jokers[len(placed)]:
        if spot not in placed and (more := placed | {spot}) not in seen:
            seen.add(more)
            yield from _placements(jokers, more, seen)


def _kept(loose: list[list[Spot]], placed: Account, keep_three: bool, home: int | None) -> Iterator[Account]:
    """The accounts that give each `placed` joker a companion from `loose`, and one row three pieces."""
    held = [spot.row for spot in placed]
    lacking = {row: 1 for row in held if held.count(row) == 1}
    if not keep_three:
        yield from _fill(list(lacking.items()), loose, placed)
        return
    for row in {spot.row for spots in loose for spot in spots}.union(held) if home is None else (home,):
        wants = lacking | {row: max(0, MIN_MELD - held.count(row))}
        yield from _fill(list(wants.items()), loose, placed)


def _fill(wants: list[tuple[int, int]], loose: list[list[Spot]], taken: Account) -> Iterator[Account]:
    if not wants:
        yield taken
        return
    (row, count), *others = wants
    here = [(index, spot) for index, spots in enumerate(loose) for spot in spots if spot.row == row]
    for picks in combinations(here, count):
        used = {index for index, _ in picks}
        now = taken + tuple(spot for _, spot in picks)
        if len(used) == count and len({spot.bit for spot in now}) == len(now):
            rest = [spots for index, spots in enumerate(loose) if index not in used] if others else []
            yield from _fill(others, rest, now)

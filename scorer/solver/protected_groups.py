"""The moves of one rank's groups, where earlier groups have claims. Layouts are few, so each is tried."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import combinations, product

from scorer.budget import spend
from scorer.pieces import JOKER, Meld, Piece
from scorer.rules import MIN_MELD, RuleSet
from scorer.solver.free_groups import IMPOSSIBLE, group_counts
from scorer.solver.rows import PlacedMeld, claims_met
from scorer.solver.sweep import GroupMoves, Lazy

Gifts = tuple[int, ...]
"""The copies that each suit so far gives to groups, beyond its least. A state has them as its digits."""
_BASE = 8


class ProtectedGroups:
    def __init__(
        self,
        rank: int,
        column: tuple[int, ...],
        earlier: tuple[Meld, ...],
        jokers: int,
        rules: RuleSet,
        thrifty: bool,
    ) -> None:
        self.rank, self.earlier = rank, earlier
        self.jokers, self.rules, self.thrifty = jokers, rules, thrifty
        # A group of three faces has none to lend.
        whole = Counter(
            p.suit for meld in earlier if len(meld) == MIN_MELD and JOKER not in meld for p in meld
        )
        self.least = [whole[suit] for suit in rules.suits]
        self.spare = [have - least for have, least in zip(column, self.least, strict=True)]
        self.layouts: Lazy[Gifts, dict[int, list[PlacedMeld]]] = Lazy(self._layouts)
        """For each number of jokers that works, groups that meet the claims."""
        self.owed: Lazy[Gifts, int] = Lazy(self._fewest_jokers)
        self.tables = [Lazy(partial(self._moves, suit)) for suit in range(len(column))]

    def _moves(self, suit: int, state: int) -> GroupMoves:
        gifts = tuple(state // _BASE**earlier % _BASE for earlier in range(suit))
        options = []
        for given in range(self.spare[suit] + 1):
            now = (*gifts, given)
            if len(now) < len(self.spare):
                following, needs = state + given * _BASE**suit, [self.owed[now]]
            else:
                following, needs = 0, list(self.layouts[now])
            options.append([(following, need - self.owed[gifts]) for need in needs if need <= self.jokers])
        return options

    def _fewest_jokers(self, gifts: Gifts) -> int:
        if len(gifts) == len(self.spare):
            return min(self.layouts[gifts], default=IMPOSSIBLE)
        fewest = IMPOSSIBLE
        for given in range(self.spare[len(gifts)] + 1):
            if not (fewest := min(fewest, self.owed[(*gifts, given)])):
                break
        return fewest

    def _layouts(self, gifts: Gifts) -> dict[int, list[PlacedMeld]]:
        found: dict[int, list[PlacedMeld]] = {}
        copies = [given + least for given, least in zip(gifts, self.least, strict=True)]
        for jokers in range(self.jokers + 1):
            for rows in self._deals(copies, jokers):
                spend(30)
                if claims_met(self.earlier, rows, self.rules):
                    found[jokers] = rows
                    break
            if found and self.thrifty:
                break
        return found

    def _deals(self, copies: list[int], jokers: int) -> Iterator[list[PlacedMeld]]:
        faces, largest = [Piece(suit, self.rank) for suit in self.rules.suits], self.rules.largest_group
        for count in group_counts(sum(copies), max(copies), jokers, largest):
            for groups in _share_out(list(zip(faces, copies, strict=True)), count, largest):
                for sizes in product(*(range(max(MIN_MELD, len(group)), largest + 1) for group in groups)):
                    if sum(sizes) == sum(copies) + jokers:
                        padded = (
                            group + (JOKER,) * (size - len(group))
                            for group, size in zip(groups, sizes, strict=True)
                        )
                        yield [PlacedMeld(self.rank, 0, group) for group in padded]


def _share_out(copies: list[tuple[Piece, int]], count: int, largest: int) -> list[tuple[Meld, ...]]:
    """Each different way to put the copies of every face into different ones of `count` groups."""
    ways: list[tuple[Meld, ...]] = [((),) * count]
    for face, given in copies:
        spend(5 * len(ways))
        grown = (
            tuple(sorted((*group, face) if index in takers else group for index, group in enumerate(way)))
            for way in ways
            for takers in combinations([i for i, group in enumerate(way) if len(group) < largest], given)
        )
        ways = list(dict.fromkeys(grown))
    return ways

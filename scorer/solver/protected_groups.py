"""The moves of one rank's groups, where earlier groups have claims. Layouts are few, so each is tried."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from scorer.budget import spend
from scorer.pieces import JOKER, Meld, Piece
from scorer.rules import MIN_MELD, RuleSet
from scorer.solver.free_groups import IMPOSSIBLE, group_counts
from scorer.solver.rows import PlacedMeld, claims_met
from scorer.solver.sweep import GroupMoves, Lazy
from scorer.solver.tallies import FromRack


class Gift(NamedTuple):
    """What one suit's runs hand to the groups of a rank. The last two matter only where there are homes."""

    copies: int
    """Beyond those that the earlier groups cannot lend."""
    from_rack: int = 0
    """Those of them that earlier groups may take."""
    rack_jokers: int = 0
    """The rack's jokers that earlier runs took at this place. The groups' state keeps the count."""

    @property
    def key(self) -> int:
        return self.copies | self.from_rack << 4 | self.rack_jokers << 8

    @classmethod
    def of(cls, key: int) -> "Gift":
        return cls(key & 15, key >> 4 & 15, key >> 8)


Gifts = tuple[Gift, ...]
"""From each suit so far."""


class _Layout(NamedTuple):
    rack_jokers: int
    rows: list[PlacedMeld]


class ProtectedGroups:
    def __init__(
        self,
        rank: int,
        column: tuple[int, ...],
        rack: tuple[FromRack | None, ...],
        earlier: tuple[Meld, ...],
        jokers: int,
        rules: RuleSet,
        thrifty: bool,
    ) -> None:
        self.rank, self.earlier = rank, earlier
        self.jokers, self.rules, self.thrifty = jokers, rules, thrifty
        self.rack = [held or FromRack() for held in rack]
        # A group of three faces has none to lend.
        whole = Counter(
            p.suit for meld in earlier if len(meld) == MIN_MELD and JOKER not in meld for p in meld
        )
        self.least = [whole[suit] for suit in rules.suits]
        self.spare = [have - least for have, least in zip(column, self.least, strict=True)]
        self.layouts: Lazy[Gifts, dict[int, _Layout]] = Lazy(self._layouts)
        """For each number of jokers that works, groups that meet the claims."""
        self.owed: Lazy[Gifts, int] = Lazy(self._fewest_jokers)
        self._states: list[tuple[Gifts, int]] = [((), used) for used in range(self.rack[0].jokers + 1)]
        """With the rack's jokers that earlier melds have taken. Between ranks, that count is the state."""
        self.tables = [Lazy(self._moves)] * len(column)

    def rows(self, keys: Sequence[int], jokers: int) -> list[PlacedMeld]:
        """The groups of a path through this rank's tables."""
        return self.layouts[tuple(self._what_counts(Gift.of(key)) for key in keys)][jokers].rows

    def _what_counts(self, gift: Gift) -> Gift:
        return Gift(gift.copies, gift.from_rack if self.earlier else 0)

    def _moves(self, state: int) -> GroupMoves:
        return Lazy(partial(self._after_gift, *self._states[state]))

    def _after_gift(self, gifts: Gifts, used: int, key: int) -> list[tuple[int, int]]:
        gift, most = Gift.of(key), self.rack[0].jokers
        now, used, paid = (*gifts, self._what_counts(gift)), used + gift.rack_jokers, self.owed[gifts]
        if len(now) == len(self.spare):
            layouts = self.layouts[now].items()
            return [(used + more, jokers - paid) for jokers, (more, _) in layouts if used + more <= most]
        if used > most or self.owed[now] > self.jokers:
            return []
        if (now, used) not in self._states:
            self._states.append((now, used))
        return [(self._states.index((now, used)), self.owed[now] - paid)]

    def _fewest_jokers(self, gifts: Gifts) -> int:
        if (suit := len(gifts)) == len(self.spare):
            return min(self.layouts[gifts], default=IMPOSSIBLE)
        fewest = IMPOSSIBLE
        for given in range(self.spare[suit] + 1):
            gift = self._what_counts(Gift(given, min(given, self.rack[suit].copies)))
            if not (fewest := min(fewest, self.owed[(*gifts, gift)])):
                break
        return fewest

    def _layouts(self, gifts: Gifts) -> dict[int, _Layout]:
        found: dict[int, _Layout] = {}
        copies = [gift.copies + least for gift, least in zip(gifts, self.least, strict=True)]
        faces = {Piece(suit, self.rank): g.from_rack for suit, g in zip(self.rules.suits, gifts, strict=True)}
        for jokers in range(self.jokers + 1):
            allowed = range(min(jokers, self.rack[0].jokers) + 1)
            for rack_jokers, rows in ((n, rows) for n in allowed for rows in self._deals(copies, jokers)):
                spend(30)
                if claims_met(self.earlier, rows, self.rules, Counter({**faces, JOKER: rack_jokers})):
                    found[jokers] = _Layout(rack_jokers, rows)
                    break
            if self.thrifty and jokers in found and not found[jokers].rack_jokers:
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

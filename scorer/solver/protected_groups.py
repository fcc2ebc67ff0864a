"""The moves of one rank's groups, where earlier groups have claims. Layouts are few, so each is tried."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import combinations, product
from typing import NamedTuple

from scorer.budget import spend
from scorer.pieces import JOKER, Meld, Piece
from scorer.rules import MIN_MELD, RuleSet
from scorer.solver.free_groups import IMPOSSIBLE, group_counts
from scorer.solver.placed_melds import PlacedMeld, claims_met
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


class _Deal(NamedTuple):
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
        spare_jokers_fit: bool,
    ) -> None:
        self.rank, self.earlier = rank, earlier
        self.jokers, self.rules, self.spare_jokers_fit = jokers, rules, spare_jokers_fit
        self.rack = [held or FromRack() for held in rack]
        # A group of three faces has none to lend.
        whole = Counter(
            p.suit for meld in earlier if len(meld) == MIN_MELD and JOKER not in meld for p in meld
        )
        self.least = [whole[suit] for suit in rules.suits]
        self.spare = [have - least for have, least in zip(column, self.least, strict=True)]
        self.layouts: Lazy[Gifts, dict[int, _Deal]] = Lazy(self._layouts)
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

    def _layouts(self, gifts: Gifts) -> dict[int, _Deal]:
        found: dict[int, _Deal] = {}
        copies = tuple(gift.copies + least for gift, least in zip(gifts, self.least, strict=True))
        faces = tuple(gift.from_rack for gift in gifts)
        for jokers in range(self.jokers + 1):
            for rack_jokers in range(min(jokers, self.rack[0].jokers) + 1):
                from_rack = (*faces, rack_jokers)
                rows = _meeting_claims(self.rank, self.earlier, copies, jokers, from_rack, self.rules)
                if rows is not None:
                    found[jokers] = _Deal(rack_jokers, rows)
                    break
            if self.spare_jokers_fit and jokers in found and not found[jokers].rack_jokers:
                break
        return found


@lru_cache(maxsize=1 << 14)
def _meeting_claims(
    rank: int,
    earlier: tuple[Meld, ...],
    copies: tuple[int, ...],
    jokers: int,
    from_rack: tuple[int, ...],
    rules: RuleSet,
) -> list[PlacedMeld] | None:
    """Groups of so many copies of each suit. `from_rack` counts each suit, then the jokers."""
    faces = [Piece(suit, rank) for suit in rules.suits]
    rack = Counter(dict(zip((*faces, JOKER), from_rack, strict=True)))
    # The referee is slow, and most deals plainly leave some earlier group without its three.
    keeping = [
        ({piece.suit for piece in meld if piece.rank}, MIN_MELD - meld.count(JOKER)) for meld in earlier
    ]
    for count in group_counts(sum(copies), max(copies), jokers, rules.largest_group):
        for groups in _share_out(copies, count, rules.largest_group):
            spend(2)
            suits = [{rules.suits[suit] for suit in group} for group in groups]
            if rules.keep_three and not all(any(len(own & s) >= n for s in suits) for own, n in keeping):
                continue
            for sizes in product(*(range(max(MIN_MELD, len(g)), rules.largest_group + 1) for g in groups)):
                if sum(sizes) == sum(copies) + jokers:
                    spend(30 if earlier else 2)
                    rows = [
                        PlacedMeld(
                            rank, 0, (*(faces[suit] for suit in group), *(JOKER,) * (size - len(group)))
                        )
                        for group, size in zip(groups, sizes, strict=True)
                    ]
                    if claims_met(earlier, rows, rules, rack):
                        return rows
    return None


@lru_cache(maxsize=4096)
def _share_out(copies: tuple[int, ...], count: int, largest: int) -> list[tuple[tuple[int, ...], ...]]:
    """Each different way to put the copies of every suit into different ones of `count` groups."""
    ways: list[tuple[tuple[int, ...], ...]] = [((),) * count]
    for suit, given in enumerate(copies):
        spend(5 * len(ways))
        grown = (
            tuple(sorted((*group, suit) if index in takers else group for index, group in enumerate(way)))
            for way in ways
            for takers in combinations([i for i, group in enumerate(way) if len(group) < largest], given)
        )
        ways = list(dict.fromkeys(grown))
    return ways

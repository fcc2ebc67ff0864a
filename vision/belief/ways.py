"""The ways to read one row, each with its likelihood and the prior's say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import prod

from scorer import Meld, Piece
from vision.belief.places import InkName, Namings, Spot, Unseen
from vision.belief.prior import ANY, AT_RANDOM, Kinds, Prior, shares_on_a_table

Labels = tuple[Piece | None, ...]

_WORTH_TRYING = 1e-3
"""Less likely labels are tried only where they would mend the row."""
_USUAL = shares_on_a_table(5)
_STEPS, _FOLLOWED = 3, 2
"""The search goes this far from the likeliest labels, and follows this many readings at each step."""


@dataclass(frozen=True)
class Way:
    labels: Labels
    """For each place. None is "no piece here"."""
    chance: float
    """From the picture alone, until `weighed` has had its say."""
    odds: Kinds = AT_RANDOM
    melds: tuple[Meld, ...] = ()
    """The valid melds that it is or parts into."""
    inks: tuple[tuple[InkName, tuple[float, ...]], ...] = ()
    unread: Piece | None = None
    """One more piece, which the photo does not show."""
    outside: bool = False
    """The unread piece lies beyond the frame."""
    regrouped: bool = False
    """The same pieces, in other rows than were drawn."""
    away: bool = False
    """The row stands on a rack, and has no labels."""

    @cached_property
    def pieces(self) -> Meld:
        return tuple(filter(None, (*self.labels, self.unread)))

    @property
    def valid(self) -> bool:
        return bool(self.melds) or not self.pieces

    @property
    def can_be_shown(self) -> bool:
        if self.away:
            return self.chance > 0.5
        return not (self.unread or self.regrouped or None in self.labels or ANY in self.labels)

    def weight(self, shares: Kinds, namings: Namings) -> float:
        """An ink that is not among the `namings` has the chances that the picture gave it."""
        inks = (
            sum(a * b for a, b in zip(own, namings.get(name, name[1]), strict=True))
            for name, own in self.inks
        )
        return self.chance * self.odds.weighed(shares) * prod(inks)


def weighed(ways: Sequence[Way], weights: Sequence[float]) -> list[Way]:
    """With these weights as their chances, likeliest first."""
    total = sum(weights) or 1
    given = (replace(way, chance=weight / total) for way, weight in zip(ways, weights, strict=True))
    return sorted(given, key=lambda way: -way.chance)


def shown(ways: Sequence[Way]) -> Way:
    """The likeliest reading that names a piece at each place, and no other."""
    return next((way for way in ways if way.can_be_shown), ways[0])


def ways_of_a_piece(spot: Spot) -> list[Way]:
    """On a rack, where its neighbours say nothing of it."""
    return [Way((label,), chance, inks=_inks((spot,), (label,))) for label, chance in spot.chances]


@lru_cache(maxsize=1024)
def ways_of_a_row(spots: tuple[Spot, ...], unseen: Unseen, prior: Prior) -> tuple[Way, ...]:
    search = _Search(spots, prior)
    ways = search.best_first()
    return (*ways, *(longer for way in ways[:_FOLLOWED] for longer in _with_unread(way, unseen, prior)))


class _Search:
    def __init__(self, spots: tuple[Spot, ...], prior: Prior) -> None:
        self._spots, self._prior = spots, prior
        self._chances = [dict(spot.chances) for spot in spots]

    def best_first(self) -> list[Way]:
        found = {labels: self._way(labels) for labels in self._starts()}
        followed: set[Labels] = set()
        for _ in range(_STEPS):
            best = _best_first(found)
            leads = best[: 1 if best[0].melds else _FOLLOWED]
            for way in [way for way in leads if way.labels not in followed]:
                followed.add(way.labels)
                found |= {near: self._way(near) for near in self._one_away(way) if near not in found}
        return [way for way in _best_first(found) if way.chance]

    def _starts(self) -> Iterator[Labels]:
        """The likeliest labels: as they are, under each naming of the inks, and in one suit or rank."""
        likeliest = tuple(spot.likeliest for spot in self._spots)
        yield likeliest
        for naming in range(max((len(spot.ink.namings) for spot in self._spots if spot.ink), default=0)):
            yield tuple(_under_naming(spot, naming) for spot in self._spots)
        open_ones = [
            [p for p, chance in s.chances if p and p != ANY and chance > _WORTH_TRYING] for s in self._spots
        ]
        for shared in dict.fromkeys(part for own in open_ones for p in own for part in (p.suit, p.rank)):
            fitting = [
                next((p for p in own if shared in (p.suit, p.rank) or p.is_joker), None) for own in open_ones
            ]
            if all(fitting):
                yield tuple(fitting)

    def _one_away(self, way: Way) -> Iterator[Labels]:
        for place, spot in enumerate(self._spots):
            before, after = way.labels[:place], way.labels[place + 1 :]
            others = [
                label
                for label, chance in spot.chances
                if chance > _WORTH_TRYING or (not way.melds and not label)
            ]
            if not way.melds:
                others += self._prior.fillings(tuple(filter(None, before)), tuple(filter(None, after)))
            yield from ((*before, label, *after) for label in others)

    def _way(self, labels: Labels) -> Way:
        chance = prod(
            own.get(label, 0) + (own.get(ANY, 0) / self._prior.choices if label and label != ANY else 0)
            for own, label in zip(self._chances, labels, strict=True)
        )
        row = tuple(filter(None, labels))
        return Way(labels, chance, self._prior.odds(row), self._prior.parted(row), _inks(self._spots, labels))


def _best_first(found: dict[Labels, Way]) -> list[Way]:
    return sorted(found.values(), key=lambda way: -way.weight(_USUAL, {}))


def _under_naming(spot: Spot, naming: int) -> Piece:
    piece = spot.likeliest
    if not spot.ink or naming >= len(spot.ink.second) or piece.suit not in spot.ink.suits:
        return piece
    return Piece(spot.ink.suits[spot.ink.second[naming] > 0.5], piece.rank)


def _inks(spots: Sequence[Spot], labels: Labels) -> tuple[tuple[InkName, tuple[float, ...]], ...]:
    inks: dict[InkName, tuple[float, ...]] = {}
    for spot, label in zip(spots, labels, strict=True):
        if spot.ink and (own := spot.by_naming(label)):
            name = spot.ink.suits, spot.ink.namings
            inks[name] = tuple(map(prod, zip(own, inks[name], strict=True))) if name in inks else own
    return tuple(inks.items())


def _with_unread(way: Way, unseen: Unseen, prior: Prior) -> Iterator[Way]:
    row = way.pieces
    for outside, chance in enumerate((unseen.hidden, unseen.outside)):
        if not (chance and row):
            continue
        longer = replace(way, chance=way.chance * chance / (1 - chance), unread=ANY, outside=bool(outside))
        if not outside:
            yield replace(longer, odds=prior.odds((*row, ANY)), melds=())
        if len(row) == 1:  # It takes two more, and any piece can start a meld.
            yield replace(longer, odds=Kinds(1 if outside else chance, 0, 0), melds=(row,))
        gaps = (gap for gap in range(len(row) + 1) if outside or gap not in unseen.no_room)
        filled = [
            (p, (*row[:gap], p, *row[gap:])) for gap in gaps for p in prior.fillings(row[:gap], row[gap:])
        ]
        for piece, meld in dict(sorted(filled, key=lambda each: prior.odds(each[1]).melds)).items():
            # The place is at one end, and half of these pieces belong at the other.
            share = longer.chance / prior.choices / 2
            yield replace(longer, chance=share, odds=prior.odds(meld), melds=(meld,), unread=piece)

"""A reading as likelihoods. Readings that carry no evidence, stored or built by hand, are given some here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import compress, count, pairwise
from math import dist, prod
from typing import NamedTuple

from scorer import Piece
from vision.belief.prior import ANY
from vision.reading import MOST_ALTERNATIVES, Caution, CautionCode, Evidence, Ink, Reading, SeenPiece

_ROOM_FOR_ONE = 1.6
"""Between two tiles, in widths."""
_HIDES, _MILDLY_HIDES = 0.5, 0.05
_HIDE_NOTHING: tuple[CautionCode, ...] = ("two_melds", "too_many_copies")
_GARBLE: tuple[CautionCode, ...] = ("blur", "too_small", "no_colour")

InkName = tuple[tuple[str, str], tuple[float, ...]]
"""Tiles with the same name share one unknown."""
Namings = Mapping[InkName, tuple[float, ...]]


class Spot(NamedTuple):
    """What may be at one place, likeliest first. `ANY` has the chance that is spread over all pieces."""

    chances: tuple[tuple[Piece | None, float], ...]
    ink: Ink | None = None

    @classmethod
    def of(cls, seen: SeenPiece) -> "Spot":
        assert seen.evidence, "see with_evidence"
        if seen.known:
            return cls(((seen.piece, 1.0),), seen.evidence.ink)
        rest = 1 - sum(chance for _, chance in seen.evidence.likelihoods)
        chances = (*seen.evidence.likelihoods, *([(ANY, rest)] if rest > 1e-9 else []))
        return cls(tuple(sorted(chances, key=lambda item: -item[1])), seen.evidence.ink)

    @property
    def likeliest(self) -> Piece:
        return next(label for label, _ in self.chances if label and label != ANY)

    def by_naming(self, label: Piece | None) -> tuple[float, ...] | None:
        """How much likelier each naming of its ink makes this label. None if they have no say in it."""
        if not (self.ink and label and label.suit in self.ink.suits):
            return None
        own = [second if label.suit == self.ink.suits[1] else 1 - second for second in self.ink.second]
        usual = sum(chance * share for chance, share in zip(own, self.ink.namings, strict=True))
        return tuple(chance / usual for chance in own)


class Unseen(NamedTuple):
    """The chances that a row has a piece which was not read."""

    hidden: float = 0
    outside: float = 0
    no_room: frozenset[int] = frozenset()
    """The positions in the row before which none could lie."""

    @classmethod
    def of(cls, cautions: Iterable[Caution], tiles: Sequence[SeenPiece]) -> "Unseen":
        """A card can lie under its neighbours, so no `tiles` are given for a row of cards."""
        places = [(caution.outside, min(caution.hides or 0, 0.95)) for caution in cautions]
        hidden, outside = (1 - prod(1 - p for out, p in places if out is side) for side in (False, True))
        close = (
            dist((a.x, a.y), (b.x, b.y)) < _ROOM_FOR_ONE * dist(*a.outline[:2]) for a, b in pairwise(tiles)
        )
        return cls(hidden, outside, frozenset(compress(count(1), close)))


def with_evidence(reading: Reading) -> Reading:
    pieces = list(reading.pieces)
    for row, meld in enumerate(reading.melds):
        unmeasured = [c for c in reading.cautions if c.hides is None and c.concerns(row)]
        for number in meld:
            if not _has_evidence(pieces[number]):
                pieces[number] = replace(pieces[number], evidence=_evidence(pieces[number], unmeasured))
    return replace(reading, pieces=tuple(pieces), cautions=tuple(map(measured, reading.cautions)))


def measured(caution: Caution) -> Caution:
    if caution.hides is not None:
        return caution
    hides = 0 if caution.code in _HIDE_NOTHING else _MILDLY_HIDES if caution.mild else _HIDES
    return replace(caution, hides=hides, outside=caution.code == "cut_off")


def _has_evidence(seen: SeenPiece) -> bool:
    if not seen.evidence:
        return False
    return seen.known or seen.evidence.summary in (None, (seen.piece, seen.confidence, seen.place))


def _evidence(seen: SeenPiece, cautions: list[Caution]) -> Evidence:
    """A piece that offers no alternative is taken at its word, unless the picture was too poor for that."""
    # When all the alternatives are taken, one share is left for still others.
    shares = len(seen.alternatives) + (len(seen.alternatives) == MOST_ALTERNATIVES)
    own = min(max(seen.confidence, 0.05), 0.95) if shares else 1
    chances = [(seen.piece, own), *((other, (1 - own) / shares) for other in seen.alternatives)]
    legible = 1 - _HIDES * any(c.code in _GARBLE and not c.mild for c in cautions)
    unplaced = any(caution.code == "unclear_place" for caution in cautions)
    likelihoods = tuple((label, chance * legible) for label, chance in chances)
    ink = Ink((seen.piece.suit, seen.ink_may_be), (0.6, 0.4), (0.001, 0.999)) if seen.ink_may_be else None
    return Evidence(likelihoods, ink, rack_odds=0.0 if unplaced else None)

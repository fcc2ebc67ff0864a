"""The belief, summed up in a reading's plain fields: piece, place, confidence, alternatives and cautions."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from scorer import Piece, RuleSet
from vision.belief.joint import Slot
from vision.belief.photo import Belief, RowBelief, believe
from vision.belief.prior import ANY
from vision.belief.ways import shown
from vision.reading import (
    MOST_ALTERNATIVES,
    SURE_FROM,
    Caution,
    CautionCode,
    Place,
    Reading,
    SeenPiece,
    region_of,
)

_OFFERED_FROM = 0.004
_UNCLEAR_PLACE = 0.3
_DERIVED: tuple[CautionCode, ...] = ("too_many_copies", "unclear_place")


def settled(reading: Reading, rules: RuleSet) -> Reading:
    """The same pieces and rows, each as the picture and the rules together make likeliest."""
    belief = believe(reading, rules)
    pieces = list(belief.reading.pieces)
    for row in belief.rows:
        place: Place = "rack" if row.rack > 0.5 else "table"
        for position, number in enumerate(row.numbers):
            slot = (belief.pieces[number], 0) if place == "rack" else (row.ways, position)
            pieces[number] = _summed_up(pieces[number], *slot, place, belief)
    kept = (caution for caution in belief.reading.cautions if caution.hides or caution.code not in _DERIVED)
    summary = replace(belief.reading, pieces=tuple(pieces))
    derived = (caution for row in belief.rows for caution in _cautions(summary, row, belief))
    return replace(summary, cautions=(*kept, *derived))


def chances_at(slot: Slot, position: int) -> dict[Piece | None, float]:
    """For one place of a row, likeliest first."""
    chances = defaultdict[Piece | None, float](float)
    for way in slot:
        chances[way.labels[position]] += way.chance
    return dict(sorted(chances.items(), key=lambda item: -item[1]))


def caution_on(code: CautionCode, reading: Reading, row: int) -> Caution:
    seen = reading.pieces[reading.melds[row][len(reading.melds[row]) // 2]]
    return Caution(code, region_of((seen.x, seen.y), reading.size), (seen.x, seen.y), row, hides=0)


def _summed_up(seen: SeenPiece, slot: Slot, position: int, place: Place, belief: Belief) -> SeenPiece:
    piece, chances = shown(slot).labels[position], chances_at(slot, position)
    assert piece and seen.evidence
    confidence = min(chances[piece], 1)
    others = [label for label in (*chances, *dict(seen.evidence.likelihoods)) if label not in (piece, ANY)]
    offered = [label for label in dict.fromkeys(others) if chances.get(label, 0) > _OFFERED_FROM] or others[
        :1
    ]
    alternatives = tuple((offered or [None])[:MOST_ALTERNATIVES]) if confidence < SURE_FROM else ()
    return replace(
        seen,
        piece=piece,
        place=place,
        confidence=confidence,
        alternatives=alternatives,
        ink_may_be=_other_ink(seen, piece, belief) if alternatives else None,
        evidence=replace(seen.evidence, summary=(piece, confidence, place)),
    )


def _other_ink(seen: SeenPiece, piece: Piece, belief: Belief) -> str | None:
    """The suit that it has if its whole ink is named otherwise, where that is still open."""
    ink = seen.evidence and seen.evidence.ink
    if not ink or piece.suit not in ink.suits:
        return None
    is_second = piece.suit == ink.suits[1]
    namings = belief.namings.get((ink.suits, ink.namings), ink.namings)
    against = sum(p for p, second in zip(namings, ink.second, strict=True) if (second > 0.5) != is_second)
    return ink.suits[not is_second] if against > 1 - SURE_FROM else None


def _cautions(reading: Reading, row: RowBelief, belief: Belief) -> Iterator[Caution]:
    if _UNCLEAR_PLACE < row.rack < 1 - _UNCLEAR_PLACE:
        yield caution_on("unclear_place", reading, row.index)
    pieces = (reading.pieces[number] for number in row.numbers)
    if any(seen.piece in belief.surplus and not seen.known for seen in pieces):
        yield caution_on("too_many_copies", reading, row.index)

"""A table that the players went on from is valid, and that settles most of what its frame left open."""

from dataclasses import replace
from itertools import islice, product

from scorer import Piece, RuleSet, check_meld
from vision.reading import Reading, SeenPiece

_MOST_READINGS = 256


def settled(reading: Reading, rules: RuleSet) -> Reading:
    """Each row keeps only its valid readings, if it has any. No clear piece is changed."""
    pieces, melds = list(reading.pieces), []
    for meld in reading.melds:
        row = [pieces[index] for index in meld]
        choices = product(*([seen.piece, *filter(None, seen.alternatives)] for seen in row))
        valid = [(each, cuts) for each in islice(choices, _MOST_READINGS) if (cuts := _cuts(each, rules))]
        valid.sort(
            key=lambda found: (len(found[1]), sum(a != b.piece for a, b in zip(found[0], row, strict=True)))
        )
        for place, index in enumerate(meld if valid else ()):
            pieces[index] = _read_as(row[place], [each[place] for each, _ in valid])
        ends = valid[0][1] if valid else [len(meld)]
        melds += [meld[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    return Reading(reading.size, tuple(pieces), tuple(melds))


def _read_as(seen: SeenPiece, readings: list[Piece]) -> SeenPiece:
    piece, *others = dict.fromkeys(readings)
    return replace(seen, piece=piece, alternatives=tuple(others), ink_may_be=None)


def _cuts(row: tuple[Piece, ...], rules: RuleSet) -> list[int]:
    """Where the melds end, if the row is a valid meld or two that touch."""
    if check_meld(row, rules).legal:
        return [len(row)]
    halves = (
        cut
        for cut in range(3, len(row) - 2)
        if all(check_meld(p, rules).legal for p in (row[:cut], row[cut:]))
    )
    return next(([cut, len(row)] for cut in halves), [])

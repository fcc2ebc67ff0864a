"""Players lay valid melds far more often than not, and that settles most of what a frame leaves open."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import islice, product

from scorer import Piece, RuleSet, check_meld
from vision.reading import Reading, SeenPiece
from vision.tracking.rows import only_pieces

_MOST_READINGS = 256
_BORNE_OUT_FROM = 0.1
"""A valid meld counts as odds of about 170 to 1, which bring this confidence up to a clear piece's."""
_FAINT_BELOW = 0.5


def borne_out(reading: Reading, rules: RuleSet, sought: Collection[Piece] = ()) -> Reading:
    """A doubtful piece whose likeliest reading makes a valid meld is that piece, unless it may be `sought`.

    Otherwise a wrong piece would have been laid, and then misread as just the one that fits.
    """
    pieces = list(reading.pieces)
    for meld in reading.melds:
        if check_meld([pieces[index].piece for index in meld], rules).legal:
            for index in (index for index in meld if pieces[index].confidence >= _BORNE_OUT_FROM):
                others = tuple(other for other in pieces[index].alternatives if other in sought)
                pieces[index] = replace(pieces[index], alternatives=others, ink_may_be=None)
    return replace(reading, pieces=tuple(pieces))


def settled(reading: Reading, rules: RuleSet) -> Reading:
    """For a table that the players went on from: each row keeps only its valid readings, if it has any."""
    pieces, melds = list(reading.pieces), []
    for meld in reading.melds:
        row = [pieces[index] for index in meld]
        valid = _valid_readings(row, rules, _left_open) or _valid_readings(row, rules, _either_way_up)
        for place, index in enumerate(meld if valid else ()):
            pieces[index] = _read_as(row[place], [each[place] for each, _ in valid])
        ends = valid[0][1] if valid else [len(meld)]
        melds += [meld[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    phantoms = {meld[0] for meld in melds if not meld[1:] and is_faint(pieces[meld[0]])}
    whole = Reading(reading.size, tuple(pieces), tuple(melds))
    return only_pieces(whole, set(range(len(pieces))) - phantoms)


def _left_open(seen: SeenPiece) -> list[Piece]:
    return [seen.piece, *filter(None, seen.alternatives)]


def _either_way_up(seen: SeenPiece) -> list[Piece]:
    """A 6 or 9 with nothing to show its way up can be read clearly, and wrongly, in every frame."""
    turned = [Piece(piece.suit, 15 - piece.rank) for piece in _left_open(seen) if piece.rank in (6, 9)]
    return list(dict.fromkeys(_left_open(seen) + turned))


def _valid_readings(
    row: list[SeenPiece], rules: RuleSet, choices: Callable[[SeenPiece], list[Piece]]
) -> list[tuple[tuple[Piece, ...], list[int]]]:
    """Each with its cuts. Those that cut and change the least come first."""
    readings = islice(product(*map(choices, row)), _MOST_READINGS)
    return sorted(
        ((each, cuts) for each in readings if (cuts := _cuts(each, rules))),
        key=lambda found: (len(found[1]), sum(a != b.piece for a, b in zip(found[0], row, strict=True))),
    )


def is_faint(seen: SeenPiece) -> bool:
    """It may well be no piece, but part of a tablecloth's pattern."""
    return None in seen.alternatives and seen.confidence < _FAINT_BELOW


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

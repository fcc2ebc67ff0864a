"""From found pieces to what the picture alone says of each place."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from scorer import Piece
from vision.boxes import Box
from vision.layout.found_piece import FoundPiece
from vision.marks.crops import Floats, to_pixels
from vision.reading import Evidence, Point, SeenPiece

SMALLEST_UNIT = 16.0
"""Pixels of the photo for a tile's width, or an index's height."""
LEAST_SHARPNESS = 0.2
_KEPT, _FAINTEST = 10, 1e-6
_CLEAR, _ILLEGIBLE = 1e-4, 0.1
"""The chance that a mark is anything at all, whatever was read: when it is sharp and large, and at worst."""
_FULL_UNIT, _FULL_SHARPNESS = 32.0, 0.35


def seen_pieces(
    pieces: Sequence[FoundPiece],
    links: Mapping[tuple[int, int], float],
    rack_odds: Mapping[int, float],
    names: Sequence[Piece],
    box: Box,
    size: Point,
    scale: float,
) -> list[SeenPiece]:
    """In a photo of this `size`, which is `scale` times larger than the image that they were found in."""
    left, top, right, bottom = box.outline
    corners = [(0, 0), (left, top), (right, top), (right, bottom), (left, bottom)]
    points = [(to_pixels(piece.marks[0].pose, corners) * scale).round().astype(int) for piece in pieces]
    at = [(int(own[0, 0]), int(own[0, 1])) for own in points]
    neighbours = defaultdict[int, list[tuple[Point, float]]](list)
    for (one, other), chance in links.items():
        neighbours[one].append((at[other], round(chance, 4)))
        neighbours[other].append((at[one], round(chance, 4)))
    seen = []
    for index, piece in enumerate(pieces):
        likelihoods = _likelihoods(piece, names, _illegible(piece, size, scale))
        evidence = Evidence(likelihoods, piece.marks[0].ink, tuple(neighbours[index]), rack_odds[index])
        a, b, c, d = ((x, y) for x, y in points[index][1:].tolist())
        seen.append(
            SeenPiece(names[int(piece.chances.argmax())], *at[index], (a, b, c, d), evidence=evidence)
        )
    return seen


def _illegible(piece: FoundPiece, size: Point, scale: float) -> float:
    """Rises from `_CLEAR` to `_ILLEGIBLE` as the best mark gets soft or small, or meets the frame."""
    mark = piece.marks[0]
    soft = np.interp(mark.sharpness, (LEAST_SHARPNESS * 0.75, _FULL_SHARPNESS), (1, 0))
    small = np.interp(mark.unit * scale, (SMALLEST_UNIT * 0.75, _FULL_UNIT), (1, 0))
    inside: Floats = np.minimum(mark.at, np.array(size) / scale - mark.at) / mark.unit
    cut = np.interp(inside.min(), (0.2, 0.45), (1, 0))
    # A reader that hesitates between two labels has often missed the right one too.
    hesitant = (1 - piece.chances.max() * piece.presence) ** 2
    return float(max(_CLEAR * (_ILLEGIBLE / _CLEAR) ** max(soft, small, cut), min(hesitant, 2 * _ILLEGIBLE)))


def _likelihoods(
    piece: FoundPiece, names: Sequence[Piece], illegible: float
) -> tuple[tuple[Piece | None, float], ...]:
    chances = piece.chances * piece.presence * (1 - illegible)
    kept = [index for index in np.argsort(-chances)[:_KEPT].tolist() if chances[index] > _FAINTEST]
    return (*((names[index], float(chances[index])) for index in kept), (None, 1 - piece.presence))

"""The flat artwork of one piece, and where its marks are printed."""

from dataclasses import dataclass
from typing import Protocol

from scorer.pieces import Piece
from vision.marks.crops import Pixels


@dataclass(frozen=True)
class Imprint:
    """A numeral or corner index on a face, in the face's pixels."""

    x: float
    y: float
    unit: float
    """The mark's scale: a tile's width, or `INDEX_UNIT` times the height of an index's rank."""
    half_width: float
    half_height: float
    """The ink that must show for the mark to be readable."""
    inverted: bool = False


INDEX_UNIT = 2.2


@dataclass(frozen=True)
class Face:
    rgba: Pixels
    imprints: tuple[Imprint, ...] = ()
    decoys: tuple[tuple[float, float], ...] = ()
    """Centres of ink that could be taken for a mark: pips, logos, small print."""


class Design(Protocol):
    """One maker's box: every face shares a size, a typeface and inks."""

    def face(self, piece: Piece) -> Face: ...

    def back(self) -> Face: ...

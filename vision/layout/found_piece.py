"""A physical piece that was found, and how it lies."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.marks.crops import Floats
from vision.marks.mark import Mark


@dataclass(frozen=True, eq=False)
class FoundPiece:
    """One piece. Its clearest mark comes first."""

    marks: tuple[Mark, ...]
    centre: Floats
    axes: Floats
    """Columns: the piece's width and its height as pixel vectors, the way up of the first mark."""

    @cached_property
    def chances(self) -> Floats:
        # Marks of one card share light, focus and typeface, so they are not independent witnesses.
        joint = np.prod([(mark.chances + 1e-5) ** mark.presence for mark in self.marks], axis=0)
        joint **= 1 / sum(mark.presence for mark in self.marks) ** 0.6 if len(self.marks) > 1 else 1
        chances = self.marks[0].chances if len(self.marks) == 1 else joint
        return chances / chances.sum()

    @cached_property
    def presence(self) -> float:
        return 1 - float(np.prod([1 - mark.presence for mark in self.marks]))

    @cached_property
    def _inverse(self) -> Floats:
        return np.linalg.inv(self.axes)

    def measure(self, vector: Floats) -> Floats:
        """A pixel vector in this piece's widths and heights."""
        return self._inverse @ vector

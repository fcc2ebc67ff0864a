"""A numeral or corner index, as it was read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from vision.marks.calibration import Calibration, Question, Signs, chance_of, odds_of
from vision.marks.crops import Floats, units
from vision.reading import Ink


@dataclass(frozen=True, eq=False)
class Mark:
    pose: Floats
    presence: float
    ranks: Floats
    """The joker first."""
    suits: Floats
    """In the order of the rule set's suits."""
    on_right: bool = False
    """Printed at a card's top right, as only four-corner packs are."""
    reach: tuple[float, float] = (0.0, 0.0)
    """How far across and down, in units, the piece's centre lies."""
    rack_odds: float = 0.0
    """Log odds of being on a rack or in a hand."""
    plain_suit: int | None = None
    """Which of all the reader's suit classes it plainly is, whether or not the rules have that suit."""
    sharpness: float = 1.0
    """Its steepest step in a 28th of a unit, as a share of its contrast, in the softer direction."""
    ink: Ink | None = None
    signs: Mapping[Question, Signs] = field(default_factory=dict)
    """What its chances rest on, kept so that the calibration can be fitted."""

    @property
    def at(self) -> Floats:
        return self.pose[:, 2]

    @cached_property
    def is_clear(self) -> bool:
        return bool(self.presence * self.ranks.max() > 0.95)

    @property
    def is_joker(self) -> bool:
        return bool(self.ranks[0] > 0.5)

    @cached_property
    def unit(self) -> float:
        return float(units(self.pose))

    @cached_property
    def chances(self) -> Floats:
        """For each of `Box.pieces`."""
        return np.concatenate([self.ranks[:1], np.outer(self.suits, self.ranks[1:]).ravel()])

    def weighed(self, calibration: Calibration, signs: Signs) -> "Mark":
        """With more signs for or against there being a mark here."""
        presence = chance_of(odds_of(self.presence) + calibration.weigh("presence", signs))
        all_signs = {**self.signs.get("presence", {}), **signs}
        return replace(self, presence=presence, signs={**self.signs, "presence": all_signs})


def poses_of(marks: Sequence[Mark]) -> Floats:
    return np.array([mark.pose for mark in marks]).reshape(-1, 2, 3)


def clear_ones(marks: Sequence[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.is_clear]

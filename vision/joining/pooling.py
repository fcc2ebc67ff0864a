"""One piece's likelihoods, from those of several views.

Views share a typeface, inks and a reader, so even those from different sides are only partly independent.
Those from one side count as a single view, however many they are.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from scorer import Piece
from vision.joining.geometry import Array
from vision.reading import Evidence, SeenPiece

Label = Piece | None
Chances = Mapping[Label, float]

_FURTHER_VIEWS_SAY = 0.5
_SAME_SIDE = 0.2
"""Two views that stretch a piece alike to within this logarithm see it from the same place."""
_SHARPNESS_SAYS, _LEAST_SAY = 0.75, 0.3
_UNLISTED = 1e-5
_OTHER_INK = 0.15
"""How often a view of a few tiles misnames an ink, having no other to hold it against."""


@dataclass(frozen=True, eq=False)
class Observation:
    seen: SeenPiece
    axes: Array
    """In the pixels of its own view."""
    sharpness: float
    """Pixels to a unit, less for a photo that is blurred or dark."""
    company: int
    """How many pieces its view shows."""


def from_one_place(one: Array, other: Array) -> bool:
    """Whether two views' axes of a piece differ by no more than a turn of the picture."""
    stretches = np.linalg.svd(one @ np.linalg.pinv(other), compute_uv=False)
    return bool(np.abs(np.log(stretches + 1e-9)).max() < _SAME_SIDE)


def view_weight(sharpness: float, sharpest: float) -> float:
    return min(max((sharpness / sharpest) ** _SHARPNESS_SAYS, _LEAST_SAY), 1 / _LEAST_SAY)


def evidence_of(seen: SeenPiece) -> Evidence:
    assert seen.evidence, "see with_evidence"
    return seen.evidence


def with_own(seen: SeenPiece, **evidence: object) -> SeenPiece:
    """With these parts of its evidence changed. Its summary is then out of date, until it is settled."""
    return replace(seen, evidence=replace(evidence_of(seen), summary=None, **evidence))  # type: ignore[arg-type]


def averaged(pieces: Sequence[SeenPiece]) -> dict[Label, float]:
    """The likelihoods of looks from one place, which repeat each other."""
    chances = defaultdict[Label, float](float)
    for seen in pieces:
        for label, chance in evidence_of(seen).likelihoods:
            chances[label] += chance / len(pieces)
    return dict(sorted(chances.items(), key=lambda item: -item[1]))


def pooled(observations: Sequence[Observation], against: float, choices: int) -> SeenPiece:
    """The piece, where the first observation has it.

    `against` is the log odds that there is none, from the views that read nothing there.
    """
    first = observations[0].seen
    if first.known or (len(observations) == 1 and not against):
        return with_own(first)
    sides, sharpest = _by_side(observations), max(each.sharpness for each in observations)
    views = [averaged([each.seen for each in side]) for side in sides]
    weights = [view_weight(max(each.sharpness for each in side), sharpest) for side in sides]
    widest = max(observations, key=lambda each: each.company)
    lead, ink = next(n for n, side in enumerate(sides) if widest in side), evidence_of(widest.seen).ink
    in_full = lead, weights.index(max(weights))
    weights = [1 if n in in_full else _FURTHER_VIEWS_SAY * weight for n, weight in enumerate(weights)]
    own = widest.seen.piece
    others = (each.seen.piece for each in observations if each.seen.piece.rank == own.rank)
    suits = next(((own.suit, p.suit) for p in others if p != own), ink.suits if ink else None)

    def twin(label: Label) -> Label:
        if not (suits and label and label.suit in suits):
            return label
        return Piece(suits[label.suit == suits[0]], label.rank)

    def likelihood(label: Label, rival: Label) -> float:
        """Which of two inks it is, is mostly for the view with the most tiles to say."""
        ours, other = ([_chance(view, each, choices) for view in views] for each in (label, rival))
        face = math.prod(((a + b) / 2) ** weight for a, b, weight in zip(ours, other, weights, strict=True))
        odds = math.prod(
            a / b if number == lead else ((a + _OTHER_INK * b) / (b + _OTHER_INK * a)) ** _FURTHER_VIEWS_SAY
            for number, (a, b) in enumerate(zip(ours, other, strict=True))
        )
        return float(face * 2 * odds / (1 + odds))

    labels = {each for view in views for label in (*view, None) for each in (label, twin(label))}
    chances = {label: likelihood(label, twin(label)) for label in sorted(labels, key=str)}
    chances[None] *= math.exp(against)
    unlisted = Piece("", 0)
    total = sum(chances.values()) + likelihood(unlisted, unlisted) * max(choices - len(chances), 0)
    likelihoods = tuple(
        sorted(((label, p / total) for label, p in chances.items()), key=lambda item: -item[1])
    )
    odds = [said for each in observations if (said := evidence_of(each.seen).rack_odds) is not None]
    rack_odds = None if evidence_of(first).rack_odds is None else fmean(odds)
    return with_own(first, likelihoods=likelihoods, ink=ink, rack_odds=rack_odds)


def _chance(view: Chances, label: Label, choices: int) -> float:
    return view.get(label, 0) + (max(1 - sum(view.values()), 0) / choices if label else 0) + _UNLISTED


def _by_side(observations: Sequence[Observation]) -> list[list[Observation]]:
    sides: list[list[Observation]] = []
    for observation in observations:
        side = next((s for s in sides if any(from_one_place(observation.axes, e.axes) for e in s)), None)
        if side:
            side.append(observation)
        else:
            sides.append([observation])
    return sides

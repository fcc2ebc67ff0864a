"""Reading marks: each spot is turned upright, squared to the camera, and read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from vision.boxes import ALIGN_VIEW, BOXES, DIRECTIONS, Box, Stance
from vision.marks.crops import Floats, Pyramid, compose, make_poses, rotations, square_poses, units
from vision.marks.networks import Network, network, softmax

_HALF_TURN = np.array([[-1.0, 0, 0], [0, -1, 0]])
_QUARTER_TURN = np.array([[0.0, -1, 0], [1, 0, 0]])
_SETTLED = 0.995
"""A first reading this certain gets no second look."""
_SECOND_LOOKS = make_poses(
    rotations(np.array([0, 0.07, -0.07])) * np.array([1, 1.08, 0.93])[:, None, None], np.zeros((3, 2))
)
_SOFTEN = 1.25
"""Logits are divided by this, since the networks are surer than they are right on unseen designs."""
_FIRST_FIGURE = 10


@dataclass(frozen=True, eq=False)
class Mark:
    """A numeral or index, with the chances of what it shows."""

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
    prior: float = 0.0
    """Log odds of a mark here, before the reader had its say."""

    @property
    def at(self) -> Floats:
        return self.pose[:, 2]

    @cached_property
    def is_clear(self) -> bool:
        return bool(self.presence * self.ranks.max() > 0.95)

    @cached_property
    def unit(self) -> float:
        return float(units(self.pose))

    @cached_property
    def chances(self) -> Floats:
        """For each of `Box.pieces`."""
        return np.concatenate([self.ranks[:1], np.outer(self.suits, self.ranks[1:]).ravel()])


class MarkReader:
    """Reads one photo's marks as those of one box."""

    def __init__(self, models: Path, image: Pyramid, box: Box, suits: Sequence[str]) -> None:
        self._models, self.image, self.box = models, image, box
        self._suit_classes = [box.suit_class(suit) for suit in suits]
        self.box_votes = dict.fromkeys(BOXES, 0.0)

    def network(self, name: str) -> Network:
        return network(self._models, name)

    def read_spots(self, spots: Floats) -> list[Mark]:
        """`spots` are the detector's rows of x, y, unit and score."""
        if not len(spots):
            return []
        poses, odds, boxes = self.align(square_poses(spots[:, :2], spots[:, 2]))
        for name, chances in zip(BOXES, boxes[:, 1:].T, strict=True):
            self.box_votes[name] += float(
                (chances * spots[:, 3])[(chances > 0.8) & (spots[:, 3] > 0.4)].sum()
            )
        own = boxes[:, 1 + list(BOXES).index(self.box.name)]
        likely = (own > 0.02) | (spots[:, 3] > 0.5)
        # The detector and the aligner see more round a mark than the reader does, so they get a say.
        prior = 0.5 * odds_of(own, 5) + odds_of(spots[:, 3], 3)
        poses, prior = poses[likely], prior[likely]
        marks = self.read(poses, odds[likely], prior)
        # What the others are sure of and the reader rejects was often turned on its side.
        rejected = np.array([mark.presence < 0.5 for mark in marks], bool) & (prior > 2)
        turned = compose(poses[rejected], _QUARTER_TURN)
        return marks + self.read(turned, np.zeros(len(turned)), prior[rejected] - 2)

    def align(self, squares: Floats) -> tuple[Floats, Floats, Floats]:
        """Upright poses, the log odds that each is not upside down, and the chances of each box."""
        found = self.network("aligner")(self.image.cut(squares, ALIGN_VIEW))
        chances, step = softmax(found["direction"]), 2 * np.pi / DIRECTIONS
        axis = chances + np.roll(chances, DIRECTIONS // 2, 1)
        peak = (axis + 0.5 * np.roll(axis, 1, 1) + 0.5 * np.roll(axis, -1, 1) + 0.01 * chances).argmax(1)
        aside, rows = np.arange(-2, 3), np.arange(len(peak))[:, None]
        ahead = chances[rows, (peak[:, None] + aside) % DIRECTIONS]
        behind = chances[rows, (peak[:, None] + aside + DIRECTIONS // 2) % DIRECTIONS]
        odds = np.log(ahead.sum(1) + 1e-4) - np.log(behind.sum(1) + 1e-4)
        angles = (peak + (ahead + behind) @ aside / (ahead + behind).sum(1)) * step + np.pi * (odds < 0)
        stretch = np.clip(found["stretch"], -0.6, 0.9)[:, [0, 1, 1, 2]].reshape(-1, 2, 2) + np.eye(2)
        poses = compose(squares, make_poses(stretch @ rotations(angles), found["offset"]))
        return poses, np.abs(odds), softmax(found["box"])

    def _look(self, poses: Floats) -> dict[str, Floats]:
        found = self.network(self.box.name)(self.image.cut(poses, self.box.reading_view))
        nudges = np.clip(found.pop("nudge"), -0.3, 0.3).reshape(-1, 2, 3)
        found["any_suit"], found["suit"] = found["suit"], found["suit"][:, self._suit_classes]
        figure = softmax(found["rank"])[:, _FIRST_FIGURE:].sum(1, keepdims=True)
        found["suit"] /= self.box.figure_softening**figure
        return {name: logits / _SOFTEN for name, logits in found.items()} | {
            "pose": compose(poses, nudges + np.eye(2, 3))
        }

    def glance(self, poses: Floats) -> tuple[Floats, Floats]:
        """For each view, the reader's own chance of a mark, and that of its likeliest number."""
        found = self._look(poses)
        return 1 - softmax(found["stance"])[:, Stance.NO_MARK], softmax(found["rank"])[:, 1:].max(1)

    def _look_closely(self, poses: Floats) -> dict[str, Floats]:
        """The mean of a few slightly different views."""
        count = len(_SECOND_LOOKS)
        found = self._look(compose(np.repeat(poses, count, 0), np.tile(_SECOND_LOOKS, (len(poses), 1, 1))))
        return {name: values.reshape(-1, count, *values.shape[1:]).mean(1) for name, values in found.items()}

    def read(self, poses: Floats, upright_odds: Floats, prior: Floats) -> list[Mark]:
        """`prior` is the log odds, from other evidence, that there is a mark at all."""
        if not len(poses):
            return []
        first = self._look(poses)
        stances, ranks, suits, any_suits = (
            softmax(first[name]) for name in ("stance", "rank", "suit", "any_suit")
        )
        odds = odds_of(1 - stances[:, Stance.NO_MARK], 9) + prior
        upright = stances[:, Stance.UPRIGHT]
        plain = any_suits.max(1) * upright * ranks[:, 1:].max(1) > 0.97
        marks = [
            Mark(
                pose,
                chance_of(odds[i]),
                ranks[i],
                suits[i],
                on_right=bool(first["side"][i].argmax()),
                plain_suit=int(any_suits[i].argmax()) if plain[i] else None,
                prior=prior[i],
            )
            for i, pose in enumerate(first["pose"])
        ]
        settled = np.array([mark.chances.max() for mark in marks]) * upright > _SETTLED
        open_ones = np.flatnonzero(~settled & (odds > -5))
        if len(open_ones):
            better = np.where(upright[:, None, None] > 0.5, first["pose"], poses)[open_ones]
            turned = compose(better, _HALF_TURN)
            both = self._look_closely(np.concatenate([better, turned]))
            for place, index in enumerate(open_ones):
                pair = {name: values[[place, place + len(better)]] for name, values in both.items()}
                marks[index] = _either_way_up(marks[index], pair, upright_odds[index], prior[index])
        return marks

    def place(self, marks: list[Mark]) -> list[Mark]:
        """The marks, with what a wide view tells of their pieces."""
        if not marks:
            return []
        crops = self.image.cut(np.array([mark.pose for mark in marks]), self.box.place_view)
        found = self.network("placer")(crops)
        return [
            replace(mark, reach=(float(reach[0]), float(reach[1])), rack_odds=float(rack[1] - rack[0]))
            for mark, rack, reach in zip(marks, found["rack"], np.expm1(found["reach"]), strict=True)
        ]


def _either_way_up(mark: Mark, pair: dict[str, Floats], upright_odds: float, prior: float) -> Mark:
    """One mark from its views both ways up. Where the way up is open, so is 6 or 9."""
    stances = pair["stance"]
    leaning = stances[:, Stance.UPRIGHT] - stances[:, Stance.INVERTED]
    ahead = chance_of(0.5 * (leaning[0] - leaning[1]) + 0.4 * upright_odds)
    weights, best = np.array([ahead, 1 - ahead]), int(ahead < 0.5)
    present = weights @ odds_of(1 - softmax(stances)[:, Stance.NO_MARK], 9)
    ranks, suits = weights @ softmax(pair["rank"]), weights @ softmax(pair["suit"])
    illegible = 3 * np.log(softmax(pair["rank"])[best].max())
    presence, on_right = chance_of(present + prior + illegible), bool(pair["side"][best].argmax())
    return replace(
        mark, pose=pair["pose"][best], presence=presence, ranks=ranks, suits=suits, on_right=on_right
    )


def odds_of(chance: Floats | float, limit: float = 20) -> Floats:
    """Log odds, within plus or minus `limit`."""
    return np.clip(np.log(chance + 1e-9) - np.log(1 - chance + 1e-9), -limit, limit)


def chance_of(odds: Floats | float) -> float:
    return float(1 / (1 + np.exp(-np.clip(odds, -30, 30))))

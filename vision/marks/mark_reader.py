"""Reading marks: each spot is turned upright, squared to the camera, and read."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from vision.boxes import ALIGN_VIEW, BOXES, DIRECTIONS, Box, Stance
from vision.marks.calibration import Signs, chance_of, load_calibration, odds_of
from vision.marks.crops import Floats, Pixels, Pyramid, compose, make_poses, offsets, rotations, square_poses
from vision.marks.detector import SAME_PLACE, suppress
from vision.marks.mark import Mark, poses_of
from vision.marks.networks import Network, network, softmax
from vision.photo_errors import MAX_PIECES

_HALF_TURN = np.array([[-1.0, 0, 0], [0, -1, 0]])
_FROM_A_SEAT = np.array([[1.4, 0, 0], [0, 0.8, 0]])
_PROMISING = 0.2
_SETTLED = 0.995
"""A first reading this certain gets no second look."""
_HOPELESS = 0.01
_SECOND_LOOKS = make_poses(
    rotations(np.array([0, 0.07, -0.07])) * np.array([1, 1.08, 0.93])[:, None, None], np.zeros((3, 2))
)
_SHARP = 0.45
_FIRST_FIGURE = 10
_READERS_SAY = ("bias", "reader", "illegible", "joker")
_LEGIBILITY = ("bias", "soft", "figure", "plain")

Looks = dict[str, Floats]
"""The reader's outputs, a row for each view."""


class TooManyMarksError(Exception):
    """More than the limit of pieces could bear."""


class MarkReader:
    """Reads one photo's marks as those of one box."""

    def __init__(self, models: Path, image: Pyramid, box: Box, suits: Sequence[str]) -> None:
        self._models, self.image, self.box = models, image, box
        self.calibration = load_calibration(models, box.name)
        self._suit_classes = [box.suit_class(suit) for suit in suits]
        self.box_votes = dict.fromkeys(BOXES, 0.0)

    def network(self, name: str) -> Network:
        return network(self._models, name)

    def distinct_spots(self, spots: Floats) -> Floats:
        """Those of the detector's spots that are worth reading. Raises TooManyMarksError."""
        most = MAX_PIECES * self.box.marks_per_piece
        spots = spots[suppress(spots, SAME_PLACE, 2 * most)]
        if (spots[:, 3] > 0.5).sum() > most:
            raise TooManyMarksError
        return spots

    def read_spots(self, spots: Floats) -> list[Mark]:
        """`spots` are the detector's rows of x, y, unit and score."""
        squares, scores = square_poses(spots[:, :2], spots[:, 2]), spots[:, 3]
        marks = self.read_squares(squares, scores)
        # Seen from a seat a piece is wider than high, and the aligner takes it for one that lies sideways.
        read = poses_of([mark for mark in marks if mark.is_clear])
        unread = (scores > _PROMISING) & (np.linalg.norm(offsets(squares, read[:, :, 2]), axis=1) > 0.5).all(
            1
        )
        return marks + self.read_squares(compose(squares[unread], _FROM_A_SEAT), scores[unread])

    def read_squares(self, squares: Floats, scores: Floats) -> list[Mark]:
        """`squares` are poses of about the right size and shape, turned any way."""
        if not len(squares):
            return []
        poses, upright_odds, boxes = self.align(squares)
        for name, chances in zip(BOXES, boxes[:, 1:].T, strict=True):
            self.box_votes[name] += float((chances * scores)[(chances > 0.8) & (scores > 0.4)].sum())
        own = boxes[:, 1 + list(BOXES).index(self.box.name)]
        likely = (own > 0.02) | (scores > 0.5)
        # The detector and the aligner see more round a mark than the reader does, so they get a say.
        says = zip(odds_of(own[likely], 5), odds_of(scores[likely], 3), strict=True)
        hints = [{"aligner": aligner, "detector": detector} for aligner, detector in says]
        return self.read(poses[likely], hints, upright_odds[likely])

    def read_again(self, marks: Sequence[Mark], poses: Floats) -> list[Mark]:
        return self.read(poses, [_hints(mark) for mark in marks])

    def support(self, mark: Mark) -> float:
        """The log odds of a mark here, before the reader had its say."""
        return float(self.calibration.weigh("presence", _hints(mark)))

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

    def _look(self, poses: Floats) -> Looks:
        view = self.box.reading_view
        crops = self.image.cut(poses, view)
        found = self.network(self.box.name)(crops)
        nudges = np.clip(found.pop("nudge"), -0.3, 0.3).reshape(-1, 2, 3)
        found["pose"] = compose(poses, nudges + np.eye(2, 3))
        found["any_suit"], found["suit"] = found["suit"], found["suit"][:, self._suit_classes]
        found["sharpness"] = _sharpness(crops[:, :, : view[0].width], view[0].density)
        legibility = _legibility(found)
        for name in ("rank", "suit"):
            found[f"{name} signs"] = np.column_stack([*legibility, _plainness(found[name])])
            signs = dict(zip(_LEGIBILITY, found[f"{name} signs"].T, strict=True))
            found[name] = found[name] * np.exp(self.calibration.weigh(name, signs))[:, None]
        return found

    def glance(self, poses: Floats) -> tuple[Floats, Floats]:
        """For each view, the reader's own chance of a mark, and that of its likeliest number."""
        found = self._look(poses)
        return 1 - softmax(found["stance"])[:, Stance.NO_MARK], softmax(found["rank"])[:, 1:].max(1)

    def _look_closely(self, poses: Floats) -> Looks:
        """The mean of a few slightly different views."""
        views = len(_SECOND_LOOKS)
        found = self._look(compose(np.repeat(poses, views, 0), np.tile(_SECOND_LOOKS, (len(poses), 1, 1))))
        return {name: values.reshape(-1, views, *values.shape[1:]).mean(1) for name, values in found.items()}

    def read(self, poses: Floats, hints: Sequence[Signs], upright_odds: Floats | None = None) -> list[Mark]:
        """`hints` are the signs, apart from the reader's own, that there is a mark at each pose."""
        if not len(poses):
            return []
        first = _with_chances(self._look(poses))
        marks = [self._mark(first, [i], np.ones(1), own) for i, own in enumerate(hints)]
        upright = first["stance"][:, Stance.UPRIGHT]
        open_ones = [
            i
            for i, mark in enumerate(marks)
            if mark.chances.max() * upright[i] < _SETTLED and max(mark.presence, upright[i]) > _HOPELESS
        ]
        if not open_ones:
            return marks
        better = np.where(upright[:, None, None] > 0.5, first["pose"], poses)[open_ones]
        aligners = np.zeros(len(poses)) if upright_odds is None else upright_odds
        either_way = upright[open_ones] < _SETTLED
        both = self._look_closely(np.concatenate([better, compose(better[either_way], _HALF_TURN)]))
        leaning = both["stance"][:, Stance.UPRIGHT] - both["stance"][:, Stance.INVERTED]
        both, turned = _with_chances(both), count(len(better))
        for place, index in enumerate(open_ones):
            views, shares = [place], np.ones(1)
            if either_way[place]:  # Then 6 or 9 is open too.
                views.append(next(turned))
                ahead = chance_of(0.4 * (leaning[place] - leaning[views[1]] + aligners[index]))
                shares = np.array([ahead, 1 - ahead])
            marks[index] = self._mark(both, views, shares, hints[index])
        return marks

    def _mark(self, looks: Looks, views: list[int], shares: Floats, hints: Signs) -> Mark:
        """One mark from its views, each of which is the right one with the chance in `shares`."""
        best = views[shares.argmax()]
        ranks, suits, odds = (shares @ looks[name][views] for name in ("rank", "suit", "odds"))
        own = (1, odds, looks["illegible"][best], ranks[0])
        signs = {**hints, **dict(zip(_READERS_SAY, own, strict=True))}
        of_rank, of_suit = (
            dict(zip(_LEGIBILITY, looks[f"{name} signs"][best], strict=True)) for name in ("rank", "suit")
        )
        return Mark(
            looks["pose"][best],
            chance_of(self.calibration.weigh("presence", signs)),
            ranks,
            suits,
            on_right=bool(looks["side"][best].argmax()),
            plain_suit=int(looks["any_suit"][best].argmax()) if looks["plain"][best] else None,
            sharpness=float(looks["sharpness"][best]),
            signs={"presence": signs, "rank": of_rank, "suit": of_suit},
        )

    def place(self, marks: list[Mark]) -> list[Mark]:
        """The marks, with what a wide view tells of their pieces."""
        new = [mark for mark in marks if not any(mark.reach)]
        if not new:
            return marks
        found = self.network("placer")(self.image.cut(poses_of(new), self.box.place_view))
        placed = {
            mark: replace(mark, reach=(float(reach[0]), float(reach[1])), rack_odds=float(rack[1] - rack[0]))
            for mark, rack, reach in zip(new, found["rack"], np.expm1(found["reach"]), strict=True)
        }
        return [placed.get(mark, mark) for mark in marks]


def _hints(mark: Mark) -> Signs:
    return {name: value for name, value in mark.signs["presence"].items() if name not in _READERS_SAY}


def _sharpness(crops: Pixels, density: float) -> Floats:
    top, left = (round(side / 2 - 0.43 * density) for side in crops.shape[1:3])
    grey = crops[:, top:-top, left:-left] @ np.array([0.299, 0.587, 0.114], np.float32)
    steps = [np.abs(np.diff(grey, axis=axis)).max((1, 2)) for axis in (1, 2)]
    return np.minimum(*steps) / (np.ptp(grey, axis=(1, 2)) + 1) * density / 28


def _legibility(looks: Looks) -> tuple[Floats, Floats, Floats]:
    """The signs of how far the reader's logits can be trusted. A figure's suit shows only in its hand."""
    soft = np.log(_SHARP / np.clip(looks["sharpness"], 0.1, _SHARP))
    return np.ones(len(soft)), soft, softmax(looks["rank"])[:, _FIRST_FIGURE:].sum(1)


def _plainness(logits: Floats) -> Floats:
    """A network is rash where it hesitates and modest where it is right, so no one factor fits both."""
    return np.interp(odds_of(softmax(logits).max(1)), (4, 7), (0, 1))


def _with_chances(looks: Looks) -> Looks:
    """Chances in place of logits, and the signs that follow from them."""
    found = {name: softmax(looks[name]) for name in ("stance", "rank", "suit", "any_suit")}
    certainty = found["any_suit"].max(1) * found["stance"][:, Stance.UPRIGHT] * found["rank"][:, 1:].max(1)
    found["plain"] = certainty > 0.99
    found["odds"] = odds_of(1 - found["stance"][:, Stance.NO_MARK], 11)
    found["illegible"] = -np.log(found["rank"].max(1))
    return looks | found

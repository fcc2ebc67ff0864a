"""Turning labelled real photos into training scenes.

Their labels say what a piece is, but not where its numeral is or which way is up. The networks of the
first round, trained on rendered scenes, supply that pose; the rank and suit are always the label's.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from scorer import Piece
from vision.boxes import BOXES, TILES, Box
from vision.marks.crops import OUTSIDE, Floats, Pixels, Pyramid, to_pixels
from vision.marks.mark import Mark
from vision.marks.mark_reader import MarkReader
from vision.marks.search import find_marks
from vision.training.data.datasets import Dataset, Label
from vision.training.data.store import DECOY, MARK, UNKNOWN, Example, Records, palette
from vision.training.scenes.cuts import TRAINING_SIDE

_LARGEST_UNIT = 46


@dataclass(frozen=True)
class Matches:
    found: list[tuple[Mark, Piece]]
    missed: list[Label]
    spare: list[Mark]


def match(marks: list[Mark], labels: list[Label], box: Box, names: list[Piece]) -> Matches:
    """Marks go to the labels that they lie in: first those read alike, then a clear one that was misread."""
    spare, found, missed = list(marks), [], []
    for label in labels:
        alike = [
            m for m in spare if label.holds(m.at) and m.presence * m.chances[names.index(label.piece)] > 0.1
        ]
        for mark in sorted(alike, key=lambda mark: -mark.presence)[: box.marks_per_piece]:
            spare.remove(mark)
            found.append((mark, label.piece))
        if not alike:
            missed.append(label)
    for label in list(missed):
        inside = [mark for mark in spare if label.holds(mark.at) and mark.presence > 0.3]
        if len(inside) == 1 and cv2.contourArea(label.outline.astype(np.float32)) < 4 * inside[0].unit ** 2:
            spare.remove(inside[0])
            missed = [other for other in missed if other is not label]
            found.append((inside[0], label.piece))
    return Matches(found, missed, spare)


def _mark_records(found: list[tuple[Mark, Piece]], box: Box, suits: str) -> Records:
    odds = np.mean([mark.rack_odds for mark, _ in found] or [0])
    rows = []
    for mark, piece in found:
        pose = mark.pose.copy()
        if {int(mark.ranks.argmax()), piece.rank} == {6, 9}:
            pose[:, :2] *= -1
        suit = UNKNOWN if piece.is_joker else box.suit_class(piece.suit)
        # With real card tables but no real hands, the placer would learn that real means table.
        place = int(odds > 0) if abs(odds) > 1 and box is TILES else UNKNOWN
        rows.append((0, pose, piece.rank, suit, palette(box, suits), (np.nan, np.nan), place, 1))
    return np.array(rows, MARK)


def _windows(pixels: Pixels, marks: Records, decoys: Records, scale: float) -> Iterator[Example]:
    """The photo, scaled and cut into overlapping squares."""
    image = Pyramid(pixels).scaled(scale)
    below, beside = (max(TRAINING_SIDE - length, 0) for length in image.shape[:2])
    image = cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=OUTSIDE)
    starts = [np.linspace(0, n - TRAINING_SIDE, -(-n // TRAINING_SIDE)).astype(int) for n in image.shape[:2]]
    for top, left in product(*starts):
        own_marks, own_decoys = marks.copy(), decoys.copy()
        own_marks["pose"] *= scale
        own_marks["pose"][:, :, 2] -= (left, top)
        own_marks["visible"] = np.clip([_depth(pose) + 0.5 for pose in own_marks["pose"]], 0, 1)
        own_decoys["at"], own_decoys["unit"] = decoys["at"] * scale - (left, top), decoys["unit"] * scale
        inside = ((own_decoys["at"] > 0) & (own_decoys["at"] < TRAINING_SIDE)).all(1)
        window = image[top : top + TRAINING_SIDE, left : left + TRAINING_SIDE]
        yield Example(window, own_marks[own_marks["visible"] > 0], own_decoys[inside])


def _depth(pose: Floats) -> float:
    """How far inside the window a mark lies, in units."""
    return float(min(pose[:, 2].min(), TRAINING_SIDE - pose[:, 2].max()) / np.linalg.norm(pose[:, 1]))


def adopt(dataset: Dataset, path: Path, models: Path) -> Iterator[Example]:
    photo, labels = dataset.open(path)
    box, suits = BOXES[dataset.rules.box], "".join(dataset.rules.suits)
    image = Pyramid(photo.pixels)
    # Close-ups are common in data sets, so look at a size that suits them.
    reader = MarkReader(models, image, replace(box, search_side=640), suits)
    matches = match(reader.place(find_marks(reader)), labels, box, box.pieces(suits))
    # What is neither surely a labelled piece nor surely none must teach nothing, so it is painted out.
    pixels = photo.pixels.copy()
    unlabelled = [mark for mark in matches.spare if mark.presence * mark.ranks[1:].max() > 0.85]
    patches = [
        to_pixels(m.pose, [(-0.4, -0.55), (0.4, -0.55), (0.4, 0.55), (-0.4, 0.55)]) for m in unlabelled
    ]
    patches += [label.outline for label in matches.missed]
    for patch in patches:
        cv2.fillPoly(pixels, [patch.astype(np.int32)], OUTSIDE)
    found = [
        (mark, piece) for mark, piece in matches.found if tuple(pixels[_pixel(mark.at, pixels)]) != OUTSIDE
    ]
    decoys = np.array([(0, mark.at, mark.unit) for mark in matches.spare], DECOY)
    unit = np.median([mark.unit for mark, _ in found] or [_LARGEST_UNIT * 1.3])
    yield from _windows(
        pixels, _mark_records(found, box, suits), decoys, min(1.0, float(_LARGEST_UNIT / unit))
    )


def _pixel(point: Floats, pixels: Pixels) -> tuple[int, int]:
    row, column = np.clip(point[::-1], 0, np.array(pixels.shape[:2]) - 1).astype(int).tolist()
    return row, column

"""Training scenes on disk: shards of raw pixels, mapped into memory, with their marks and decoys."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vision.boxes import Box
from vision.marks.crops import Floats, Pixels, Pyramid, units
from vision.training.scenes.compose import Scene

UNKNOWN = -1
READABLE = 0.62
"""The share of a mark that must show for it to count."""
_SCRAP = 0.4

MARK = np.dtype(
    [
        ("scene", "i4"),
        ("pose", "f4", (2, 3)),
        ("rank", "i1"),
        ("suit", "i1"),
        ("palette", "?", (5,)),
        ("body", "f4", (2,)),
        ("rack", "i1"),
        ("visible", "f4"),
    ]
)
DECOY = np.dtype([("scene", "i4"), ("at", "f4", (2,)), ("unit", "f4")])
POSED = np.dtype([("scene", "i4"), ("pose", "f4", (2, 3))])
_KINDS = {"marks": MARK, "decoys": DECOY, "lookalikes": POSED}
Records = NDArray[Any]


@dataclass(frozen=True)
class Example:
    pixels: Pixels
    marks: Records
    decoys: Records
    lookalikes: Records = field(default_factory=lambda: np.empty(0, POSED))
    """Letters and numbers that are on no piece."""


def palette(box: Box, suits: str) -> list[bool]:
    """Which of the reader's suit classes compete."""
    return [index in map(box.suit_class, suits) for index in range(MARK["palette"].shape[0])]


def example_of(scene: Scene, box: Box) -> Example:
    rows = []
    for mark in scene.marks:
        if mark.visible and (piece := mark.sprite.piece):
            suit = UNKNOWN if piece.is_joker else box.suit_class(piece.suit)
            identity = (piece.rank, suit, palette(box, scene.suits))
            rows.append((0, mark.pose, *identity, mark.body, mark.sprite.on_rack, mark.visible))
    marks = np.array(rows, MARK)
    unit = np.median(units(marks["pose"])) if rows else 30
    decoys = np.array([(0, at, unit) for at in scene.decoys], DECOY)
    printed = [(0, mark.pose) for mark in scene.marks if not mark.sprite.piece and mark.visible >= READABLE]
    return Example(scene.pixels, marks, decoys, np.array(printed, POSED))


def save_whole(path: Path, **arrays: Records) -> None:
    """The file is there in full, or not at all."""
    np.savez(path.with_suffix(".part.npz"), allow_pickle=False, **arrays)
    path.with_suffix(".part.npz").replace(path)


def write_shard(path: Path, examples: Iterable[Example]) -> None:
    pixels = []
    records: dict[str, list[Records]] = {kind: [] for kind in _KINDS}
    for index, example in enumerate(examples):
        pixels.append(example.pixels)
        for kind, found in records.items():
            found.append(getattr(example, kind))
            found[-1]["scene"] = index
    path.parent.mkdir(parents=True, exist_ok=True)
    np.save(path.with_suffix(".npy"), np.stack(pixels))
    # Written last, so that an interrupted shard does not count.
    marks, decoys, lookalikes = map(np.concatenate, records.values())
    save_whole(path.with_suffix(".labels"), marks=marks, decoys=decoys, lookalikes=lookalikes)


def has_shard(path: Path) -> bool:
    return path.with_suffix(".labels").exists()


class Store:
    """All the shards of one folder.

    `mined` holds the places that fooled the networks named by `miner`, and `doubts` how unsure they were
    of each mark.
    """

    def __init__(self, folder: Path, box: Box, miner: str | None = None) -> None:
        self.folder, self.box = folder, box
        self.images: list[Pyramid] = []
        records = {kind: [np.empty(0, dtype)] for kind, dtype in _KINDS.items()}
        for path in sorted(folder.glob("*.labels")):
            with np.load(path) as labels:
                for kind, found in records.items():
                    found.append(labels[kind])
                    found[-1]["scene"] += len(self.images)
            self.images += map(Pyramid, np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r")))
        self.marks, self.decoys, self.lookalikes = map(np.concatenate, records.values())
        self.readable = self.marks[self.marks["visible"] >= READABLE]
        self.mined: Records = np.empty(0, POSED)
        self.doubts: Floats = np.zeros(len(self.readable))
        self.mined_path = folder / f"{miner}.mined"
        if self.mined_path.exists():
            with np.load(self.mined_path) as lessons:
                self.mined, self.doubts = lessons["mined"], lessons["doubts"]
        self._starts = np.searchsorted(self.marks["scene"], np.arange(len(self.images) + 1))

    def marks_in(self, scene: int) -> Records:
        return self.marks[self._starts[scene] : self._starts[scene + 1]]

    def is_blank(self, scene: int, point: Floats) -> bool:
        """Whether no mark, or only a scrap of one, shows at the point."""
        marks = self.marks_in(scene)
        poses = marks["pose"][marks["visible"] > _SCRAP]
        return bool((np.hypot(*(poses[:, :, 2] - point).T) > 0.34 * units(poses)).all())

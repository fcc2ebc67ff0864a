"""The whole way from artwork to ONNX files.

Each step keeps its result under a fingerprint of all that it was made from. So a second run goes on where
the first stopped, and does again whatever a change has made stale.
"""

import hashlib
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path

import torch
from rich.progress import track

from vision.boxes import BOXES
from vision.training.artwork.outside import Art
from vision.training.data.datasets import Dataset
from vision.training.data.mining import mine
from vision.training.data.real_photos import adopt
from vision.training.data.sampling import Source
from vision.training.data.store import Store, example_of, has_shard, write_shard
from vision.training.fitting.crop_tasks import AlignerTask, PlacerTask, ReaderTask
from vision.training.fitting.detector_task import DetectorTask
from vision.training.fitting.loop import Task, fit
from vision.training.fitting.onnx_weights import blend, restore
from vision.training.scenes.cuts import training_scene


@dataclass(frozen=True)
class Round:
    name: str
    shards: dict[str, int]
    steps: dict[str, int]
    rate: float


FIRST = Round(
    "first",
    shards={"tiles": 20, "french": 14, "spanish": 14},
    steps={"detector": 6000, "aligner": 4500, "placer": 1500, "tiles": 2500, "french": 2500, "spanish": 2000},
    rate=5e-3,
)
SECOND = Round(
    "second",
    shards={"tiles": 28, "french": 20, "spanish": 20},
    steps={
        "detector": 12000,
        "aligner": 7000,
        "placer": 16000,
        "tiles": 6500,
        "french": 5000,
        "spanish": 4000,
    },
    rate=3e-3,
)
NETWORKS = tuple(FIRST.steps)
_SHARD_SCENES, _MINED_SCENES = 250, 1200
_BOX_SHARES = {"tiles": 0.4, "french": 0.35, "spanish": 0.25}
_REAL_SHARE = 0.15
"""Real photos are few and alike: more of them and the networks forget other makers' designs."""


def _fingerprint(*settings: object, files: Iterable[Path] = ()) -> str:
    digest = hashlib.sha256(repr(settings).encode())
    for path in files:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


@dataclass(frozen=True)
class Recipe:
    work: Path
    art: Art
    datasets: Sequence[Dataset] = ()
    held_out: Sequence[str] = ()
    """Patterns of the photos' names that are kept for validation."""
    effort: float = 1.0
    """Scales the scenes and steps."""
    seed: int = 0
    start: Path | None = None
    """Trained networks that stand in for the first round."""
    share: float = 1.0
    """How much of the second round's change to the weights is kept."""

    @cached_property
    def _scenes(self) -> Path:
        return self.work / "scenes" / _fingerprint(self.seed, self.effort, files=self.art.files)

    @property
    def _first_models(self) -> Path:
        return self.start or self.work / FIRST.name / self._scenes.name

    @cached_property
    def _miner(self) -> str:
        """Stands for the first round's networks, once they exist."""
        return _fingerprint(files=(self._first_models / f"{name}.onnx" for name in NETWORKS))

    @cached_property
    def _photos(self) -> Path:
        files = (path for dataset in self.datasets for path in dataset.files(self._taught(dataset)))
        return self.work / "photos" / _fingerprint(self._miner, files=files)

    @property
    def _second_models(self) -> Path:
        return self.work / SECOND.name / _fingerprint(self._scenes.name, self._photos.name)

    def _taught(self, dataset: Dataset) -> list[Path]:
        return [p for p in dataset.paths if not any(fnmatch(p.name, pattern) for pattern in self.held_out)]

    def _scaled(self, count: int) -> int:
        return max(1, round(count * self.effort))

    def render(self, stage: Round, boxes: Sequence[str]) -> None:
        for name in boxes:
            box, number = BOXES[name], list(BOXES).index(name)
            total = self._scaled(stage.shards[name] * _SHARD_SCENES)
            for shard, start in enumerate(range(0, total, _SHARD_SCENES)):
                path = self._scenes / name / f"{shard:03}"
                if not has_shard(path):
                    indices = range(min(_SHARD_SCENES, total - start))
                    shown = track(indices, f"Rendering {name} {start}/{total}")
                    scenes = (training_scene([self.seed, number, shard, i], self.art, box) for i in shown)
                    write_shard(path, (example_of(scene, box) for scene in scenes))

    def adopt(self) -> None:
        for number, dataset in enumerate(self.datasets):
            path, photos = self._photos / dataset.rules.box / f"{number:03}", self._taught(dataset)
            print(f"{dataset.folder}: training on {len(photos)} of {len(dataset.paths)} photos", flush=True)
            if photos and not has_shard(path):
                shown = track(photos, f"Posing {dataset.folder.name}")
                write_shard(path, (window for p in shown for window in adopt(dataset, p, self._first_models)))

    def mine(self, boxes: Sequence[str]) -> None:
        for source in self._sources(SECOND, boxes):
            if not source.store.mined_path.exists():
                print(f"Mining {source.store.folder}", flush=True)
                mine(source.store, self._first_models, _MINED_SCENES)

    def _sources(self, stage: Round, boxes: Sequence[str]) -> list[Source]:
        """The scenes of `boxes` and, in the second round, all the real photos."""
        kinds = [(self._scenes, box, 1 - _REAL_SHARE) for box in boxes]
        kinds += [(self._photos, box, _REAL_SHARE) for box in BOXES if stage is SECOND]
        miner = self._miner if stage is SECOND else None
        sources = (
            Source(Store(folder / box, BOXES[box], miner), share * _BOX_SHARES[box])
            for folder, box, share in kinds
        )
        return [source for source in sources if len(source.store.readable)]

    def _task(self, stage: Round, name: str) -> Task:
        torch.manual_seed(self.seed)
        if name in BOXES:
            return ReaderTask(self._sources(stage, [name]), BOXES[name])
        sources = self._sources(stage, list(BOXES))
        if name == "detector":
            return DetectorTask(sources)
        return AlignerTask(sources) if name == "aligner" else PlacerTask(sources)

    def train(self, stage: Round, name: str, folder: Path) -> None:
        task = self._task(stage, name)
        if stage is SECOND:
            restore(task, self._first_models / f"{name}.onnx")
        steps, seed = self._scaled(stage.steps[name]), 2 * self.seed + (stage is SECOND)
        fit(task, folder / f"{name}.pt", steps, stage.rate, seed)
        task.export(folder / f"{name}.onnx")

    def run(self, out: Path, only: Sequence[str] = NETWORKS) -> None:
        """The first round trains every network, since posing real photos needs them all."""
        untrained = [name for name in NETWORKS if not (self._first_models / f"{name}.onnx").exists()]
        if untrained and self.start:
            raise FileNotFoundError(f"{self.start} has no {untrained[0]}.onnx: copy it from `models`")
        for name in untrained:
            self.render(FIRST, list(BOXES))
            self.train(FIRST, name, self._first_models)
        self.adopt()
        # A reader needs only its own box's scenes.
        boxes = only if set(only) <= set(BOXES) else list(BOXES)
        self.render(SECOND, boxes)
        self.mine(boxes)
        out.mkdir(parents=True, exist_ok=True)
        for name in NETWORKS:
            if not (out / f"{name}.onnx").exists():  # The folder must serve as it is.
                shutil.copyfile(self._first_models / f"{name}.onnx", out / f"{name}.onnx")
        for name in only:
            self.train(SECOND, name, self._second_models)
            file = f"{name}.onnx"
            if self.share < 1:
                blend(self._first_models / file, self._second_models / file, self.share, out / file)
            else:
                shutil.copyfile(self._second_models / file, out / file)

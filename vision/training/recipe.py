"""The whole way from artwork to ONNX files. Each step keeps its result, for a second run to go on from."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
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
from vision.training.fitting.onnx_weights import restore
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
        "placer": 4000,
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

    @property
    def _first_models(self) -> Path:
        return self.start or self.work / FIRST.name

    def _scaled(self, count: int) -> int:
        return max(1, round(count * self.effort))

    def render(self, stage: Round) -> None:
        for number, box in enumerate(BOXES.values()):
            total = self._scaled(stage.shards[box.name] * _SHARD_SCENES)
            for shard, start in enumerate(range(0, total, _SHARD_SCENES)):
                path = self.work / "scenes" / box.name / f"{shard:03}"
                if not has_shard(path):
                    indices = track(
                        range(min(_SHARD_SCENES, total - start)), f"Rendering {box.name} {start}/{total}"
                    )
                    scenes = (training_scene([self.seed, number, shard, i], self.art, box) for i in indices)
                    write_shard(path, (example_of(scene, box) for scene in scenes))

    def adopt(self) -> None:
        for dataset in self.datasets:
            path = self.work / "photos" / dataset.rules.box / dataset.key
            photos = [
                p for p in dataset.paths if not any(fnmatch(p.name, pattern) for pattern in self.held_out)
            ]
            if photos and not has_shard(path):
                shown = track(photos, f"Posing {dataset.folder.name}")
                write_shard(path, (window for p in shown for window in adopt(dataset, p, self._first_models)))
                (path.parent / "mined.npy").unlink(missing_ok=True)

    def mine(self) -> None:
        for source in self._sources(SECOND, list(BOXES)):
            if not source.store.mined_path.exists():
                print(f"Mining {source.store.folder}", flush=True)
                mine(source.store, self._first_models, _MINED_SCENES)

    def _sources(self, stage: Round, boxes: Sequence[str]) -> list[Source]:
        """The scenes of `boxes` and, in the second round, all the real photos."""
        kinds = [("scenes", box, 1 - _REAL_SHARE) for box in boxes]
        kinds += [("photos", box, _REAL_SHARE) for box in BOXES if stage is SECOND]
        sources = (
            Source(Store(self.work / kind / box, BOXES[box]), share * _BOX_SHARES[box])
            for kind, box, share in kinds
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

    def train(self, stage: Round, name: str) -> None:
        task = self._task(stage, name)
        if stage is SECOND:
            restore(task, self._first_models / f"{name}.onnx")
        checkpoint = self.work / stage.name / f"{name}.pt"
        fit(task, checkpoint, self._scaled(stage.steps[name]), stage.rate, 2 * self.seed + (stage is SECOND))
        task.export(checkpoint.with_suffix(".onnx"))

    def run(self, out: Path, only: Sequence[str] = NETWORKS) -> None:
        """The first round trains every network, since posing real photos needs them all."""
        self.render(FIRST)
        for name in NETWORKS:
            if not (self._first_models / f"{name}.onnx").exists():
                self.train(FIRST, name)
        self.render(SECOND)
        self.adopt()
        self.mine()
        out.mkdir(parents=True, exist_ok=True)
        for name in only:
            self.train(SECOND, name)
            shutil.copyfile(self.work / SECOND.name / f"{name}.onnx", out / f"{name}.onnx")

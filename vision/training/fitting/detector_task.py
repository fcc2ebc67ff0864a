"""Training the Ultralytics YOLO that finds numerals and indices, of every box, as squares."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn

from vision.boxes import DETECTED_SIDE
from vision.marks.crops import Floats, Pixels, Window, make_poses, rotations, units
from vision.training.artwork.paint import Rng, log_uniform
from vision.training.data.sampling import Source, draw_stores
from vision.training.data.store import Store
from vision.training.fitting.loop import DEVICE, Forward, recolour, save_onnx
from vision.training.scenes.cuts import TRAINING_SIDE

os.environ["YOLO_OFFLINE"] = "1"  # or Ultralytics probes the network and sends analytics
_open_image = Image.open

from ultralytics.cfg import get_cfg  # noqa: E402
from ultralytics.nn.tasks import DetectionModel  # noqa: E402
from ultralytics.utils.loss import v8DetectionLoss  # noqa: E402

Image.open = _open_image  # Ultralytics puts in its own, which answers a bad file by installing a package.

_SIDE, _BATCH = 160, 24
_VIEW = (Window(_SIDE, _SIDE, 1),)
_FOUND_FROM = 0.5
"""The share of a mark that must show for the detector to report it."""


class _Shipped(nn.Module):
    """Bytes in; for each cell, a score and the distances to the square's sides, in cells."""

    def __init__(self, task: "DetectorTask") -> None:
        super().__init__()
        self.network, self._forward = task.network, task.forward

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        outputs = self._forward(pixels.float() / 255)
        return outputs["scores"].sigmoid(), outputs["boxes"]


class DetectorTask:
    name = "detector"

    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._yolo = DetectionModel(str(Path(__file__).with_name("detector.yaml")), verbose=False)
        self._yolo.args = get_cfg(overrides={"box": 2.5, "cls": 1.0})
        self.network: nn.Module = self._yolo.to(DEVICE)
        self._loss = v8DetectionLoss(self._yolo, tal_topk=4)
        # Scores should say whether a mark is there, more than how snugly its square fits.
        self._loss.assigner.beta = 2.0

    def forward(self, pixels: Tensor) -> dict[str, Tensor]:
        layers, head = self._yolo.model[:-1], self._yolo.model[-1]
        seen = [pixels.permute(0, 3, 1, 2) * 2 - 1]
        for layer in layers:
            wanted = [seen[i + 1 if i >= 0 else i] for i in np.atleast_1d(layer.f).tolist()]
            seen.append(layer(wanted if len(wanted) > 1 else wanted[0]))
        return {"boxes": head.cv2[0](seen[-1]), "scores": head.cv3[0](seen[-1])}

    @staticmethod
    def _cut(rng: Rng, store: Store) -> tuple[Pixels, Floats]:
        """A square of a scene, and its marks as normalised centre x, y, width and height."""
        draw = rng.random()
        spots = store.lookalikes if draw < 0.06 else store.mined if draw < 0.22 else store.readable
        spots = spots if len(spots) else store.readable
        spot = spots[rng.integers(len(spots))]
        scene, centre, unit = spot["scene"], spot["pose"][:, 2], float(units(spot["pose"]))
        if draw > 0.88:
            scene = rng.integers(len(store.images))
            centre = rng.uniform(0, TRAINING_SIDE, 2)
        wanted = log_uniform(rng, 17, 46) if rng.random() < 0.8 else log_uniform(rng, 13, 85)
        step = float(np.clip(unit / wanted, 0.45, 3.2))
        half = min(_SIDE * step, TRAINING_SIDE) / 2
        centre = np.clip(centre + rng.uniform(-0.8, 0.8, 2) * half, half * 0.9, TRAINING_SIDE - half * 0.9)
        axes = rotations(np.array([rng.integers(4) * np.pi / 2 + rng.normal(0, 0.06)])) * step
        pixels = store.images[scene].cut(make_poses(axes, centre[None]), _VIEW)[0]
        marks = store.marks_in(scene)
        poses = marks["pose"][marks["visible"] >= _FOUND_FROM]
        centres = (poses[:, :, 2] - centre) @ np.linalg.inv(axes[0]).T / _SIDE + 0.5
        sides = units(poses)[:, None] * DETECTED_SIDE / step / _SIDE
        return pixels, np.hstack([centres, sides, sides])[((centres > 0) & (centres < 1)).all(1)]

    def step(self, rng: Rng, forward: Forward) -> tuple[Tensor, dict[str, float]]:
        cuts = [self._cut(rng, store) for store in draw_stores(rng, self._sources, _BATCH)]
        outputs = forward(recolour(rng, np.stack([pixels for pixels, _ in cuts])))
        owners = torch.tensor(
            [index for index, (_, boxes) in enumerate(cuts) for _ in boxes], dtype=torch.float
        )
        boxes = torch.from_numpy(np.vstack([boxes for _, boxes in cuts])).float()
        raw = {name: output.flatten(2) for name, output in outputs.items()} | {"feats": [outputs["scores"]]}
        losses, parts = self._loss(
            raw, {"batch_idx": owners, "cls": torch.zeros_like(owners), "bboxes": boxes}
        )
        return losses.sum() / _BATCH, {name: float(part) for name, part in parts.items()}

    def export(self, path: Path) -> None:
        example = torch.zeros(1, 64, 64, 3, dtype=torch.uint8)
        save_onnx(_Shipped(self), example, ["scores", "sides"], [1, 2], path)

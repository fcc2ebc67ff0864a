"""What the aligner, the readers and the placer are shown, and what they must answer."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.boxes import ALIGN_VIEW, BOXES, DIRECTIONS, SPANISH, TILES, Box, Stance
from vision.marks.crops import Floats, Pixels, compose, make_poses, rotations, units
from vision.training.artwork.paint import Rng
from vision.training.data.sampling import (
    Source,
    cut,
    cut_by_frame,
    draw,
    draw_blanks,
    draw_doubtful,
    jitter,
    relative,
    shares,
    without_pictures,
)
from vision.training.data.store import UNKNOWN, Records, Store
from vision.training.fitting.crop_network import CropNetwork
from vision.training.fitting.loop import DEVICE, Forward, recolour

_FIRST_FIGURE = 10


def _tensor(values: Floats | Sequence[int]) -> Tensor:
    tensor = torch.from_numpy(np.array(values)).to(DEVICE)
    return tensor.float() if tensor.is_floating_point() else tensor.long()


def _classify(logits: Tensor, answers: Floats | Sequence[int]) -> tuple[Tensor, float]:
    """The loss and the share wrong, leaving out the unknown answers."""
    wanted = _tensor(answers)
    known = (wanted != UNKNOWN).sum().clamp(min=1)
    loss = functional.cross_entropy(logits, wanted, ignore_index=UNKNOWN, reduction="sum") / known
    return loss, float(((logits.argmax(1) != wanted) & (wanted != UNKNOWN)).sum() / known)


def _regress(outputs: Tensor, answers: Floats) -> Tensor:
    return functional.smooth_l1_loss(outputs[: len(answers)], _tensor(answers), beta=0.03)


class _CropTask:
    network: nn.Module

    def __init__(self, sources: Sequence[Source], network: CropNetwork) -> None:
        self._sources, self.network = sources, network
        self._crop_network = network

    def forward(self, pixels: Tensor) -> dict[str, Tensor]:
        return self._crop_network.forward(pixels)

    def export(self, path: Path) -> None:
        self._crop_network.export(path)


class AlignerTask(_CropTask):
    """From a square round a detection: whose mark it is, which way is up, and how it is foreshortened."""

    name = "aligner"
    _MARKS, _BLANKS = 144, 48

    def __init__(self, sources: Sequence[Source]) -> None:
        heads = {"box": len(BOXES) + 1, "direction": DIRECTIONS, "stretch": 3, "offset": 2}
        super().__init__(sources, CropNetwork(ALIGN_VIEW, [(16, 0), (48, 1), (80, 1), (112, 0)], 256, heads))

    def step(self, rng: Rng, forward: Forward) -> tuple[Tensor, dict[str, float]]:
        crops: list[Pixels] = []
        boxes, seen = [], []
        for store, count in shares(rng, self._sources, self._MARKS):
            marks = (
                draw_doubtful(rng, store, count) if rng.random() < 0.5 else draw(rng, store.readable, count)
            )
            axes = rotations(rng.uniform(0, 2 * np.pi, count)) * units(marks["pose"])[:, None, None]
            frames = jitter(rng, make_poses(axes, marks["pose"][:, :, 2]), 0, 0.14, 0.03, 0.06)
            crops += cut(store, marks["scene"], frames, ALIGN_VIEW)
            boxes += [list(BOXES).index(store.box.name) + 1] * count
            seen.append(relative(frames, marks["pose"]))
        for store, count in shares(rng, self._sources, self._BLANKS):
            scenes, frames = draw_blanks(rng, store, count)
            crops += cut(store, scenes, jitter(rng, frames, 3, 0, 0, 0), ALIGN_VIEW)
        outputs = forward(recolour(rng, np.stack(crops)))
        poses = np.concatenate(seen)
        angles = np.arctan2(poses[:, 1, 0] - poses[:, 0, 1], poses[:, 0, 0] + poses[:, 1, 1])
        # What is left after the turn is symmetric, and the same for a mark read upside down.
        stretch = (poses[:, :, :2] @ rotations(-angles) - np.eye(2)).reshape(-1, 4)[:, [0, 1, 3]]
        nearness = np.cos(np.arange(DIRECTIONS) * 2 * np.pi / DIRECTIONS - angles[:, None])
        directions = outputs["direction"][: self._MARKS]
        box_loss, box_wrong = _classify(outputs["box"], boxes + [0] * self._BLANKS)
        turn_loss = functional.cross_entropy(directions, _tensor(nearness * 45).softmax(1))
        shape_loss = _regress(outputs["stretch"], stretch) + _regress(outputs["offset"], poses[:, :, 2])
        found = nearness[np.arange(self._MARKS), directions.argmax(1).cpu().numpy()]
        figures = {"box": box_wrong, "axis": (abs(found) < 0.93).mean(), "flipped": (found < -0.93).mean()}
        return box_loss + turn_loss + 8 * shape_loss, figures | {"shape": shape_loss.item()}


class ReaderTask(_CropTask):
    """From an aligned view: whether a mark stands upright in it, its rank and suit, and a better pose."""

    _UPRIGHT, _INVERTED, _SIDEWAYS, _BLANKS = 124, 24, 4, 40
    _BARE_SHARES = 0.45, 0.12
    """Of Spanish numbers and figures, shown without their pictures. A picture gives the suit away, but the
    frame's breaks are alike in every pack, and are all that shows of an overlapped figure."""

    def __init__(self, sources: Sequence[Source], box: Box) -> None:
        """Sources of other boxes lend only their clutter."""
        self.name, self._box, self._blank_sources = box.name, box, sources
        sources = [source for source in sources if source.store.box is box]
        heads = {
            "stance": len(Stance),
            "rank": box.top_rank + 1,
            "suit": len(box.suits),
            "nudge": 6,
            "side": 2,
        }
        super().__init__(
            sources, CropNetwork(box.reading_view, [(32, 0), (64, 1), (96, 2), (128, 0)], 256, heads)
        )

    def _draw_marks(self, rng: Rng, count: int, turn: float) -> tuple[list[Pixels], Records, Floats]:
        crops: list[Pixels] = []
        drawn, nudges, view = [], [], self._box.reading_view
        for store, share in shares(rng, self._sources, count):
            marks = draw_doubtful(rng, store, share)
            turned = compose(marks["pose"], make_poses(rotations(np.full(share, turn)), np.zeros((share, 2))))
            frames = jitter(rng, turned, 0.09, 0.09, 0.05, 0.045)
            own = np.stack(cut(store, marks["scene"], frames, view))
            if self._box is SPANISH:
                bare = rng.random(share) < np.where(marks["rank"] < _FIRST_FIGURE, *self._BARE_SHARES)
                own[bare] = without_pictures(rng, own, relative(marks["pose"], frames), view)[bare]
            crops += list(own)
            drawn.append(marks)
            nudges.append(relative(frames, marks["pose"]) - np.eye(2, 3))
        return crops, np.concatenate(drawn), np.concatenate(nudges).reshape(-1, 6)

    def step(self, rng: Rng, forward: Forward) -> tuple[Tensor, dict[str, float]]:
        crops, marks, nudges = self._draw_marks(rng, self._UPRIGHT, 0)
        crops += self._draw_marks(rng, self._INVERTED, np.pi)[0]
        crops += self._draw_marks(rng, self._SIDEWAYS, rng.choice([-1, 1]) * rng.uniform(0.9, 2.2))[0]
        for store, count in shares(rng, self._blank_sources, self._BLANKS):
            scenes, frames = draw_blanks(rng, store, count)
            crops += cut(store, scenes, jitter(rng, frames, 0.1, 0, 0.06, 0), self._box.reading_view)
        outputs = forward(recolour(rng, np.stack(crops)))
        counts = [self._UPRIGHT, self._INVERTED, self._SIDEWAYS + self._BLANKS]
        stances = np.repeat([Stance.UPRIGHT, Stance.INVERTED, Stance.NO_MARK], counts)
        # A mark too far gone to read must not teach that any smudge is a mark.
        legible = outputs["rank"][: self._UPRIGHT].softmax(1).detach().cpu().numpy().max(1) > 0.7
        stances[: self._UPRIGHT][~legible & (rng.random(self._UPRIGHT) < 0.9)] = UNKNOWN
        competing = _tensor(marks["palette"][:, : len(self._box.suits)]).bool()
        suits = outputs["suit"][: self._UPRIGHT].masked_fill(~competing, -1e4)
        sides = np.where(
            np.isnan(marks["body"][:, 0]) | (self._box is TILES), UNKNOWN, marks["body"][:, 0] < 0
        )
        parts = {
            "stance": _classify(outputs["stance"], stances),
            "rank": _classify(outputs["rank"][: self._UPRIGHT], marks["rank"]),
            "suit": _classify(suits, marks["suit"]),
            "side": _classify(outputs["side"][: self._UPRIGHT], sides),
        }
        nudge_loss = _regress(outputs["nudge"], nudges)
        loss = torch.stack([part[0] for part in parts.values()]).sum() + 6 * nudge_loss
        return loss, {name: part[1] for name, part in parts.items()} | {"nudge": nudge_loss.item()}


class PlacerTask(_CropTask):
    """From a wide view: whether the piece is on a rack or in a hand, and how far off its centre lies."""

    name = "placer"
    _MARKS = 128
    _RACK_SHARE = 0.45
    """About even, however rare racks are in the scenes, so that a view that cannot tell gets odds of 0."""

    def __init__(self, sources: Sequence[Source]) -> None:
        stages = [(16, 0), (32, 1), (64, 1), (96, 0)]
        super().__init__(sources, CropNetwork(TILES.place_view, stages, 128, {"rack": 2, "reach": 2}))
        self._by_place = {
            store: (store.readable[store.readable["rack"] == 1], store.readable[store.readable["rack"] != 1])
            for store in (source.store for source in sources)
        }

    def _draw(self, rng: Rng, store: Store, count: int) -> Records:
        racked, others = self._by_place[store]
        on_racks = rng.binomial(count, self._RACK_SHARE if len(racked) and len(others) else not len(others))
        return np.concatenate([draw(rng, racked, on_racks), draw(rng, others, count - on_racks)])

    def step(self, rng: Rng, forward: Forward) -> tuple[Tensor, dict[str, float]]:
        crops: list[Pixels] = []
        drawn, reaches = [], []
        for store, count in shares(rng, self._sources, self._MARKS):
            marks, view = self._draw(rng, store, count), store.box.place_view
            frames = jitter(rng, marks["pose"], 0.05, 0.08, 0.03, 0.04)
            whole = np.stack(cut(store, marks["scene"], frames, view))
            crops += list(cut_by_frame(rng, whole, view[0], 2 * store.box.piece_width))
            drawn.append(marks)
            reaches.append(np.abs(marks["body"]) * (units(marks["pose"]) / units(frames))[:, None])
        outputs = forward(recolour(rng, np.stack(crops)))
        rack_loss, rack_wrong = _classify(outputs["rack"], np.concatenate(drawn)["rack"])
        reach = np.log1p(np.concatenate(reaches))
        known = ~np.isnan(reach[:, 0])
        reach_loss = _regress(outputs["reach"][_tensor(known).bool()], reach[known])
        return rack_loss + 3 * reach_loss, {"rack": rack_wrong, "reach": reach_loss.item()}

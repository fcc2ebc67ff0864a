"""The training loop that all the networks share: resumable, on a CPU or a GPU."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn

from vision.training.artwork.paint import Rng

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_SAVE_EVERY_SECONDS = 30
_WARM_UP_STEPS = 60
_DECAY_SHARE = 0.7
_MOMENTUM, _WEIGHT_DECAY = 0.92, 0.04

Forward = Callable[[Tensor], dict[str, Tensor]]


class Task(Protocol):
    """One network, with the way to feed it, score it and ship it."""

    name: str
    network: nn.Module

    def forward(self, pixels: Tensor) -> dict[str, Tensor]: ...

    def step(self, rng: Rng, forward: Forward) -> tuple[Tensor, dict[str, float]]:
        """The loss on a fresh batch, and figures to show."""

    def export(self, path: Path) -> None: ...


def _orthogonal(matrix: Tensor) -> Tensor:
    """About the nearest orthogonal matrix, by Muon's Newton-Schulz steps."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


class _Optimiser:
    """Muon for the hidden layers, AdamW for the rest.

    PyTorch's own Muon works in bfloat16, which makes training ten times slower on a CPU that lacks it.
    """

    def __init__(self, network: nn.Module) -> None:
        self._hidden = [p for p in network.parameters() if p.ndim > 1 and min(p.shape[:2]) >= 16]
        rest = [p for p in network.parameters() if not any(p is hidden for hidden in self._hidden)]
        self.momenta = [torch.zeros_like(weights) for weights in self._hidden]
        self.adam = torch.optim.AdamW(rest, weight_decay=0, betas=(0.9, 0.99), fused=True)

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def step(self, rate: float) -> None:
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        for weights, momentum in zip(self._hidden, self.momenta, strict=True):
            if weights.grad is not None:
                ahead = weights.grad.lerp(momentum.lerp_(weights.grad, 1 - _MOMENTUM), _MOMENTUM).flatten(1)
                update = _orthogonal(ahead) * 0.2 * max(ahead.shape) ** 0.5  # as large as AdamW's
                weights.mul_(1 - rate * _WEIGHT_DECAY).sub_(update.reshape(weights.shape), alpha=rate)


def _has_fast_bfloat16() -> bool:
    if DEVICE.type == "cuda":
        return torch.cuda.is_bf16_supported()
    return bool(torch.cpu._is_avx512_bf16_supported())


@contextmanager
def _without_denormals() -> Iterator[None]:
    """The tiny weights of idle channels would halve a CPU's speed. The setting is the whole thread's."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_without_denormals()
def fit(task: Task, checkpoint: Path, steps: int, rate: float, seed: int) -> None:
    """Train up to `steps`, going on from `checkpoint` if it exists."""
    network = task.network.to(DEVICE, memory_format=torch.channels_last).train()
    optimiser, done = _Optimiser(network), 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=DEVICE)
        network.load_state_dict(saved["network"])
        optimiser.adam.load_state_dict(saved["adam"])
        optimiser.momenta, done = saved["momenta"], saved["step"]
    half = _has_fast_bfloat16()

    def forward(pixels: Tensor) -> dict[str, Tensor]:
        with torch.autocast(DEVICE.type, torch.bfloat16, enabled=half):
            outputs = task.forward(pixels)
        return {name: output.float() for name, output in outputs.items()}

    figures: dict[str, list[float]] = defaultdict(list)
    since = time.monotonic()
    for step in range(done + 1, steps + 1):
        loss, shown = task.step(np.random.default_rng([seed, step]), forward)
        network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step(rate * min(1, step / _WARM_UP_STEPS, (steps - step + 1) / (steps * _DECAY_SHARE)))
        for name, figure in {"loss": loss.item(), **shown}.items():
            figures[name].append(figure)
        if (elapsed := time.monotonic() - since) > _SAVE_EVERY_SECONDS or step == steps:
            state = {"network": network.state_dict(), "adam": optimiser.adam.state_dict()}
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            torch.save(state | {"momenta": optimiser.momenta, "step": step}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            minutes = (steps - step) * elapsed / len(figures["loss"]) / 60
            means = "  ".join(f"{name} {np.nanmean(values):.4f}" for name, values in figures.items())
            print(f"{checkpoint.stem} {step}/{steps}, {minutes:.0f} min left  {means}", flush=True)
            figures.clear()
            since = time.monotonic()


def recolour(rng: Rng, pixels: np.ndarray) -> Tensor:
    """A batch of RGB images as floats from 0 to 1, each under slightly different light."""
    count = len(pixels)
    saturation = rng.uniform(0.75, 1.2, (count, 1, 1))
    mix = np.eye(3) * saturation + (1 - saturation) * np.array([[0.3], [0.59], [0.11]])
    mix *= np.exp(rng.normal(0, 0.04, (count, 1, 3)) + rng.normal(0, 0.12, (count, 1, 1))) / 255
    mix_tensor = torch.from_numpy(mix).float().to(DEVICE)
    veil = torch.from_numpy(rng.normal(0, 0.03, (count, 1, 1))).float().to(DEVICE)
    batch = torch.from_numpy(pixels).to(DEVICE).float()
    return torch.baddbmm(veil, batch.view(count, -1, 3), mix_tensor).clamp_(0, 1).view(batch.shape)


def save_onnx(
    module: nn.Module, example: Tensor, outputs: list[str], free_axes: list[int], path: Path
) -> None:
    import onnx

    path.parent.mkdir(parents=True, exist_ok=True)
    axes = {"pixels": {axis: f"axis{axis}" for axis in free_axes}}
    names = {"input_names": ["pixels"], "output_names": outputs}
    torch.onnx.export(module.cpu().eval(), (example,), path, dynamic_axes=axes, dynamo=False, **names)
    onnx.checker.check_model(path)

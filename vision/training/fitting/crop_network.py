"""The small convolutional network behind the aligner, the readers and the placer."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn

from vision.marks.crops import Windows, view_shape
from vision.training.fitting.loop import save_onnx


def _convolution(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(before, after, kernel, stride, 1, bias=False), nn.BatchNorm2d(after), nn.ReLU()
    )


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.inner = _convolution(width, width)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.inner(features)


class CropNetwork(nn.Module):
    """Each stage is (channels, residual layers) and halves the size. `heads` names the outputs' widths."""

    def __init__(
        self, view: Windows, stages: Sequence[tuple[int, int]], hidden: int, heads: dict[str, int]
    ) -> None:
        super().__init__()
        self._shape, self._heads = view_shape(view), heads
        layers: list[nn.Module] = []
        before = 3
        for width, depth in stages:
            layers += [
                _convolution(before, width, 2, 4 if before == 3 else 3),
                *(_Residual(width) for _ in range(depth)),
            ]
            before = width
        self.body = nn.Sequential(*layers)
        features = self.body(torch.zeros(2, 3, *self._shape[:2]))[0].numel()
        self.neck = nn.Sequential(nn.Linear(features, hidden, bias=False), nn.BatchNorm1d(hidden), nn.ReLU())
        self.heads = nn.ModuleList(nn.Linear(hidden, width) for width in heads.values())

    def forward(self, pixels: Tensor) -> dict[str, Tensor]:
        levelled = pixels / (pixels.mean((1, 2, 3), keepdim=True) + 0.05) - 1
        hidden = self.neck(self.body(levelled.permute(0, 3, 1, 2)).permute(0, 2, 3, 1).flatten(1))
        return {name: head(hidden) for name, head in zip(self._heads, self.heads, strict=True)}

    def export(self, path: Path) -> None:
        save_onnx(
            _FromBytes(self), torch.zeros(1, *self._shape, dtype=torch.uint8), list(self._heads), [0], path
        )


class _FromBytes(nn.Module):
    def __init__(self, network: CropNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, pixels: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.network(pixels.float() / 255).values())

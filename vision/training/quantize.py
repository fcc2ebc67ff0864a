"""Write 8-bit copies of the networks in MODELS, which run two to three times as fast."""

import logging
from collections.abc import Iterator
from pathlib import Path

import click
import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from scorer import PRESETS
from vision.boxes import BOXES
from vision.marks.crops import Floats, Pixels, Pyramid
from vision.marks.mark_reader import MarkReader
from vision.marks.networks import Network, quantized_copy
from vision.marks.search import find_marks
from vision.training.artwork.outside import Art
from vision.training.calibration.cases import render

_FIRST_SEED = 200_000
_LEFT_AS_IT_IS = "detector"
"""It would gain only 10 ms a photo, and every other network builds on what it finds."""


class _Samples(CalibrationDataReader):
    def __init__(self, batches: list[Pixels]) -> None:
        self._feeds: Iterator[dict[str, Pixels]] = ({"pixels": batch} for batch in batches)

    def get_next(self) -> dict[str, Pixels] | None:
        return next(self._feeds, None)


class _Recorded(Network):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.batches: list[Pixels] = []

    def __call__(self, images: Pixels) -> dict[str, Floats]:
        self.batches.append(images)
        return super().__call__(images)


def _inputs(models: Path, art: Art, scenes: int) -> dict[str, list[Pixels]]:
    """What each network is given while scenes are read, which sets the range of its layers."""
    networks = {path.stem: _Recorded(path) for path in models.glob("*.onnx")}

    class Reader(MarkReader):
        def network(self, name: str) -> Network:
            return networks[name]

    for box in BOXES.values():
        rules = PRESETS[box.preset]
        for seed in range(_FIRST_SEED, _FIRST_SEED + scenes):
            find_marks(Reader(models, Pyramid(render(seed, art, rules)[0]), box, rules.suits))
    return {name: net.batches for name, net in networks.items() if net.batches and name != _LEFT_AS_IT_IS}


def _body(graph: onnx.GraphProto) -> list[str]:
    """The layers between the first, which meets dark and bright photos alike, and the heads."""
    rectified = {node.input[0] for node in graph.node if node.op_type == "Relu"}
    first = next(index for index, node in enumerate(graph.node) if node.op_type == "Relu")
    return [
        node.name
        for node in graph.node[first + 1 :]
        if node.op_type in ("Relu", "Add", "Resize", "Concat", "MatMul")
        or (node.op_type == "Conv" and node.output[0] in rectified)
    ]


def quantize(models: Path, art: Art, scenes: int) -> None:
    for name, batches in _inputs(models, art, scenes).items():
        source = models / f"{name}.onnx"
        target = quantized_copy(source)
        target.parent.mkdir(exist_ok=True)
        for stale in target.parent.glob(f"{name}-*.onnx"):
            stale.unlink()
        quantize_static(
            source,
            target,
            _Samples(batches),
            per_channel=True,
            # Processors without VNNI overflow on weights of all 8 bits.
            reduce_range=True,
            activation_type=QuantType.QUInt8,
            nodes_to_quantize=_body(onnx.load(source).graph),
            extra_options={"CalibMovingAverage": True, "CalibMovingAverageConstant": 0.05},
        )


@click.command(help=__doc__)
@click.argument("models", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--art", type=click.Path(exists=True, path_type=Path), multiple=True)
@click.option("--scenes", default=12, show_default=True, help="For each box.")
def main(models: Path, art: tuple[Path, ...], scenes: int) -> None:
    logging.disable(logging.WARNING)
    quantize(models, Art(art), scenes)


if __name__ == "__main__":
    main()

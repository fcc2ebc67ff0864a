"""As much of `onnxruntime` as vision/marks/networks.py uses, on onnxruntime-web."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webapp.pocket.stand_ins import engine


class SessionOptions:
    def add_session_config_entry(self, key: str, value: str) -> None:
        """The options tune native threads and memory."""


def disable_telemetry_events() -> None:
    """onnxruntime-web sends none."""


class InferenceSession:
    def __init__(self, path: Path, options: SessionOptions, providers: list[str]) -> None:
        self._file = path.name
        self._outputs, _ = engine.call("load", file=self._file)

    def get_outputs(self) -> list[SimpleNamespace]:
        return [SimpleNamespace(name=name) for name in self._outputs]

    def run(self, wanted: None, inputs: dict[str, NDArray[np.uint8]]) -> list[NDArray[Any]]:
        [(name, pixels)] = inputs.items()
        forms, arrays = engine.call(
            "run", np.ascontiguousarray(pixels), file=self._file, input=name, shape=pixels.shape
        )
        return [
            np.frombuffer(array, kind).reshape(shape)
            for (kind, shape), array in zip(forms, arrays, strict=True)
        ]

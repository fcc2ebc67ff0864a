"""The shipped ONNX networks, each loaded on first use."""

import os
import threading
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime

from vision.marks.crops import Floats, Pixels
from vision.shipped import MODELS

_BATCH = 64
"""Crops a run: larger batches only add memory."""
_loading = threading.Lock()


def default_folder() -> Path:
    return Path(os.environ.get("MELDCAM_MODELS") or MODELS)


def _threads() -> int:
    """OpenMP allows a list, whose first number counts. Anything else gives 0, which means every core."""
    first = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return min(int(first), os.cpu_count() or 1) if first.isdecimal() else 0


class Network:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        # Several small networks take turns, and threads that spin for one would starve the next.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.intra_op_num_threads = _threads()
        options.enable_mem_pattern = False
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        self._names = [output.name for output in self._session.get_outputs()]

    def __call__(self, images: Pixels) -> dict[str, Floats]:
        starts = range(0, len(images), _BATCH)
        parts = [self._session.run(None, {"pixels": images[start : start + _BATCH]}) for start in starts]
        return {name: np.concatenate([part[i] for part in parts]) for i, name in enumerate(self._names)}


def quantized_copy(path: Path) -> Path:
    """Named by the network's contents, so that a copy of an earlier one is never run in its place."""
    return path.parent / "int8" / f"{path.stem}-{zlib.crc32(path.read_bytes()):08x}.onnx"


def fastest_form(path: Path) -> Path:
    return copy if (path.parent / "int8").is_dir() and (copy := quantized_copy(path)).exists() else path


@cache
def _load(path: Path) -> Network:
    return Network(fastest_form(path))


def network(folder: Path, name: str) -> Network:
    with _loading:
        return _load(folder / f"{name}.onnx")


def softmax(logits: Floats) -> Floats:
    weights = np.exp(logits.astype(float) - logits.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)

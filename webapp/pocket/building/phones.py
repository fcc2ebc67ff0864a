"""Holds the pinned runtimes to what phones allow."""

from webapp.pocket.building.packages import Files
from webapp.pocket.building.tools import BuildError

_IOS_GUARD = b"/iPad|iPhone|iPod/"
_WHOLE_ADDRESS_SPACE, _HALF_A_GIGABYTE = b"maximum:65536,shared", b"maximum:8192,shared"
"""In pages of 64 KiB."""


def require_ios_guard(pyodide: Files) -> None:
    """iOS 18 hangs or kills a tab that uses wasm-gc. Pyodide's loader and its runtime must each avoid it."""
    for name in ("pyodide.mjs", "pyodide.asm.mjs"):
        if _IOS_GUARD not in pyodide[name]:
            raise BuildError(f"This Pyodide's {name} would use wasm-gc on iOS. Pin a version that avoids it.")


def with_less_memory(loader: bytes) -> bytes:
    """onnxruntime-web reserves 4 GB of shared memory, which iOS refuses. It has no setting for that."""
    if loader.count(_WHOLE_ADDRESS_SPACE) != 1:
        raise BuildError("This onnxruntime-web reserves its memory in another way. Adapt phones.py to it.")
    return loader.replace(_WHOLE_ADDRESS_SPACE, _HALF_A_GIGABYTE)

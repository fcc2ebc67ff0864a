"""Room kept free on the disk, because SQLite needs some even to delete."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_BYTES = 16 * 10**6
_NAME = "reserve.tmp"


def set_aside(folder: Path) -> None:
    """As much of it as fits."""
    with suppress(OSError):
        (folder / _NAME).write_bytes(bytes(_BYTES))


@contextmanager
def released(folder: Path) -> Iterator[None]:
    """Around a deletion. Only a folder that had a reserve gets it back."""
    had_one = (folder / _NAME).exists()
    (folder / _NAME).unlink(missing_ok=True)
    try:
        yield
    finally:
        if had_one:
            set_aside(folder)

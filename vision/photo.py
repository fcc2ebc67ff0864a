"""A photo as upright pixels. Only loading one from a file needs Pillow."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from vision.photo_errors import MAX_BYTES, PhotoError
from vision.photo_errors import MAX_PIXELS as MAX_PIXELS

ENOUGH_SIDE = 1500
"""A decoder may shrink a photo as long as its long side keeps this many pixels."""
JPEG_QUALITY = 88


@dataclass(frozen=True)
class Photo:
    name: str
    size: tuple[int, int]
    """Width and height of the whole upright photo."""
    pixels: NDArray[np.uint8]
    """Upright RGB, possibly smaller than `size`."""


def load_photo(source: Path | str | bytes, name: str | None = None) -> Photo:
    """Raises PhotoError, naming the file and the cause."""
    from vision.decoding import decode

    name = name or (PhotoError.name if isinstance(source, bytes) else str(source))
    try:
        length = len(source) if isinstance(source, bytes) else Path(source).stat().st_size
        if not 0 < length <= MAX_BYTES:
            raise PhotoError.of("too_many_bytes" if length else "empty", name)
        data = source if isinstance(source, bytes) else Path(source).read_bytes()
    except OSError as error:
        raise PhotoError.of("cannot_open", name, error.strerror) from error
    return Photo(name, *decode(data, name))

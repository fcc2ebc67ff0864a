"""vision/decoding.py, on the browser's own codecs."""

import numpy as np
from numpy.typing import NDArray

from vision.photo import ENOUGH_SIDE, JPEG_QUALITY
from vision.photo_errors import MAX_PIXELS, PhotoError
from webapp.pocket.stand_ins import engine


def decode(data: bytes, name: str) -> tuple[tuple[int, int], NDArray[np.uint8]]:
    found, arrays = engine.call("decode", data, enough=ENOUGH_SIDE, most=MAX_PIXELS)
    if not found:
        raise PhotoError.of("too_many_pixels", name)
    width, height = found["size"]
    return (width, height), np.frombuffer(arrays[0], np.uint8).reshape(found["shape"])


def encode_jpeg(pixels: NDArray[np.uint8]) -> bytes:
    height, width, _ = pixels.shape
    _, [jpeg] = engine.call(
        "encode", np.ascontiguousarray(pixels), width=width, height=height, quality=JPEG_QUALITY
    )
    return bytes(jpeg)

"""Text as ink masks, and laying ink on a face."""

from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Font = Path | None
"""A font file, or None for the one built into Pillow."""
Colour = tuple[float, float, float] | NDArray[np.floating]

_EM = 96


@lru_cache(maxsize=1024)
def _load(font: Font) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(font, _EM) if font else ImageFont.load_default(_EM)


@lru_cache(maxsize=60_000)
def text_mask(text: str, font: Font, embolden: int = 0) -> NDArray[np.uint8]:
    """The text's ink, cropped tight, with capitals about 70 px high. Shared: do not write to it."""
    sheet = Image.new("L", (_EM * (len(text) + 2), _EM * 2))
    ImageDraw.Draw(sheet).text((_EM // 2, _EM // 4), text, 255, _load(font), stroke_width=embolden)
    return np.asarray(sheet.crop(sheet.getbbox() or (0, 0, 1, 1)))


def stamp(
    image: NDArray[np.uint8],
    mask: NDArray[np.uint8],
    centre: tuple[float, float],
    size: tuple[float, float],
    colour: Colour,
    opacity: float = 1.0,
) -> None:
    """Ink `mask`, resized to `size` (width, height), onto the colour channels of `image`."""
    width, height = max(1, round(size[0])), max(1, round(size[1]))
    left, top = round(centre[0] - width / 2), round(centre[1] - height / 2)
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + width, image.shape[1]), min(top + height, image.shape[0])
    if x0 >= x1 or y0 >= y1:
        return
    sized = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
    cover = sized[y0 - top : y1 - top, x0 - left : x1 - left, None] * np.float32(opacity / 255)
    under = image[y0:y1, x0:x1, :3]
    under[:] = under + cover * (np.asarray(colour, np.float32) - under)

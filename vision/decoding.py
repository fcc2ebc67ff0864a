"""A photo's bytes as upright pixels, no larger than reading needs, and within MAX_MEMORY."""

import io
import math
import warnings

import cv2
import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from vision.photo import ENOUGH_SIDE, JPEG_QUALITY
from vision.photo_errors import MAX_MEMORY, MAX_PIXELS, PhotoError

_FORMATS = ("JPEG", "PNG", "HEIF", "WEBP")
_QUARTER_TURNS = (5, 6, 7, 8)
_PROGRAM_MEMORY = 95_000_000
"""Python, its libraries and the reduced copies."""
_SAMPLES_BY_CHROMA = {420: 1.5, 422: 2}

pillow_heif.register_heif_opener()
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # MAX_PIXELS is the limit


def decode(data: bytes, name: str) -> tuple[tuple[int, int], NDArray[np.uint8]]:
    """The size of the whole upright photo, and its RGB pixels. Limits are checked on the header alone."""
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            width, height = image.size
            if width * height > MAX_PIXELS:
                raise PhotoError.of("too_many_pixels", name)
            shrink = max(1, max(image.size) / ENOUGH_SIDE)
            image.draft("RGB", (math.ceil(width / shrink), math.ceil(height / shrink)))
            if _peak_memory(image, width * height, len(data)) > MAX_MEMORY:
                raise PhotoError.of("too_much_memory", name)
            if image.getexif().get(ExifTags.Base.Orientation) in _QUARTER_TURNS:
                width, height = height, width
            return (width, height), _upright_pixels(_webp(image, data) if image.format == "WEBP" else image)
    except PhotoError:
        raise
    except Image.DecompressionBombError as error:
        raise PhotoError.of("too_many_pixels", name) from error
    except MemoryError as error:
        raise PhotoError.of("too_much_memory", name) from error
    except UnidentifiedImageError as error:
        raise PhotoError.of("not_a_photo", name) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, cv2.error) as error:
        raise PhotoError.of("damaged", name) from error


def _peak_memory(image: Image.Image, whole_pixels: int, file_bytes: int) -> float:
    """What the process will take to decode a drafted image. The factors are measured bytes a pixel."""
    pixels = image.width * image.height
    # Pillow keeps 4 bytes a pixel, and converting to RGB makes a second image.
    decoding: float = pixels * (4 if image.mode == "RGB" else 8)
    if isinstance(image, JpegImagePlugin.JpegImageFile) and image.info.get("progressive"):
        # Every coefficient is held until the last scan, whatever the draft.
        blocks = [across * down for _, across, down, _ in image.layer]
        decoding += whole_pixels * 2 * sum(blocks) / max(1, *blocks)
    elif image.format == "WEBP":
        decoding = pixels * (16 if getattr(image, "is_animated", False) else 7.3) + file_bytes
    elif image.format == "HEIF":
        # The codec and libheif each hold the planes, beside the interleaved result.
        bands = len(image.getbands())
        samples = _SAMPLES_BY_CHROMA.get(image.info.get("chroma", 0), 3) + image.has_transparency_data
        planes = samples * math.ceil(image.info.get("bit_depth", 8) / 8)
        decoding = max(decoding + pixels * bands, pixels * (2.2 * planes + bands)) + file_bytes
    row_buffers = 32 * max(image.size)
    return _PROGRAM_MEMORY + file_bytes + row_buffers + decoding


def _webp(header: Image.Image, data: bytes) -> Image.Image:
    """Pillow takes 16 bytes a pixel for WebP, too many at 50 megapixels. OpenCV takes 7."""
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    if pixels is None:
        raise ValueError("OpenCV cannot decode it")
    image = Image.frombytes("RGB", header.size, pixels.data, "raw", "BGR")
    image.info = header.info
    return image


def _upright_pixels(image: Image.Image) -> NDArray[np.uint8]:
    if image.mode != "RGB":
        image = image.convert("RGB")
    if (factor := max(image.size) // ENOUGH_SIDE) > 1:
        image = image.reduce(factor)
    ImageOps.exif_transpose(image, in_place=True)
    return np.asarray(image)


def encode_jpeg(pixels: NDArray[np.uint8]) -> bytes:
    """A JPEG of the pixels alone, with no metadata."""
    Image.fromarray(pixels).save(file := io.BytesIO(), "JPEG", quality=JPEG_QUALITY)
    return file.getvalue()

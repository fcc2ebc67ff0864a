"""Outside typefaces and textures, found under the art folders. All of it is for training only."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from vision.training.artwork.lettering import Font, text_mask
from vision.training.artwork.paint import pick

_ARTWORK = ("*.[ot]tf", "*.sh3f", "*.svg*", "spanish-*/*.png")
_NOT_LETTERING = (
    "symbol",
    "d050000l",
    "math",
    "keyboard",
    "initials",
    "_i.",
    "_k.",
    "z003",
    "chorus",
    "outline",
)
_SLANTED = ("italic", "oblique", "it.", "ita.", "ri.", "bi.", "zi.", "lobster")
_HAIRLINE = ("thin", "hair", "extralight")


@dataclass(frozen=True)
class Art:
    """Without folders, scenes are drawn from the project's own artwork alone."""

    folders: tuple[Path, ...] = ()
    cache: Path | None = None
    """Where slow conversions, such as rasterised card sheets, are kept."""
    held_out: bool = False
    """Use only the typefaces, textures and decks that training never sees."""

    def find(self, pattern: str) -> list[Path]:
        return sorted(path for folder in self.folders for path in folder.rglob(pattern))

    @cached_property
    def files(self) -> list[Path]:
        """Every file that could have a say in how a scene looks."""
        found = (path for pattern in _ARTWORK for path in self.find(pattern))
        return [path for path in found if path.is_file()]

    def _in_split(self, name: str) -> bool:
        return (zlib.crc32(name.encode()) % 8 == 0) == self.held_out

    @cached_property
    def fonts(self) -> Sequence[Sequence[Font]]:
        """Families of upright typefaces whose numerals are all one height."""
        families: dict[str, list[Font]] = {}
        for path in self.find("*.[ot]tf"):
            name = path.name.lower()
            family = name.replace("texgyre", "").replace("liberation", "")[:6]
            unfit = any(word in name for word in _NOT_LETTERING + _SLANTED + _HAIRLINE)
            if not unfit and path.exists() and self._in_split(family) and _has_lining_numerals(path):
                families.setdefault(family, []).append(path)
        return list(families.values()) or [[None]]

    def font(self, rng: np.random.Generator) -> Font:
        return pick(rng, pick(rng, self.fonts))

    def _catalogued(self, suffix: str) -> Iterator[Image.Image]:
        # The Reallusion catalogue holds only 3D people and their skins.
        for path in (path for path in self.find("*.sh3f") if path.stem != "Reallusion"):
            with zipfile.ZipFile(path) as archive:
                for entry in archive.infolist():
                    if entry.filename.endswith(suffix) and self._in_split(entry.filename):
                        picture = Image.open(io.BytesIO(archive.read(entry)))
                        if min(picture.size) >= 128:
                            yield picture

    @cached_property
    def textures(self) -> Sequence[NDArray[np.uint8]]:
        """RGB pictures of wood, cloth and stone."""
        return [np.asarray(ImageOps.contain(p.convert("RGB"), (512, 512))) for p in self._catalogued(".jpg")]

    @cached_property
    def things(self) -> Sequence[Image.Image]:
        """RGBA cut-outs of furniture and household things."""
        pictures = (picture.convert("RGBA") for picture in self._catalogued(".png"))
        return [picture for picture in pictures if picture.getchannel("A").getpixel((0, 0)) == 0]


def _has_lining_numerals(font: Path) -> bool:
    heights = [text_mask(digit, font).shape[0] for digit in "1268"]
    return min(heights) > 0.88 * max(heights) > 40

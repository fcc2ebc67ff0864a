"""meldcam's Python API under one name: all of `scorer`, and reading and ruling on photos.

>>> import meldcam
>>> meldcam.check_table(meldcam.parse_table("r4 r5 r6")).legal
True
>>> meldcam.referee.check(meldcam.parse_table("r4 r5 r7")).value.legal
False
"""

from importlib import import_module
from typing import TYPE_CHECKING

import scorer
from scorer import *  # noqa: F403
from vision import referee
from vision.reading import Caution, PhotoError, Reading, SeenPiece, WrongBoxError
from vision.referee import Answer, Doubt, NoPiecesError

if TYPE_CHECKING:
    from vision.overlay import RowNote, annotate
    from vision.photo import Photo, load_photo
    from vision.reader import read_photo, warm_up

__all__ = [
    "Answer",
    "Caution",
    "Doubt",
    "NoPiecesError",
    "Photo",
    "PhotoError",
    "Reading",
    "RowNote",
    "SeenPiece",
    "WrongBoxError",
    "annotate",
    "load_photo",
    "read_photo",
    "referee",
    "warm_up",
]
__all__ += scorer.__all__

_ON_FIRST_USE = {
    "Photo": "vision.photo",
    "RowNote": "vision.overlay",
    "annotate": "vision.overlay",
    "load_photo": "vision.photo",
    "read_photo": "vision.reader",
    "warm_up": "vision.reader",
}


def __getattr__(name: str) -> object:
    """Typed pieces need no vision library, so those are loaded when a name that needs them is used."""
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'meldcam' has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name]), name)


def __dir__() -> list[str]:
    return __all__

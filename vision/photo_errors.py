"""Why a photo gets no reading. Programs and pages go by `code`; the message is English."""

from typing import Any, Literal, Self

MAX_BYTES = 100_000_000
MAX_PIXELS = 120_000_000
MAX_MEMORY = 600_000_000
MAX_PIECES = 600

PhotoCode = Literal[
    "unusable",
    "cannot_open",
    "empty",
    "not_a_photo",
    "damaged",
    "too_many_bytes",
    "too_many_pixels",
    "too_much_memory",
    "too_many_pieces",
    "too_dark",
    "no_pieces",
    "wrong_box",
]

CAUSES: dict[PhotoCode, str] = {
    "unusable": "not a usable photo",
    "cannot_open": "the file cannot be opened",
    "empty": "the file is empty",
    "not_a_photo": "not a JPEG, HEIC, PNG or WebP photo",
    "damaged": "the photo is cut off or damaged",
    "too_many_bytes": f"larger than the limit of {MAX_BYTES // 10**6} MB",
    "too_many_pixels": f"larger than the limit of {MAX_PIXELS // 10**6} megapixels",
    "too_much_memory": (
        f"too large to open within {MAX_MEMORY // 10**6} MB of memory; save it smaller, or as a plain JPEG"
    ),
    "too_many_pieces": f"it shows more than the limit of {MAX_PIECES} pieces",
    "too_dark": "the photo is too dark to read; turn on a light",
    "no_pieces": "no pieces were found",
    "wrong_box": "these look like another box's pieces",
}


class PhotoError(ValueError):
    """A file that cannot be read as a photo. The message names the file and the cause."""

    code: PhotoCode = "unusable"
    name: str = "the photo"

    @classmethod
    def of(cls, code: PhotoCode, name: str, cause: str | None = None) -> Self:
        """The error for the photo called `name`. `cause` replaces the code's usual words."""
        error = cls(f"{name}: {cause or CAUSES[code]}")
        error.code, error.name = code, name
        return error

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets it pass between processes, whatever a subclass's constructor takes."""
        return _blank, (type(self), *self.args), vars(self)


class WrongBoxError(PhotoError):
    """A photo of another box's pieces; `preset` names the rules that would read it."""

    code: PhotoCode = "wrong_box"

    def __init__(self, message: str, preset: str, name: str = PhotoError.name) -> None:
        super().__init__(message)
        self.preset, self.name = preset, name


def _blank(kind: type[PhotoError], *args: object) -> PhotoError:
    return kind.__new__(kind, *args)

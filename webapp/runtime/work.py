"""The heavy work that a host does away from the pages. It needs no thread or process of its own."""

import time
from typing import TYPE_CHECKING, Protocol

from scorer import Budget, Move, RuleSet
from vision import referee
from vision.reading import Reading
from webapp.game.checks.verdicts import HintRequest

if TYPE_CHECKING:
    from vision.photo import Photo

HINT_SECONDS = 3


class Reader(Protocol):
    def read_photo(self, photo: "Photo", rules: RuleSet) -> Reading: ...

    def warm_up(self, rules: RuleSet) -> None: ...


class ModelReader:
    """The shipped models. They are imported on first use, so that the server answers at once."""

    def read_photo(self, photo: "Photo", rules: RuleSet) -> Reading:
        from vision.reader import read_photo

        return read_photo(photo, rules)

    def warm_up(self, rules: RuleSet) -> None:
        from vision.reader import warm_up

        warm_up(rules)


def read_and_encode(reader: Reader, data: bytes, name: str, rules: RuleSet) -> tuple[Reading, bytes]:
    """The reading, and a JPEG of the pixels alone. Raises PhotoError."""
    from vision.decoding import encode_jpeg
    from vision.photo import load_photo

    photo = load_photo(data, name)
    return reader.read_photo(photo, rules), encode_jpeg(photo.pixels)


def solve_here(request: HintRequest, seconds: float) -> referee.Answer[Move]:
    budget = Budget(seconds, time.monotonic)
    return referee.solve(
        request.rack, request.table, request.rules, opening=request.opening, budget=budget, whole=True
    )

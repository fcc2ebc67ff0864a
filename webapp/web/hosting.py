"""All that the pages need of whatever hosts them: a laptop's server, or a browser with no threads."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from flask import request

from scorer import RuleSet
from vision.reading import Reading
from webapp.game.checks.verdicts import Solver

MOST_MEGABYTES = 30
MOST_BYTES = MOST_MEGABYTES * 10**6
"""Of one photo."""
MOST_FORM_BYTES = 100_000
"""Of one without a file."""
MOST_PER_MINUTE = 30
"""Photos for each match."""
MOST_BACKUP_BYTES = 500 * 10**6
RESTORE_PATH = "/history/restore"
"""The one address to which more than a photo may be sent."""

FIRST_LOOKS = "meldcam.first_looks"
"""In the WSGI environment: a dictionary that lasts through all runs of one request."""

T = TypeVar("T")


def once_per_request(name: str, look: Callable[[], T]) -> T:
    """What `look` gave when this request first came here.

    A host with no threads does not wait for a reading, other work or a hint. It runs the view again when
    the result is there, and by then the game may have moved on.
    """
    looks = request.environ.setdefault(FIRST_LOOKS, {})
    if name not in looks:
        looks[name] = look()
    return looks[name]


class TooManyPhotosError(RuntimeError):
    """A match, or all matches together, sent photos faster than the limits allow."""


class Photos(Protocol):
    def read(self, data: bytes, name: str, rules: RuleSet, match_id: int | None) -> tuple[Reading, bytes]:
        """The reading, and a JPEG of the pixels alone. Raises PhotoError or TooManyPhotosError.

        A table camera's frame has no `match_id`: it counts towards no match's limit, and gives way to photos.
        """

    def run(self, work: Callable[[], T]) -> T:
        """Other heavy work on pixels, done where photos are read. `work` must pickle, and may run twice.

        Raises what it raises, or TooManyPhotosError.
        """

    def warm_up(self, rules: RuleSet) -> None:
        """This box's photos will soon come. Returns at once."""

    def close(self) -> None: ...


class Changes(Protocol):
    """Tells the open pages of a match that it has changed."""

    def version(self, match_id: int) -> str:
        """As "run.count": the count rises at every change, and the run differs after a restart."""

    def publish(self, match_id: int) -> None: ...

    def wait(self, match_id: int, seen: str, seconds: float) -> None:
        """Return once the match has left version `seen`, after `seconds`, or sooner."""

    def draw_once(self, key: Hashable, draw: Callable[[], str]) -> str:
        """What `draw` gives, or gave before under this key."""

    def close(self) -> None: ...


class Network(Protocol):
    """How other devices reach this one."""

    def is_own_name(self, name: str) -> bool:
        """Whether a Host header's name means this computer."""

    def addresses(self) -> list[str]:
        """Those worth offering in a QR code, best first."""

    def is_loopback(self, address: str) -> bool: ...

    def origin(self, address: str, port: int) -> str:
        """Where to invite a device, from a page that came by `port`. Never one with a certificate warning."""

    def secure_origin(self, address: str) -> str | None:
        """The same pages over HTTPS, which a camera stream needs. None if there is no such second way in."""


class Heartbeat(Protocol):
    def note_alive(self) -> None:
        """Called inside the transaction of every change."""


@dataclass(frozen=True)
class Hosting:
    photos: Photos
    solve: Solver
    changes: Changes
    network: Network
    heartbeat: Heartbeat
    now: Callable[[], float]
    """Seconds, on a clock that never goes back while a game's clock runs."""
    hold_seconds: float
    """How long a page that waits for a change is kept waiting."""

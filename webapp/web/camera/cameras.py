"""Which device is each match's table camera, and what it sees now. None of this outlasts the process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from webapp.game.match.state import Match

if TYPE_CHECKING:
    from webapp.game.camera.following import Following, Thread
    from webapp.web.camera.frames import Digested

NOBODY = ""
"""The device of a camera that was stopped."""
_MOST_CAMERAS = 32


@dataclass(frozen=True)
class TableCamera:
    device: str
    latest: "Digested | None" = None
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """By the name of their frame: the latest, and those of the tables that a turn may be put back to."""

    @property
    def following(self) -> "Following | None":
        return self.latest.followed.following if self.latest else None

    def thread_in(self, match: Match) -> "Thread | None":
        """None while the camera has not caught up with the turn."""
        thread = self.following.thread if self.following else None
        return thread if thread and thread.turn == match.game.position.stamp else None

    def after(self, digested: "Digested") -> "TableCamera":
        following, name = digested.followed.following, digested.view.name
        threads = filter(None, (following.thread, following.before_the_tap))
        wanted = {name}.union(*(thread.frames for thread in threads))
        pictures = {**self.pictures, name: digested.picture} if digested.picture else self.pictures
        return TableCamera(self.device, digested, {key: pictures[key] for key in wanted & pictures.keys()})


class Cameras:
    """Whatever changes it must be called inside a transaction."""

    def __init__(self) -> None:
        self._by_match: dict[int, TableCamera] = {}

    def get(self, match_id: int) -> TableCamera | None:
        return self._by_match.get(match_id)

    def put(self, match_id: int, camera: TableCamera) -> None:
        newest = [
            *((key, each) for key, each in self._by_match.items() if key != match_id),
            (match_id, camera),
        ]
        self._by_match = dict(newest[-_MOST_CAMERAS:])

    def remove(self, match_id: int) -> None:
        self._by_match.pop(match_id, None)

    def pass_on(self, match_id: int, to: int) -> None:
        """The device stays the camera, for the next game or a rematch. What it saw is forgotten."""
        if camera := self.get(match_id):
            self.remove(match_id)
            self.put(to, TableCamera(camera.device))

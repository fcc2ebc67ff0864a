"""Which device is each match's table camera, and what it sees now. None of this outlasts the process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from webapp.game.camera.turn_tracking import CameraState
    from webapp.web.camera.frames import TrackedFrame

NOBODY = ""
"""The device of a camera that was stopped."""
_MOST_CAMERAS = 32


@dataclass(frozen=True)
class TableCamera:
    device: str
    latest: "TrackedFrame | None" = None
    pictures: Mapping[str, bytes] = field(default_factory=dict)
    """By the name of their frame: the latest, and those of the tables that a turn may be put back to."""

    @property
    def state(self) -> "CameraState":
        return self.latest.result.state if self.latest else {}

    def after(self, frame: "TrackedFrame") -> "TableCamera":
        wanted = {frame.view.name}.union(*(start.frames for start in frame.result.state.values()))
        pictures = {**self.pictures, frame.view.name: frame.picture} if frame.picture else self.pictures
        return TableCamera(self.device, frame, {key: pictures[key] for key in wanted & pictures.keys()})


class Cameras:
    """Whatever changes it must be called inside a transaction."""

    def __init__(self) -> None:
        self._by_match: dict[int, TableCamera] = {}
        self.heard: dict[int, float] = {}
        """When each match's camera last asked for the clock's page."""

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
        self.heard.pop(match_id, None)

    def pass_on(self, match_id: int, to: int) -> None:
        """The device stays the camera, for the next game or a rematch. What it saw is forgotten."""
        if camera := self.get(match_id):
            self.remove(match_id)
            self.put(to, TableCamera(camera.device))

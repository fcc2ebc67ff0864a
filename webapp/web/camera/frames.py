"""The heavy work on a table camera's frame, done where photos are read. It needs NumPy."""

from dataclasses import dataclass, replace

from vision.decoding import encode_jpeg
from vision.following.aiming import Advice, aiming_advice
from vision.joining.view import View
from vision.masking import show_only
from vision.photo import load_photo
from vision.pixels import resize
from vision.reading import SeenPiece
from webapp.game.camera.situation import Situation
from webapp.game.camera.turn_tracking import CameraFrame, CameraState, FrameResult, track

_STORED_SIDE = 1280


@dataclass(frozen=True)
class TrackedFrame:
    result: FrameResult
    view: View
    advice: tuple[Advice, ...]
    picture: bytes | None
    """Of a new frame, with only the rows that are surely on the table."""


def tracked(state: CameraState, situation: Situation, frame: CameraFrame, jpeg: bytes | None) -> TrackedFrame:
    """A frame that comes with its `jpeg` is new, and its view has no thumbnail yet."""
    picture, reading = None, frame.view.reading
    if jpeg:
        pixels = load_photo(jpeg).pixels
        frame = replace(frame, view=View.of(reading, pixels, frame.view.name))
    result = track(state, situation, frame)
    if jpeg:
        scale = min(1, _STORED_SIDE / max(pixels.shape))
        smaller = resize(pixels, round(pixels.shape[1] * scale), round(pixels.shape[0] * scale))
        public = [
            SeenPiece(each.piece, *each.outline[0], each.outline) for row in result.table.rows for each in row
        ]
        shown = {seen.outline for seen in public}
        others = [seen for seen in reading.pieces if seen.outline not in shown]
        picture = encode_jpeg(show_only(smaller, reading.size, public, others, situation.rules))
    return TrackedFrame(result, frame.view, aiming_advice(frame.view, situation.rules), picture)

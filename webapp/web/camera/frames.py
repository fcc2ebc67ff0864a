"""The heavy work on a table camera's frame, done where photos are read. It needs NumPy."""

from dataclasses import dataclass, replace

from vision.decoding import encode_jpeg
from vision.masking import show_only
from vision.photo import load_photo
from vision.pixels import resize
from vision.tracking import Advice, View, aiming_advice
from webapp.game.camera.following import CameraFrame, Followed, Following, follow
from webapp.game.camera.situation import Situation

_STORED_SIDE = 1280


@dataclass(frozen=True)
class Digested:
    followed: Followed
    view: View
    advice: tuple[Advice, ...]
    picture: bytes | None
    """Of a new frame, with its racks painted over."""


def digest(
    following: Following | None, situation: Situation, frame: CameraFrame, jpeg: bytes | None
) -> Digested:
    """A frame that comes with its `jpeg` is new, and its view has no thumbnail yet."""
    picture = None
    if jpeg:
        pixels = load_photo(jpeg).pixels
        frame = replace(frame, view=View.of(frame.view.reading, pixels, frame.view.name))
    followed = follow(following, situation, frame)
    if jpeg:
        scale = min(1, _STORED_SIDE / max(pixels.shape))
        smaller = resize(pixels, round(pixels.shape[1] * scale), round(pixels.shape[0] * scale))
        shown = followed.shown
        public, others = ([s for s in shown.pieces if s.place == place] for place in ("table", "rack"))
        picture = encode_jpeg(show_only(smaller, shown.size, public, others, situation.rules))
    return Digested(
        followed,
        frame.view,
        aiming_advice(replace(frame.view, reading=followed.shown), situation.rules),
        picture,
    )

"""Rendered games as a table camera would see them, for benchmarks/camera.py."""

import io
import pickle
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image

from scorer import CLASSIC, check_turn
from vision.photo import Photo, load_photo
from vision.reader import read_photo
from vision.reading import PhotoError, Reading
from vision.tracking import View
from vision.training.artwork.outside import Art
from vision.training.scenes.filming import Film, Still
from vision.training.scenes.turns import Turn, play

FAULTS, BUMPS, HARD_BUMPS = 0.14, 0.04, 0.015
"""Shares of all turns. A hard bump turns the camera by a 16th of its picture, which cuts rows off."""
MENDED = 0.06
"""The share of legal moves that are a piece short at the tap, and mended early in the next turn."""
HAND_AT_THE_TAP, HAND_AT_THE_EDGE, HAND_IN_MID_TURN = 0.05, 0.15, 0.2
"""Shares of the turns that change the table. These are hands that the device's gating let through."""
PUT_BACK_UNSEEN = 0.25
"""The share of faults that are put back with no rest before the next move."""


@dataclass(frozen=True)
class Shot:
    name: str
    seconds: float
    """Since the turn began."""
    frame: Still


@dataclass(frozen=True)
class FilmedTurn:
    turn: Turn
    shots: list[Shot]
    """The last is the table at the tap."""
    covered: bool = False
    mended: bool = False


def filmed_game(seed: int, art: Art) -> Iterator[FilmedTurn]:
    rng, film = np.random.default_rng([seed, 7]), Film(seed, art, CLASSIC)
    players = int(rng.integers(2, 5))
    dealt_out, last = len(CLASSIC.all_pieces) - players * CLASSIC.dealt, None
    for number, turn in enumerate(play(rng, CLASSIC, players, FAULTS)):
        frames, changes = [], turn.after != turn.before
        mended = changes and not turn.fault and rng.random() < MENDED and _unfinished(turn)
        turn = mended or turn
        if turn.seat == 0:
            film.hold(turn.rack)
        film.drift()
        if last and last.covered:
            frames.append((2.0, film.frame()))
        film.set_out(turn.before)
        if not last or last.mended or (last.turn.fault and rng.random() > PUT_BACK_UNSEEN):
            frames.append((10.0 if last else 0.0, film.frame()))
        if (jolt := rng.random()) < BUMPS:
            film.bump(rng.choice((-1, 1)) / 16 * (jolt < HARD_BUMPS))
        if changes and rng.random() < HAND_IN_MID_TURN:
            film.set_out(tuple(meld for meld in turn.before if meld in turn.after or rng.random() < 0.5))
            frames.append((20.0, film.frame(hand=True)))
        film.set_out(turn.after)
        film.draw_down_to(turn.pool / dealt_out)
        covered = changes and rng.random() < HAND_AT_THE_TAP
        frames.append((40.0, film.frame(covered, changes and rng.random() < HAND_AT_THE_EDGE)))
        shots = [Shot(f"{seed}-{number:03}-{n}", *frame) for n, frame in enumerate(frames)]
        yield (last := FilmedTurn(turn, shots, covered, bool(mended)))


def _unfinished(turn: Turn) -> Turn | None:
    """With the last piece of a new meld still in the player's hand, if that is a fault."""
    new = next(
        index for index, meld in enumerate(turn.after) if turn.after.count(meld) > turn.before.count(meld)
    )
    after = tuple(meld[:-1] if index == new else meld for index, meld in enumerate(turn.after))
    ruling = check_turn(turn.before, after, CLASSIC, opening=turn.opening)
    return (
        None if ruling.legal or ruling.reason == "nothing_laid" else replace(turn, after=after, fault=ruling)
    )


@dataclass(frozen=True)
class Darkroom:
    """Renders and reads frames. With a `cache`, each is rendered once, and read once for each `reader`."""

    cache: Path | None = None
    reader: str = ""

    def photo(self, shot: Shot) -> Photo:
        path = self.cache and self.cache / f"{shot.name}.jpg"
        if path and path.exists():
            return load_photo(path)
        Image.fromarray(shot.frame.pixels()).save(saved := io.BytesIO(), "JPEG", quality=88)
        if path:
            path.write_bytes(saved.getvalue())
        return load_photo(saved.getvalue())

    def view(self, shot: Shot) -> View:
        photo = self.photo(shot)
        return View.of(self.reading(shot, photo), photo.pixels, shot.name)

    def reading(self, shot: Shot, photo: Photo) -> Reading:
        path = self.cache / f"{shot.name}.{self.reader}.pickle" if self.cache and self.reader else None
        if path and path.exists():
            return pickle.loads(path.read_bytes())
        try:
            reading = read_photo(photo, CLASSIC)
        except PhotoError:
            reading = Reading(photo.size, (), ())
        if path:
            path.write_bytes(pickle.dumps(reading))
        return reading

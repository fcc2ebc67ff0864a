"""Games made from real photos, whose melds are laid one at a time, for benchmarks/camera.py."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from camera_games import FilmedTurn, Shot
from PIL import Image, ImageOps

from scorer import CLASSIC, Piece, check_turn, parse_piece
from vision.belief.prior import prior_for
from vision.training.scenes.filming import Still
from vision.training.scenes.turns import Turn

RULES = replace(CLASSIC, opening_points=0, table_on_opening_turn=True)
"""A photo does not say which melds were anybody's first."""
DRAWS, FAULTS, ARMS = 0.25, 0.2, 0.15
_LONG_SIDE, _SEATS = 1920, 3
_SKIN = (205, 150, 120)


class Tile(NamedTuple):
    piece: Piece
    outline: np.ndarray


class Photo:
    def __init__(self, folder: Path, truth: dict) -> None:
        image = ImageOps.exif_transpose(Image.open(folder / truth["file"])).convert("RGB")
        scale = min(1, _LONG_SIDE / max(image.size))
        self.name = Path(truth["file"]).stem
        self._pixels = np.asarray(image.resize(np.multiply(image.size, scale).round().astype(int).tolist()))
        self.melds = [
            [Tile(parse_piece(name), np.reshape(corners, (4, 2)) * scale) for name, corners in meld]
            for meld in truth["outlines"]["melds"]
        ]
        small = cv2.resize(self._pixels, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
        holes = cv2.resize(self._cover(list(chain(*self.melds)), 1.6), small.shape[1::-1])
        self._bare = cv2.resize(cv2.inpaint(small, holes, 5, cv2.INPAINT_TELEA), self._pixels.shape[1::-1])

    def _cover(self, tiles: list[Tile], grown: float) -> np.ndarray:
        cover = np.zeros(self._pixels.shape[:2], np.uint8)
        for _, outline in tiles:
            middle = outline.mean(0)
            cv2.fillConvexPoly(cover, (middle + (outline - middle) * grown).astype(np.int32), 1)
        return cover

    def frame(self, lying: list[Tile], seed: list[int], arm: bool) -> np.ndarray:
        """With only these tiles, in drifting light with a shadow, a little shaken, and with fresh noise."""
        rng, (height, width) = np.random.default_rng(seed), self._pixels.shape[:2]
        gone = [tile for tile in chain(*self.melds) if not any(tile is other for other in lying)]
        cleared = self._cover(gone, 1.45) > self._cover(lying, 1.04)
        pixels = np.where(cleared[..., None], self._bare, self._pixels)
        if arm:  # It rests at the edge, as one that the device's gate lets through does.
            y = round(height * rng.uniform(0.3, 0.7))
            cv2.line(pixels, (-width // 10, y + height // 8), (0, y), _SKIN, width // 16)
        shadow = 1 - rng.uniform(0, 0.2) * np.linspace(*rng.permutation([0, 1]), width)[None, :, None]
        warmth = rng.normal(0, 0.015)
        pixels = pixels * shadow * rng.uniform(0.92, 1.03) * (1 + warmth, 1, 1 - warmth)
        shake = np.column_stack([np.eye(2), rng.normal(0, 1, 2)])
        pixels = cv2.warpAffine(pixels, shake, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return (pixels + rng.normal(0, 2.5, pixels.shape)).clip(0, 255).astype(np.uint8)


def photos_in(folders: list[Path]) -> list[Photo]:
    """Those whose truth outlines every tile."""
    truths = ((each, truth) for each in folders for truth in json.loads((each / "truth.json").read_text()))
    return [Photo(folder, truth) for folder, truth in truths if truth.get("outlines", {}).get("whole")]


def photo_game(seed: int, photo: Photo) -> Iterator[FilmedTurn]:
    """A fault is a meld laid without one of its pieces, or a piece taken away, and is put back."""
    rng, shots = np.random.default_rng(seed), count()
    waiting, lying, put_back = [photo.melds[n] for n in rng.permutation(len(photo.melds))], [], True

    def shot(seconds: float, rows: list[list[Tile]], arm: bool = False) -> Shot:
        number = next(shots)
        pixels = partial(photo.frame, list(chain(*rows)), [seed, number], arm)
        return Shot(f"{photo.name}-{seed}-{number:03}", seconds, Still(pixels))

    def table(rows: list[list[Tile]]) -> tuple:
        melds = (tuple(tile.piece for tile in row) for row in rows)
        return tuple(part for meld in melds for part in prior_for(RULES).parted(meld) or (meld,))

    for number in count():
        if not waiting:
            return
        frames, draw = [shot(10.0 * bool(number), lying)] * put_back, rng.random()
        after = lying if draw < DRAWS else [*lying, waiting[-1]]
        if draw > 1 - FAULTS:
            spoiled = rng.integers(len(after))
            after = [row[:-1] if index == spoiled else row for index, row in enumerate(after)]
        ruling = check_turn(table(lying), table(after), RULES)
        fault = None if ruling.legal or after is lying else ruling
        if not fault and after is not lying:
            after = [*lying, waiting.pop()]
        turn = Turn(number % _SEATS, False, table(lying), table(after), fault, len(waiting))
        yield FilmedTurn(turn, [*frames, shot(40.0, after, rng.random() < ARMS)])
        lying, put_back = lying if fault else after, bool(fault)

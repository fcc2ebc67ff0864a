"""The rendered tables that `rulings.py` measures on, each with its truth."""

import io
import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from PIL import Image

from scorer import PRESETS, RuleSet
from vision.boxes import BOXES
from vision.photo import load_photo
from vision.reader import read_photo
from vision.reading import PhotoError, Reading
from vision.training.artwork.outside import Art
from vision.training.scenes.compose import photograph
from vision.training.scenes.games import game_photo
from vision.training.scenes.seats import seated_photo
from vision.training.scenes.tables import FAULTS, Table, faulty_table, look_alike_table, valid_table

_PRESETS = ("classic", "polish", "cards", "spanish")
_SIZE = (2000, 1500)


@dataclass(frozen=True)
class Case:
    name: str
    seed: int
    """Of the picture."""
    rules: RuleSet
    table: Table
    fault: str | None = None
    """One of `FAULTS`, or "look_alike"."""
    size: tuple[int, int] = _SIZE


def valid_and_faulty(seed: int) -> tuple[Case, Case]:
    """The presets take turns, and every other round of them has look-alike faults."""
    rules, rng = PRESETS[_PRESETS[seed % 4]], np.random.default_rng(seed)
    sizes = rng.integers(6, 30 if rules.box == "tiles" else 18, 2).tolist()
    valid = Case(f"valid-{seed}", 2 * seed, rules, valid_table(rng, rules, sizes[0]))
    if seed // 4 % 2:
        fault = FAULTS[seed // 8 % len(FAULTS)]
        table = faulty_table(rng, rules, sizes[1], fault)
    else:
        fault, table = "look_alike", look_alike_table(rng, rules, sizes[1])
    return valid, Case(f"faulty-{seed}", 2 * seed + 1, rules, table, fault)


def seated(seed: int) -> Case:
    rules, rng = PRESETS[_PRESETS[seed % 4]], np.random.default_rng(seed)
    table = valid_table(rng, rules, int(rng.integers(6, 30 if rules.box == "tiles" else 15)))
    return Case(f"seated-{seed}", seed, rules, table)


@dataclass(frozen=True)
class Studio:
    art: Art
    keep: Path | None
    messy: bool

    def read(self, case: Case) -> Reading:
        def draw() -> bytes:
            rules = case.rules
            if self.messy:
                return _jpeg(game_photo(case.seed, self.art, rules, case.table, size=case.size).pixels)
            box, suits = BOXES[rules.box], "".join(rules.suits)
            return _jpeg(photograph(case.seed, self.art, box, suits, case.table, size=case.size).pixels)

        return _read(self._kept(f"{case.name}{'-messy' * self.messy}.jpg", draw), case)

    def read_from_a_seat(self, case: Case) -> tuple[Reading, list[tuple[float, float]]]:
        """Also gives where the marks of the rack's pieces are."""
        rng = np.random.default_rng([case.seed, 1])
        left = list((Counter(case.rules.all_pieces) - Counter(chain(*case.table))).elements())
        rack = [left[index] for index in rng.permutation(len(left))[: rng.integers(3, 20)]]
        if rng.random() < 0.6:
            rack.sort()  # Most players sort theirs, which makes melds of some of it.
        places: list[tuple[float, float]] = []

        def draw() -> bytes:
            photo = seated_photo(case.seed, self.art, case.rules, case.table, rack, size=case.size)
            held = (piece for piece in photo.pieces if piece.place == "rack")
            places.extend(tuple(mark.pose[:, 2].tolist()) for piece in held for mark in piece.marks)
            return _jpeg(photo.pixels)

        picture = self._kept(f"{case.name}.jpg", draw)
        truth = self._kept(f"{case.name}.json", lambda: json.dumps(places).encode())
        return _read(picture, case), json.loads(truth)

    def _kept(self, name: str, make: Callable[[], bytes]) -> bytes:
        if not self.keep:
            return make()
        if not (path := self.keep / name).exists():
            self.keep.mkdir(parents=True, exist_ok=True)
            path.write_bytes(make())
        return path.read_bytes()


def _jpeg(pixels: np.ndarray) -> bytes:
    Image.fromarray(pixels).save(saved := io.BytesIO(), "JPEG", quality=92)
    return saved.getvalue()


def _read(picture: bytes, case: Case) -> Reading:
    try:
        return read_photo(load_photo(picture), case.rules)
    except PhotoError:
        return Reading(case.size, (), ())

"""A YOLO data set of real photos: images/, labels/ and a data.yaml whose names are in our notation."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import yaml

from scorer import PRESETS, InputError, Piece, RuleSet, parse_piece
from vision.marks.crops import Floats
from vision.photo import Photo, load_photo

_PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic")
_FACE_DOWN = "back"


class DatasetError(ValueError):
    """The message names the file and the cause."""


@dataclass(frozen=True)
class Label:
    piece: Piece
    outline: Floats
    """A polygon in the pixels of `Photo.pixels`, round the whole piece or round one index."""

    def holds(self, point: Floats) -> bool:
        return (
            cv2.pointPolygonTest(self.outline.astype(np.float32), (float(point[0]), float(point[1])), False)
            >= 0
        )


class Dataset:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            names = yaml.safe_load((folder / "data.yaml").read_bytes())["names"]
        except (OSError, yaml.YAMLError, KeyError, TypeError) as error:
            raise DatasetError(f"{folder}: needs a data.yaml that lists `names`") from error
        self.rules, self._pieces = self._understand(
            names if isinstance(names, dict) else dict(enumerate(names))
        )
        self.paths = sorted(
            path
            for path in folder.rglob("*")
            if path.suffix.lower() in _PHOTO_SUFFIXES and "images" in path.relative_to(folder).parts
        )
        if not self.paths:
            raise DatasetError(f"{folder}: no photos under an images folder")

    def files(self, photos: Iterable[Path]) -> list[Path]:
        """Every file that has a say in what these photos teach."""
        pairs = (path for photo in photos for path in (photo, self._label_file(photo)))
        return [self.folder / "data.yaml", *filter(Path.exists, pairs)]

    def _understand(self, names: dict[int, str]) -> tuple[RuleSet, dict[int, Piece | None]]:
        """The first preset that has all the names."""
        problems = []
        for rules in PRESETS.values():
            pieces: dict[int, Piece | None] = {}
            try:
                for number, name in names.items():
                    pieces[number] = None if name == _FACE_DOWN else parse_piece(str(name), rules)
            except InputError as error:
                problems.append((len(pieces), str(error)))
            else:
                return rules, pieces
        raise DatasetError(f"{self.folder / 'data.yaml'}: the names fit no one box. {max(problems)[1]}")

    def _label_file(self, photo: Path) -> Path:
        parts = ("labels" if part == "images" else part for part in photo.relative_to(self.folder).parts)
        return self.folder.joinpath(*parts).with_suffix(".txt")

    def _labels(self, photo: Path, size: tuple[int, int]) -> Iterator[Label]:
        path = self._label_file(photo)
        lines = path.read_text("utf-8-sig").splitlines() if path.exists() else []
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            try:
                name, *numbers = line.split()
                piece, points = self._pieces[int(name)], np.array(numbers, float).reshape(-1, 2)
                if len(points) < 3:
                    centre, extent = points
                    points = centre + extent / 2 * [(-1, -1), (1, -1), (1, 1), (-1, 1)]
            except (ValueError, KeyError) as error:
                raise DatasetError(f"{path}, line {number}: not a class with a box or polygon") from error
            if piece:
                yield Label(piece, points * size)

    def open(self, path: Path) -> tuple[Photo, list[Label]]:
        photo = load_photo(path)
        return photo, list(self._labels(path, (photo.pixels.shape[1], photo.pixels.shape[0])))

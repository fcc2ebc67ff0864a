"""Corrected photos as YOLO data sets, one for each box."""

import io
import json
import zipfile
from collections.abc import Iterable
from typing import Literal

from scorer import JOKER, RuleSet
from vision.reading import Reading
from webapp.game.checks.draft import Draft, is_located

Obstacle = Literal["empty", "doubt", "no_outline"]


def obstacle(draft: Draft) -> Obstacle | None:
    """Why this photo would teach a model something false, if it would."""
    reading = draft.reading()
    if not reading.pieces:
        return "empty"
    if not reading.sure:
        return "doubt"
    return None if all(map(is_located, reading.pieces)) else "no_outline"


def to_zip(photos: Iterable[tuple[RuleSet, int, Draft, bytes]]) -> bytes:
    """Takes each photo's rules, a number to name its files by, its corrected draft and its JPEG."""
    file, names = io.BytesIO(), dict[str, list[str]]()
    with zipfile.ZipFile(file, "w") as archive:
        for rules, number, draft, jpeg in photos:
            folder, reading = f"{rules.box}-{''.join(rules.suits)}", draft.reading()
            # Every export of one box numbers its classes alike, unless house rules change the top number.
            pieces = (JOKER, *rules.faces, *(seen.piece for seen in reading.pieces))
            names[folder] = list(dict.fromkeys([*names.get(folder, ()), *map(str, pieces)]))
            archive.writestr(f"{folder}/images/{number:06}.jpg", jpeg)
            archive.writestr(f"{folder}/labels/{number:06}.txt", _labels(reading, names[folder]))
        for folder, classes in names.items():
            settings = f"train: images\nval: images\nnames: {json.dumps(classes)}\n"
            archive.writestr(f"{folder}/data.yaml", settings)
    return file.getvalue()


def _labels(reading: Reading, classes: list[str]) -> str:
    lines = []
    for seen in reading.pieces:
        shares = (
            value / side for corner in seen.outline for value, side in zip(corner, reading.size, strict=True)
        )
        corners = " ".join(f"{min(1, max(0, share)):.5f}" for share in shares)
        lines.append(f"{classes.index(str(seen.piece))} {corners}\n")
    return "".join(lines)

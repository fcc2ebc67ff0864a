"""Telling that a photo shows another box than the rules expect."""

from collections import Counter
from collections.abc import Sequence

from vision.boxes import BOXES, TILES
from vision.marks.mark import Mark
from vision.marks.mark_reader import MarkReader
from vision.reading import WrongBoxError


def _other_tiles(marks: list[Mark], suits: Sequence[str]) -> tuple[str, str] | None:
    """Some makers' blue is green, so green tells the Polish box only beside blue and without black."""
    inks = Counter(TILES.suits[mark.plain_suit] for mark in marks if mark.plain_suit is not None)
    if "k" not in suits and inks["k"] >= 2 and not inks["g"]:
        return "tiles with black numerals", "classic"
    if "g" not in suits and inks["g"] >= 2 and inks["b"] >= 2 and not inks["k"]:
        return "tiles with both green and blue numerals", "polish"
    return None


def require_box(name: str, reader: MarkReader, marks: list[Mark], suits: Sequence[str]) -> None:
    votes = reader.box_votes
    likeliest = BOXES[max(votes, key=lambda box: votes[box])]
    other = _other_tiles(marks, suits) if reader.box is TILES else None
    # Tiny indices on plain cards pass for tiles at first sight, but their own reader knows them.
    own = max(2 * votes[reader.box.name], sum(mark.is_clear for mark in marks) / 2)
    if votes[likeliest.name] > max(0.7, own):
        other = f"{likeliest.noun}, not {reader.box.noun}", likeliest.preset
    if other:
        looks, preset = other
        raise WrongBoxError(f"{name}: this looks like {looks}; choose the {preset} rules", preset, name)

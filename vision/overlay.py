"""Draw a Reading on its photo. Every mark is a word or a sign as well as a colour."""

import textwrap
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, ImageOps

from vision.photo import Photo
from vision.reading import Reading

# Photos are drawn at one size, so that the lettering is legible whatever the camera.
LONG_SIDE = 2000
MIN_WIDTH = 1000
CAPTION_SIZE = 32
NOTE_SIZE = 24
LABEL_SIZES = (15, 56)
_NUMERAL_WIDTH = 0.42
"""From a numeral's middle to its side, as a share of its outline's width."""
_NUMERAL = 4
"""How much worse it is to hide a numeral than another label."""

VALID, INVALID, DOUBT, NEUTRAL = "#00703c", "#c1121f", "#ffd000", "#1d3557"

Points = NDArray[np.float32]
Mask = NDArray[np.uint8]

_font = cache(ImageFont.load_default)


class RowNote(NamedTuple):
    """What to write on a row; `valid` is None for a row that gets no verdict."""

    text: str
    valid: bool | None = None


def annotate(
    photo: Photo,
    reading: Reading,
    notes: Mapping[int, RowNote],
    caption: Sequence[str] = (),
    bare: Collection[int] = (),
) -> Image.Image:
    """The photo with each piece named, each row that has a note ringed, and the caption below.

    The keys of `notes` are indices into `reading.melds`, as are the rows that are left `bare`.
    """
    picture = ImageOps.contain(Image.fromarray(photo.pixels), (LONG_SIDE, LONG_SIDE))
    scale = picture.width / reading.size[0]
    outlines = [np.array(seen.outline, np.float32) * scale for seen in reading.pieces]
    draw = ImageDraw.Draw(picture)
    rows = {index: [outlines[i] for i in reading.melds[index]] for index in notes}
    taken = np.zeros((picture.height, picture.width), np.uint8)
    numerals, unmarked = taken.copy(), picture.copy()
    for seen, outline in zip(reading.pieces, outlines, strict=True):
        cv2.fillConvexPoly(taken, outline.astype(np.int32), (1,))
        cv2.fillConvexPoly(numerals, _numeral(outline, np.array([seen.x, seen.y]) * scale), (_NUMERAL,))
    for index, note in notes.items():
        _ring(draw, np.concatenate(rows[index]), _colour(note), _label_size(rows[index]))
    noted = [
        (reading.pieces[i], outlines[i])
        for row, meld in enumerate(reading.melds)
        if row not in bare
        for i in meld
    ]
    for seen, outline in noted:
        if seen.doubtful:
            _ring(draw, outline, DOUBT, _label_size([outline]))
    # On a rack, a tile's outline runs on behind the next tier.
    picture.paste(unmarked, mask=Image.fromarray(numerals > 0))
    for seen, outline in noted:
        text, colour = (f"{seen.piece}?", DOUBT) if seen.doubtful else (str(seen.piece), "white")
        _label(draw, numerals, outline, text, colour)
    taken |= numerals
    for caution in reading.cautions:
        if caution.at:
            _tag(draw, taken, [np.array(caution.at, np.float32) * scale], "check here", DOUBT, NOTE_SIZE)
    for index, note in notes.items():
        size = max(_label_size(rows[index]), NOTE_SIZE)
        _tag(draw, taken, _beside(rows[index], _half_plate(note.text, size)), note.text, _colour(note), size)
    return _with_caption(picture, caption)


def _colour(note: RowNote) -> str:
    return {True: VALID, False: INVALID, None: NEUTRAL}[note.valid]


def _label_size(outlines: Sequence[Points]) -> int:
    width = median(float(np.linalg.norm(outline[1] - outline[0])) for outline in outlines)
    return int(np.clip(0.4 * width, *LABEL_SIZES))


def _numeral(outline: Points, middle: Points) -> NDArray[np.int32]:
    sides = [(outline[1] - outline[0]) * _NUMERAL_WIDTH, (outline[:2].mean(axis=0) - middle) * 0.9]
    return (np.array([(-1, 1), (1, 1), (1, -1), (-1, -1)]) @ sides + middle).astype(np.int32)


def _label(draw: ImageDraw.ImageDraw, taken: Mask, outline: Points, text: str, colour: str) -> None:
    """As near the piece's foot as it hides nothing, and smaller where there is little room."""
    head, foot = outline[:2].mean(axis=0), outline[2:].mean(axis=0)
    centres = [foot + (head - foot) * share for share in np.linspace(0, 0.5, 12)]
    sizes = [max(round(_label_size([outline]) * share), LABEL_SIZES[0]) for share in (1, 0.75, 0.55)]
    size = min(sizes, key=lambda size: _clearest(taken, centres, _half_plate(text, size))[1].sum())
    _tag(draw, taken, centres, text, colour, size)


def _beside(row: Sequence[Points], half_plate: Points) -> list[Points]:
    """Centres at which a plate touches the row, from its first piece on."""
    sides = np.array([(-1, 0), (1, 0), (0, -1), (0, 1)], np.float32) * half_plate
    edges = np.concatenate([(outline + np.roll(outline, 1, axis=0)) / 2 for outline in row])
    return [point + side for point in edges for side in sides]


def _ring(draw: ImageDraw.ImageDraw, corners: Points, colour: str, size: int) -> None:
    hull = [(float(x), float(y)) for x, y in cv2.convexHull(corners).reshape(-1, 2)]
    width = max(3, size // 6)
    # The white edge keeps the line visible on any cloth.
    draw.line(hull + hull[:2], "white", width + 4, joint="curve")
    draw.line(hull + hull[:2], colour, width, joint="curve")


def _half_plate(text: str, size: int) -> Points:
    return np.array([_font(size).getlength(text) / 2 + size / 5, size * 0.6], np.float32)


def _clearest(taken: Mask, centres: list[Points], half: Points) -> tuple[Points, Mask]:
    """The centre in the picture at which a plate hides the least of what is `taken`, and what it hides."""

    def under(centre: Points) -> tuple[Points, Mask]:
        (left, top), (right, bottom) = (centre - half).astype(int), (centre + half).astype(int)
        return centre, taken[top:bottom, left:right]

    inside = (np.clip(centre, half, taken.shape[::-1] - half) for centre in centres)
    return min(map(under, inside), key=lambda found: int(found[1].sum()))


def _tag(
    draw: ImageDraw.ImageDraw, taken: Mask, centres: list[Points], text: str, colour: str, size: int
) -> None:
    half = _half_plate(text, size)
    centre, hidden = _clearest(taken, centres, half)
    hidden |= 1
    ink = "black" if colour in ("white", DOUBT) else "white"
    draw.rounded_rectangle([*(centre - half), *(centre + half)], size // 5, colour, outline=ink)
    draw.text(tuple(centre), text, ink, _font(size), anchor="mm")


def _with_caption(picture: Image.Image, caption: Sequence[str]) -> Image.Image:
    width = max(picture.width, MIN_WIDTH)
    letters_per_line = int(width / (0.58 * CAPTION_SIZE))
    lines = [line for sentence in caption for line in textwrap.wrap(sentence, letters_per_line)]
    if not lines:
        return picture
    pitch, margin = int(1.35 * CAPTION_SIZE), CAPTION_SIZE // 2
    sheet = Image.new("RGB", (width, picture.height + pitch * len(lines) + 2 * margin), "white")
    sheet.paste(picture)
    draw, font = ImageDraw.Draw(sheet), _font(CAPTION_SIZE)
    for number, line in enumerate(lines):
        draw.text((margin, picture.height + margin + number * pitch), line, "black", font)
    return sheet

"""Photo in, one Reading out."""

from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import numpy as np

from scorer import CLASSIC, RuleSet
from vision.belief.photo import likeliest_rows
from vision.belief.summary import settled
from vision.boxes import BOXES
from vision.layout.cautions import Inspector
from vision.layout.evidence import seen_pieces
from vision.layout.found_piece import FoundPiece
from vision.layout.merging import pieces_of
from vision.layout.overlaps import weigh_by_cover
from vision.layout.rack_or_table import rack_signs
from vision.layout.rows import lay_out, link_chances
from vision.marks.calibration import Calibration
from vision.marks.crops import Pyramid
from vision.marks.inks import name_inks
from vision.marks.mark import Mark, poses_of
from vision.marks.mark_reader import MarkReader, TooManyMarksError
from vision.marks.neighbours import papers, settle_way_up
from vision.marks.networks import default_folder, network
from vision.marks.plane import Plane
from vision.marks.search import find_marks, planes_of
from vision.marks.wrong_box import require_box
from vision.photo import Photo, load_photo
from vision.photo_errors import MAX_PIECES, PhotoError
from vision.reading import SURE_FROM as SURE_FROM
from vision.reading import Point, Reading

_FAINTEST = 0.03
_DARKEST = 28
"""Of the pieces' paper, in levels of 255. Below it inks are lost in rounding, and whole rows with them."""


def warm_up(rules: RuleSet = CLASSIC) -> None:
    """Load the networks that photos under these rules need."""
    for name in ("detector", "aligner", "placer", rules.box):
        network(default_folder(), name)


def read_photo(photo: Photo | Path | str, rules: RuleSet = CLASSIC, models: Path | None = None) -> Reading:
    """Raises PhotoError for a bad file, and its subclass WrongBoxError for another box's pieces."""
    if not isinstance(photo, Photo):
        photo = load_photo(photo)
    reader = MarkReader(models or default_folder(), Pyramid(photo.pixels), BOXES[rules.box], rules.suits)
    marks = _marks(photo, reader, rules)
    found = pieces_among(marks, reader, rules)
    if sum(piece.presence >= 0.5 for piece in found) > MAX_PIECES:
        raise PhotoError.of("too_many_pieces", photo.name)
    return reading_of_pieces(found, planes_of(marks), reader.image, photo.size, reader.calibration, rules)


def reading_of_pieces(
    found: list[FoundPiece],
    planes: list[Plane],
    image: Pyramid,
    size: Point,
    calibration: Calibration,
    rules: RuleSet,
) -> Reading:
    """Geometry proposes rows. The belief then mends them, and says which faint pieces are there."""
    box, scale = BOXES[rules.box], size[0] / image.level(0).shape[1]
    found = sorted(found, key=lambda piece: piece.presence < 0.5)
    if not found:
        return Reading(size, (), ())
    plain = [piece for piece in found if piece.presence >= 0.5]
    laid = lay_out(plain, box, calibration)
    rows = laid.rows + [[index] for index in range(len(plain), len(found))]
    signs = zip(rows, rack_signs(rows, found, planes), strict=True)
    rack_odds = {index: float(calibration.weigh("rack", own)) for row, own in signs for index in row}
    links = link_chances(laid, found, box, calibration)
    seen = seen_pieces(found, links, rack_odds, box.pieces(rules.suits), box, size, scale)

    row_of = {index: number for number, row in enumerate(rows) for index in row}
    melds = likeliest_rows(Reading(size, tuple(seen), tuple(map(tuple, rows))), rules)
    melds.sort(key=lambda meld: min(row_of[index] for index in meld))
    inspector = Inspector(image, scale, box, found, replace(laid, rows=list(map(list, melds))), rack_odds)
    numbers, in_order = count(), tuple(seen[index] for meld in melds for index in meld)
    numbered = tuple(tuple(islice(numbers, len(meld))) for meld in melds)
    return settled(Reading(size, in_order, numbered, inspector.cautions()), rules)


def _marks(photo: Photo, reader: MarkReader, rules: RuleSet) -> list[Mark]:
    """Raises PhotoError when they show that the photo cannot be ruled on."""
    try:
        marks = find_marks(reader)
    except TooManyMarksError:
        raise PhotoError.of("too_many_pieces", photo.name) from None
    present = poses_of([mark for mark in marks if mark.presence > 0.5])
    paper = np.median(papers(reader.image, present).max(1)) if len(present) else reader.image.level(4).max()
    if paper < _DARKEST:
        raise PhotoError.of("too_dark", photo.name)
    require_box(photo.name, reader, marks, rules.suits)
    return reader.place([mark for mark in marks if mark.presence > _FAINTEST])


def pieces_among(marks: list[Mark], reader: MarkReader, rules: RuleSet) -> list[FoundPiece]:
    """The physical pieces, faint ones too, each judged against the others."""
    if reader.box.marks_per_piece > 1:
        return weigh_by_cover(pieces_of(marks, reader.box), np.array(reader.image.level(0).shape[1::-1]))
    marks = name_inks(reader.image, marks, rules.suits)
    marks = settle_way_up(marks, reader.calibration)
    return pieces_of(marks, reader.box)

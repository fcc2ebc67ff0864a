"""Photo in, one Reading out."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from scorer import CLASSIC, RuleSet
from vision.boxes import BOXES, Box
from vision.layout.cautions import Inspector
from vision.layout.found_piece import FoundPiece
from vision.layout.guesses import Guess, as_a_meld, within_the_box
from vision.layout.merging import pieces_of
from vision.layout.overlaps import weigh_by_cover
from vision.layout.rack_or_table import rack_signs
from vision.layout.regrouping import part_at_seams, row_questions
from vision.layout.rows import lay_out
from vision.marks.crops import Pyramid, to_pixels
from vision.marks.inks import name_inks
from vision.marks.mark import Mark, poses_of
from vision.marks.mark_reader import MarkReader, TooManyMarksError
from vision.marks.neighbours import papers, settle_way_up
from vision.marks.networks import default_folder, network
from vision.marks.search import find_marks, planes_of
from vision.marks.wrong_box import require_box
from vision.photo import Photo, load_photo
from vision.photo_errors import MAX_PIECES, PhotoError
from vision.reading import SURE_FROM as SURE_FROM
from vision.reading import Place, Reading, SeenPiece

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
    pieces, faint = ([piece for piece in found if (piece.presence >= 0.5) is real] for real in (True, False))
    if len(pieces) > MAX_PIECES:
        raise PhotoError.of("too_many_pieces", photo.name)

    names = reader.box.pieces(rules.suits)
    guesses = [Guess.of(piece, names, rules) for piece in pieces]
    laid = part_at_seams(lay_out(pieces, reader.box, reader.calibration), guesses, rules)
    signs = rack_signs(laid.rows, pieces, planes_of(marks))
    rack_odds = [float(reader.calibration.weigh("rack", own)) for own in signs]
    on_table = [row for row, odds in zip(laid.rows, rack_odds, strict=True) if odds <= 0]
    guesses = within_the_box(_as_melds(on_table, guesses, rules), rules)

    scale = photo.size[0] / photo.pixels.shape[1]
    inspector = Inspector(reader.image, scale, reader.box, pieces, laid, rack_odds)
    cautions = inspector.cautions(faint) + inspector.surplus(guesses, rules)
    cautions += inspector.asking(row_questions(on_table, laid.near, guesses, rules))
    seen: list[SeenPiece] = []
    melds = []
    for row, odds in zip(laid.rows, rack_odds, strict=True):
        place: Place = "rack" if odds > 0 else "table"
        melds.append(tuple(range(len(seen), len(seen) + len(row))))
        seen += [_seen(pieces[i], guesses[i], reader.box, place, scale) for i in row]
    return Reading(photo.size, tuple(seen), tuple(melds), cautions)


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


def _as_melds(rows: Sequence[Sequence[int]], guesses: list[Guess], rules: RuleSet) -> list[Guess]:
    chosen = dict(enumerate(guesses))
    for row in rows:
        chosen.update(zip(row, as_a_meld([guesses[index] for index in row], rules), strict=True))
    return list(chosen.values())


def _seen(piece: FoundPiece, guess: Guess, box: Box, place: Place, scale: float) -> SeenPiece:
    left, top, right, bottom = box.outline
    corners = [(0, 0), (left, top), (right, top), (right, bottom), (left, bottom)]
    points = to_pixels(piece.marks[0].pose, corners) * scale
    (x, y), a, b, c, d = ((round(x), round(y)) for x, y in points.tolist())
    confidence = guess.chances[guess.piece]
    return SeenPiece(guess.piece, x, y, (a, b, c, d), place, confidence, guess.alternatives, guess.ink_may_be)

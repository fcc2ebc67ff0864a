"""Photo in, one Reading out."""

from pathlib import Path

import numpy as np

from scorer import CLASSIC, Piece, RuleSet
from vision.boxes import BOXES, TILES, Box
from vision.layout.bodies import Body
from vision.layout.cautions import Inspector
from vision.layout.merging import bodies_of
from vision.layout.overlaps import weigh_by_cover
from vision.layout.rack_or_table import rack_odds
from vision.layout.rows import lay_out
from vision.marks.crops import Pyramid, to_pixels
from vision.marks.inks import compare_inks
from vision.marks.mark_reader import MarkReader
from vision.marks.neighbours import settle_way_up
from vision.marks.networks import default_folder, network
from vision.marks.search import find_marks
from vision.marks.wrong_box import require_box
from vision.photo import Photo, load_photo
from vision.reading import Place, Reading, SeenPiece

SURE_FROM = 0.95
"""A piece with less confidence is doubtful."""
_OPEN_FROM = 0.004
"""Another reading with this chance is one that the image leaves open."""


def warm_up(rules: RuleSet = CLASSIC) -> None:
    """Load the networks that photos under these rules need."""
    for name in ("detector", "aligner", "placer", rules.box):
        network(default_folder(), name)


def read_photo(photo: Photo | Path | str, rules: RuleSet = CLASSIC, models: Path | None = None) -> Reading:
    """Raises PhotoError for a bad file, and its subclass WrongBoxError for another box's pieces."""
    if not isinstance(photo, Photo):
        photo = load_photo(photo)
    box, image = BOXES[rules.box], Pyramid(photo.pixels)
    reader = MarkReader(models or default_folder(), image, box, rules.suits)
    marks = find_marks(reader)
    require_box(photo.name, reader, marks, rules.suits)
    marks = reader.place([mark for mark in marks if mark.presence > 0.05])
    if box is TILES:
        found = bodies_of(settle_way_up(compare_inks(image, marks)), box)
    else:
        found = weigh_by_cover(bodies_of(marks, box), np.array(photo.pixels.shape[1::-1]))
    bodies = [body for body in found if body.presence >= 0.5]
    faint = [body for body in found if body.presence < 0.5]

    cards, scale = box.marks_per_piece > 1, photo.size[0] / photo.pixels.shape[1]
    layout = lay_out(bodies, cards)
    odds = rack_odds(layout.rows, bodies, cards)
    names = box.pieces(rules.suits)
    pieces: list[SeenPiece] = []
    melds = []
    for row, row_odds in zip(layout.rows, odds, strict=True):
        melds.append(tuple(range(len(pieces), len(pieces) + len(row))))
        pieces += [_seen(bodies[i], box, names, "rack" if row_odds > 0 else "table", scale) for i in row]
    cautions = Inspector(image, scale, bodies, layout, odds).cautions(faint, cards)
    return Reading(photo.size, tuple(pieces), tuple(melds), cautions)


def _seen(body: Body, box: Box, names: list[Piece], place: Place, scale: float) -> SeenPiece:
    chances = np.append(body.chances * body.presence, 1 - body.presence)
    best = int(body.chances.argmax())
    others = [index for index in np.argsort(-chances).tolist() if index != best]
    left_open = (
        [others[0], *(i for i in others[1:] if chances[i] > _OPEN_FROM)] if chances[best] < SURE_FROM else []
    )
    left, top, right, bottom = box.outline
    points = to_pixels(
        body.marks[0].pose, [(0, 0), (left, top), (right, top), (right, bottom), (left, bottom)]
    )
    (x, y), a, b, c, d = ((round(x), round(y)) for x, y in (points * scale).tolist())
    alternatives = tuple(names[index] if index < len(names) else None for index in left_open)
    return SeenPiece(names[best], x, y, (a, b, c, d), place, float(chances[best]), alternatives)

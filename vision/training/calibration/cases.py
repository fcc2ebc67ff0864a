"""Rendered photos, and what the reader's signs in them should have said."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scorer import Piece, RuleSet
from vision.boxes import BOXES
from vision.layout.found_piece import FoundPiece
from vision.layout.rack_or_table import rack_signs
from vision.layout.rows import lay_out, possible_links
from vision.marks.calibration import Question
from vision.marks.crops import Floats, Pixels, Pyramid, offsets
from vision.marks.mark import Mark
from vision.marks.mark_reader import MarkReader
from vision.marks.search import find_marks, planes_of
from vision.reader import pieces_among
from vision.training.artwork.outside import Art
from vision.training.calibration.regression import Case
from vision.training.scenes.compose import photograph
from vision.training.scenes.games import game_photo
from vision.training.scenes.seats import seated_photo
from vision.training.scenes.tables import valid_table

_SAME_MARK = 0.45
_TOLD_BY_RULES = 0.4
"""Two melds that lie end to end with a smaller gap and step are one row to look at."""


class TrueMark(NamedTuple):
    pose: Floats
    visible: float
    piece: Piece
    on_rack: bool
    slot: tuple[int, int] | None


def render(seed: int, art: Art, rules: RuleSet) -> tuple[Pixels, list[TrueMark]]:
    """In turn a staged table, a game from a seat and a game from anywhere, with or without a rack."""
    rng = np.random.default_rng(seed)
    table = valid_table(rng, rules, int(rng.integers(6, 50 if rules.box == "tiles" else 18)))
    left = list((Counter(rules.all_pieces) - Counter(piece for meld in table for piece in meld)).elements())
    left = [left[index] for index in rng.permutation(len(left))]
    rack = left[: rng.integers(1, 15) * (rng.random() < 0.35)]
    if seed % 3 == 1:
        game = seated_photo(seed, art, rules, table, left[: rng.integers(3, 15)])
        pixels, marks = game.pixels, [mark for piece in game.pieces for mark in piece.marks]
    elif seed % 3:
        strays = [[piece] for piece in left[15 : 15 + rng.integers(1, 12) * (rng.random() < 0.3)]]
        game = game_photo(seed, art, rules, table + strays, rack)
        pixels, marks = game.pixels, [mark for piece in game.pieces for mark in piece.marks]
    else:
        scene = photograph(seed, art, BOXES[rules.box], "".join(rules.suits), table, rack)
        pixels, marks = scene.pixels, scene.marks
    return pixels, [
        TrueMark(mark.pose, mark.visible, mark.sprite.piece, mark.sprite.on_rack, mark.sprite.slot)
        for mark in marks
        if mark.sprite.piece
    ]


def cases_in(
    pixels: Pixels, truth: list[TrueMark], rules: RuleSet, models: Path
) -> Iterator[tuple[Question, Case]]:
    reader = MarkReader(models, Pyramid(pixels), BOXES[rules.box], rules.suits)
    marks, poses = reader.place(find_marks(reader)), np.array([true.pose for true in truth])

    def true_one(mark: Mark) -> TrueMark | None:
        apart = np.linalg.norm(offsets(poses, mark.at[None]), axis=(1, 2))
        return max(compress(truth, apart < _SAME_MARK), key=lambda true: true.visible, default=None)

    for mark in marks:
        yield from _of_mark(mark, true_one(mark), rules)
    found = {piece: true_one(piece.marks[0]) for piece in pieces_among(marks, reader, rules)}
    real = {piece: true for piece, true in found.items() if true and piece.presence > 0.5}
    for piece, true in real.items():
        if (signs := piece.marks[0].signs.get("six")) and true.piece.rank in (6, 9):
            yield "six", Case(signs, true.piece.rank == 6)
    if real:
        yield from _of_rows(list(real), list(real.values()), reader, marks)


def _of_mark(mark: Mark, true: TrueMark | None, rules: RuleSet) -> Iterator[tuple[Question, Case]]:
    if true is None or true.visible > 0.5:
        yield "presence", Case(mark.signs["presence"], true is not None)
    if true and mark.presence > 0.5:
        # Between 6 and 9 it is the way up that is in doubt, not the numeral.
        if {true.piece.rank, int(mark.ranks.argmax())} != {6, 9}:
            yield "rank", Case(mark.signs["rank"], true.piece.rank, mark.ranks)
        if not true.piece.is_joker:
            yield "suit", Case(mark.signs["suit"], rules.suits.index(true.piece.suit), mark.suits)


def _of_rows(
    pieces: list[FoundPiece], truth: list[TrueMark], reader: MarkReader, marks: list[Mark]
) -> Iterator[tuple[Question, Case]]:
    for link in possible_links(pieces, reader.box):
        one, other = truth[link.first].slot, truth[link.second].slot
        if one and other and not link.overlaps:
            neighbours = one[0] == other[0] and abs(one[1] - other[1]) == 1
            if neighbours or max(link.gap, link.step) > _TOLD_BY_RULES:
                yield "link", Case(link.signs, neighbours)
    rows = lay_out(pieces, reader.box, reader.calibration).rows
    for row, signs in zip(rows, rack_signs(rows, pieces, planes_of(marks)), strict=True):
        yield "rack", Case(signs, truth[row[0]].on_rack)

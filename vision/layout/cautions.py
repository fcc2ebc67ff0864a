"""Reasons to think that a piece was missed, or put in the wrong row."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from scorer import RuleSet
from vision.boxes import Box
from vision.layout.found_piece import FoundPiece
from vision.layout.guesses import Guess
from vision.layout.regrouping import RowQuestion
from vision.layout.row_ends import NextPlace
from vision.layout.rows import Arrangement, Link, ends_of
from vision.marks.crops import Floats, Pyramid, alignment
from vision.reading import Caution, CautionCode, region_of

_SMALLEST_UNIT = 16.0
"""Pixels of the photo for a tile's width, or an index's height."""
_SMALLEST_SAFE_INDEX = 24.0
"""Under this, about one overlapped card in fifty is missed."""
_LEAST_SHARPNESS, _SAFE_SHARPNESS = 0.2, 0.25
_GREY_WITHIN = 4
_FAINT_FROM = 0.15
_UNCLEAR_PLACE_ODDS = 0.5
_BESIDE = np.array([[1.6], [0.8]])
_TOUCHING_CARDS = np.array([[1.48], [1.2]])
"""Both between centres, in widths and heights."""


class Inspector:
    """Looks round the rows of one photo, which is `scale` times larger than `image`."""

    def __init__(
        self,
        image: Pyramid,
        scale: float,
        box: Box,
        pieces: list[FoundPiece],
        laid: Arrangement,
        rack_odds: list[float],
    ) -> None:
        self._image, self._scale, self._pieces, self._laid = image, scale, pieces, laid
        self._cards, self._rack_odds = box.marks_per_piece > 1, rack_odds
        self._size = np.array(image.level(0).shape[1::-1])
        self._centres = np.array([piece.centre for piece in pieces]).reshape(-1, 2)
        self._row_of = {index: number for number, row in enumerate(laid.rows) for index in row}

    def cautions(self, faint: list[FoundPiece]) -> tuple[Caution, ...]:
        """`faint` are the places that may hold a piece, but more likely do not."""
        found = [*self._legibility(), *self._colour(), *self._row_ends(), *self._holes(), *self._places()]
        if self._cards:
            found += [*self._uneven_steps(), *self._overlapping_rows(), *self._no_top_card()]
            found += self._touching_ends()
        found += [caution for piece in faint for caution in self._unread(piece)]
        return tuple({replace(caution, at=None): caution for caution in found}.values())

    def surplus(self, guesses: Sequence[Guess], rules: RuleSet) -> tuple[Caution, ...]:
        """One copy too many puts its rows in doubt. More than one puts the whole reading in doubt."""
        surplus = Counter(guess.piece for guess in guesses) - Counter(rules.all_pieces)
        if surplus.total() > 1:
            return (Caution("too_many_copies"),)
        copies = {self._row_of[i]: i for i, guess in enumerate(guesses) if guess.piece in surplus}
        return tuple(self._caution("too_many_copies", self._centres[i], i) for i in copies.values())

    def asking(self, questions: Iterable[RowQuestion]) -> tuple[Caution, ...]:
        return tuple(
            replace(self._caution(code, self._centres[list(between)].mean(0), piece), mild=mild)
            for code, between, piece, mild in dict.fromkeys(questions)
        )

    def _caution(self, code: CautionCode, at: Floats, piece: int | None) -> Caution:
        """On the row of `piece`, or on none."""
        x, y = (np.clip(at, 0, self._size - 1) * self._scale).round().astype(int).tolist()
        width, height = (self._size * self._scale).round().astype(int).tolist()
        row = None if piece is None else self._row_of[piece]
        return Caution(code, region_of((x, y), (width, height)), (x, y), row, alone=piece is None)

    def _unread(self, faint: FoundPiece) -> Iterator[Caution]:
        """A faint mark concerns the rows that it lies beside. Too faint to doubt them, it may excuse them."""
        at, may_be_real = faint.marks[0].at, self._may_be_real(faint)
        beside = [
            index
            for index, piece in enumerate(self._pieces)
            if (np.abs(piece.measure((faint.centre - piece.centre)[:, None])) < _BESIDE).all()
        ]
        if may_be_real and not beside:
            yield self._caution("unread", at, None)
        elif may_be_real or not (self._cards or self._taken(faint, faint.centre)):
            yield from (replace(self._caution("unread", at, i), mild=not may_be_real) for i in beside)

    def _may_be_real(self, faint: FoundPiece) -> bool:
        """Even a very faint mark may be, if it lies half way between those of two overlapped cards."""
        mark = faint.marks[0]
        return faint.presence > _FAINT_FROM or any(
            np.linalg.norm((one.at + other.at) / 2 - mark.at) < 0.3 * one.unit
            and np.linalg.norm(one.at - other.at) > 1.2 * one.unit
            for link in self._laid.links
            if link.overlaps
            for one in self._pieces[link.first].marks
            for other in self._pieces[link.second].marks
            if alignment(one.pose, other.pose) > 0 and one.on_right == other.on_right
        )

    def _in_frame(self, point: Floats) -> bool:
        return bool(((point >= 0) & (point < self._size)).all())

    def _on_table(self, piece: int) -> bool:
        return self._rack_odds[self._row_of[piece]] <= 0

    def _taken(self, piece: FoundPiece, point: Floats) -> bool:
        """Whether a piece that was read lies about where one like `piece` would lie at the point."""
        return bool((np.abs(piece.measure((self._centres - point).T)) < 0.8).all(0).any())

    def _legibility(self) -> Iterator[Caution]:
        """Each row answers for itself, unless all have the same fault."""
        faults = [self._fault_of(row) for row in self._laid.rows]
        if len(set(faults)) == 1 and faults[0]:
            yield faults[0]
            return
        for row, fault in zip(self._laid.rows, faults, strict=True):
            if fault:
                middle = row[len(row) // 2]
                yield replace(self._caution(fault.code, self._centres[middle], middle), mild=fault.mild)

    def _fault_of(self, row: list[int]) -> Caution | None:
        marks = [self._pieces[index].marks[0] for index in row]
        unit = np.median([mark.unit for mark in marks]) * self._scale
        if unit < _SMALLEST_UNIT:
            return Caution("too_small")
        if (sharpness := np.median([mark.sharpness for mark in marks])) < _SAFE_SHARPNESS:
            return Caution("blur", mild=bool(sharpness >= _LEAST_SHARPNESS))
        return Caution("too_small", mild=True) if self._cards and unit < _SMALLEST_SAFE_INDEX else None

    def _colour(self) -> Iterator[Caution]:
        """The networks would tell suits apart by colour all the same, and be sure of it."""
        if self._pieces and np.ptp(self._image.level(0)[::8, ::8], axis=2).max() <= _GREY_WITHIN:
            yield Caution("no_colour")

    def _row_ends(self) -> Iterator[Caution]:
        for row in self._laid.rows:
            for index, outwards in ends_of(row, self._pieces):
                piece = self._pieces[index]
                beyond = piece.centre + outwards
                if not self._in_frame(piece.centre + outwards * (0.4 if self._cards else 0.62)):
                    yield self._caution("cut_off", beyond, index)
                elif not self._taken(piece, beyond):
                    place = NextPlace(self._image, piece, outwards)
                    if place.has_glare or place.looks_like_a_piece:
                        yield self._caution("glare" if place.has_glare else "unread", beyond, index)
                    elif not (self._cards or place.is_bare or self._in_frame(beyond + outwards / 4)):
                        yield replace(self._caution("cut_off", beyond, index), mild=True)

    def _holes(self) -> Iterator[Caution]:
        """Melds often lie about a piece apart, so what may be table counts only if they are in line."""
        for link in self._laid.holes:
            piece, step = self._pieces[link.first], link.vector / 2
            if not self._taken(piece, piece.centre + step):
                place = NextPlace(self._image, piece, step)
                in_line = link.step < 0.16 and abs(link.across - 2.04) < 0.2
                if in_line or not place.may_be_table:
                    yield from (replace(each, mild=place.is_bare) for each in self._between("hole", link))

    def _between(self, code: CautionCode, link: Link) -> Iterator[Caution]:
        # Players leave gaps on a rack, and its rows do not matter.
        if self._on_table(link.first):
            between = self._pieces[link.first].centre + link.vector / 2
            yield from (self._caution(code, between, end) for end in (link.first, link.second))

    def _places(self) -> Iterator[Caution]:
        for row, odds in zip(self._laid.rows, self._rack_odds, strict=True):
            if abs(odds) < _UNCLEAR_PLACE_ODDS:
                yield self._caution("unclear_place", self._pieces[row[0]].centre, row[0])

    def _uneven_steps(self) -> Iterator[Caution]:
        """A double step between overlapped cards may hide one whose index was not found."""
        for row in self._laid.rows:
            steps = [link for link in self._laid.links if link.overlaps and link.first in row]
            if len(steps) > 1:
                *others, widest = sorted(steps, key=lambda link: link.spread)
                if widest.spread > 1.8 * np.median([link.spread for link in others]):
                    yield self._caution("hole", self._pieces[widest.first].marks[0].at, widest.first)

    def _overlapping_rows(self) -> Iterator[Caution]:
        for index, piece in enumerate(self._pieces):
            for other in np.flatnonzero(
                (np.abs(piece.measure((self._centres - piece.centre).T)) < 0.65).all(0)
            ).tolist():
                if (
                    self._row_of[other] != self._row_of[index]
                    and self._on_table(index)
                    and self._on_table(other)
                ):
                    yield self._caution("unclear_row", piece.centre, index)

    def _touching_ends(self) -> Iterator[Caution]:
        """One missed or badly placed card parts its row, and leaves the parts touching."""
        ends = [end for row in self._laid.rows for end in {row[0], row[-1]} if self._on_table(end)]
        for end in ends:
            piece = self._pieces[end]
            others = self._centres[[other for other in ends if self._row_of[other] != self._row_of[end]]]
            if (np.abs(piece.measure((others - piece.centre).T)) < _TOUCHING_CARDS).all(0).any():
                yield replace(self._caution("unclear_row", piece.centre, end), mild=True)

    def _no_top_card(self) -> Iterator[Caution]:
        """The top card of a row shows two corners. If none does, something unread lies on them."""
        for row in self._laid.rows:
            if self._on_table(row[0]) and all(len(self._pieces[index].marks) == 1 for index in row):
                yield self._caution("unread", self._pieces[row[-1]].centre, row[-1])

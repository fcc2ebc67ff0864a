"""Reasons to think that a piece was missed, or put in the wrong row."""

from collections.abc import Iterator, Mapping

import numpy as np

from vision.boxes import Box
from vision.layout.evidence import LEAST_SHARPNESS, SMALLEST_UNIT
from vision.layout.found_piece import FoundPiece
from vision.layout.row_ends import NextPlace
from vision.layout.rows import Arrangement, ends_of
from vision.marks.crops import Floats, Pyramid, alignment
from vision.reading import Caution, CautionCode, region_of

_SMALLEST_SAFE_INDEX = 24.0
"""Under this, about one overlapped card in fifty is missed."""
_SAFE_SHARPNESS = 0.25
_GREY_WITHIN = 4
_LIKELY, _POSSIBLE, _UNLIKELY, _HARDLY = 0.6, 0.2, 0.04, 0.0005
"""The chances that a place hides a piece. Under `_POSSIBLE` a caution is mild."""
_BESIDE = np.array([[1.6], [0.8]])
"""Between centres, in widths and heights."""


class Inspector:
    """Looks round the rows of one photo, which is `scale` times larger than `image`.

    Those of the `pieces` that lie in no row may be there, but more likely are not.
    """

    def __init__(
        self,
        image: Pyramid,
        scale: float,
        box: Box,
        pieces: list[FoundPiece],
        laid: Arrangement,
        rack_odds: Mapping[int, float],
    ) -> None:
        self._image, self._scale, self._pieces, self._rows = image, scale, pieces, laid.rows
        self._cards, self._rack_odds = box.marks_per_piece > 1, rack_odds
        self._size = np.array(image.level(0).shape[1::-1])
        self._row_of = {index: number for number, row in enumerate(laid.rows) for index in row}
        self._centres = np.array([pieces[index].centre for index in self._row_of]).reshape(-1, 2)
        self._overlaps, self._gaps = (
            [link for link in links if link.first in self._row_of and link.second in self._row_of]
            for links in ([link for link in laid.links if link.overlaps], laid.holes)
        )

    def cautions(self) -> tuple[Caution, ...]:
        found = [*self._legibility(), *self._colour(), *self._row_ends(), *self._holes()]
        if self._cards:
            found += [*self._uneven_steps(), *self._no_top_card()]
        faint = (piece for index, piece in enumerate(self._pieces) if index not in self._row_of)
        found += [caution for piece in faint for caution in self._unread(piece)]
        found.sort(key=lambda caution: caution.hides or 0)
        return tuple({(c.code, c.region, c.meld, c.outside): c for c in found}.values())

    def _caution(self, code: CautionCode, at: Floats, piece: int | None, hides: float) -> Caution:
        """On the row of `piece`, or on none."""
        x, y = (np.clip(at, 0, self._size - 1) * self._scale).round().astype(int).tolist()
        width, height = (self._size * self._scale).round().astype(int).tolist()
        row, region = None if piece is None else self._row_of[piece], region_of((x, y), (width, height))
        return Caution(code, region, (x, y), row, hides < _POSSIBLE, piece is None, hides, code == "cut_off")

    def _unread(self, faint: FoundPiece) -> Iterator[Caution]:
        """A faint mark concerns the rows that it lies beside."""
        hides = max(faint.presence, _POSSIBLE * self._fills_a_step(faint))
        beside = [
            index
            for index in self._row_of
            if (
                np.abs(self._pieces[index].measure((faint.centre - self._pieces[index].centre)[:, None]))
                < _BESIDE
            ).all()
        ]
        if hides >= _POSSIBLE or (beside and not (self._cards or self._taken(faint, faint.centre))):
            concerned: list[int | None] = [*beside] or [None]
            yield from (self._caution("unread", faint.marks[0].at, index, hides) for index in concerned)

    def _fills_a_step(self, faint: FoundPiece) -> bool:
        """Whether the mark lies half way between those of two overlapped cards."""
        mark = faint.marks[0]
        return any(
            np.linalg.norm((one.at + other.at) / 2 - mark.at) < 0.3 * one.unit
            and np.linalg.norm(one.at - other.at) > 1.2 * one.unit
            for link in self._overlaps
            for one in self._pieces[link.first].marks
            for other in self._pieces[link.second].marks
            if alignment(one.pose, other.pose) > 0 and one.on_right == other.on_right
        )

    def _in_frame(self, point: Floats) -> bool:
        return bool(((point >= 0) & (point < self._size)).all())

    def _taken(self, piece: FoundPiece, point: Floats) -> bool:
        """Whether a piece that was read lies about where one like `piece` would lie at the point."""
        return bool((np.abs(piece.measure((self._centres - point).T)) < 0.8).all(0).any())

    def _legibility(self) -> Iterator[Caution]:
        """Each row answers for itself, unless all have the same fault."""
        faults = [self._fault_of(row) for row in self._rows]
        if len(set(faults)) == 1 and faults[0]:
            code, hides = faults[0]
            # Whole rows may have been missed as well.
            yield Caution(code, mild=True, hides=hides) if hides < _POSSIBLE else Caution(code, hides=_LIKELY)
            return
        for row, fault in zip(self._rows, faults, strict=True):
            if fault:
                middle = row[len(row) // 2]
                yield self._caution(fault[0], self._pieces[middle].centre, middle, fault[1])

    def _fault_of(self, row: list[int]) -> tuple[CautionCode, float] | None:
        marks = [self._pieces[index].marks[0] for index in row]
        unit = np.median([mark.unit for mark in marks]) * self._scale
        if unit < SMALLEST_UNIT:
            return "too_small", _POSSIBLE
        if (sharpness := np.median([mark.sharpness for mark in marks])) < _SAFE_SHARPNESS:
            return "blur", _UNLIKELY if sharpness >= LEAST_SHARPNESS else _POSSIBLE
        return ("too_small", _UNLIKELY) if self._cards and unit < _SMALLEST_SAFE_INDEX else None

    def _colour(self) -> Iterator[Caution]:
        """The networks would tell suits apart by colour all the same, and be sure of it."""
        if self._rows and np.ptp(self._image.level(0)[::8, ::8], axis=2).max() <= _GREY_WITHIN:
            yield Caution("no_colour", hides=0.95)

    def _row_ends(self) -> Iterator[Caution]:
        for row in self._rows:
            for index, outwards in ends_of(row, self._pieces):
                piece = self._pieces[index]
                beyond = piece.centre + outwards
                if not self._in_frame(piece.centre + outwards * (0.4 if self._cards else 0.62)):
                    yield self._caution("cut_off", beyond, index, _LIKELY)
                elif not self._taken(piece, beyond):
                    yield from self._next_to(index, outwards)

    def _next_to(self, index: int, outwards: Floats) -> Iterator[Caution]:
        beyond = self._pieces[index].centre + outwards
        place = NextPlace(self._image, self._pieces[index], outwards)
        at_the_frame = not self._in_frame(beyond + outwards / 4)
        if place.has_glare or place.looks_like_a_piece:
            code: CautionCode = "cut_off" if at_the_frame else "glare" if place.has_glare else "unread"
            yield self._caution(code, beyond, index, _LIKELY if at_the_frame else _POSSIBLE)
        elif at_the_frame and not (self._cards or place.is_bare):
            yield self._caution("cut_off", beyond, index, _UNLIKELY)

    def _holes(self) -> Iterator[Caution]:
        """Melds often lie about a piece apart, and players leave gaps on a rack."""
        for link in self._gaps:
            piece, step = self._pieces[link.first], link.vector / 2
            if self._rack_odds[link.first] <= 0 and not self._taken(piece, piece.centre + step):
                place = NextPlace(self._image, piece, step)
                in_line = link.step < 0.16 and abs(link.across - 2.04) < 0.2
                if in_line or not place.may_be_table:
                    hides = _HARDLY if place.is_bare else _UNLIKELY if place.may_be_table else _POSSIBLE
                    ends = link.first, link.second
                    yield from (self._caution("hole", piece.centre + step, end, hides) for end in ends)

    def _uneven_steps(self) -> Iterator[Caution]:
        """A double step between overlapped cards may hide one whose index was not found."""
        for row in self._rows:
            steps = [link for link in self._overlaps if link.first in row]
            if len(steps) > 1:
                *others, widest = sorted(steps, key=lambda link: link.spread)
                if widest.spread > 1.8 * np.median([link.spread for link in others]):
                    yield self._caution(
                        "hole", self._pieces[widest.first].marks[0].at, widest.first, _POSSIBLE
                    )

    def _no_top_card(self) -> Iterator[Caution]:
        """The top card of a row shows two corners. If none does, something unread lies on them."""
        for row in self._rows:
            if self._rack_odds[row[0]] <= 0 and all(len(self._pieces[index].marks) == 1 for index in row):
                yield self._caution("unread", self._pieces[row[-1]].centre, row[-1], _POSSIBLE)

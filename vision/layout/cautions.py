"""Reasons to think that a piece was missed, or put in the wrong row."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from vision.layout.bodies import Body, alignment
from vision.layout.row_ends import NextPlace
from vision.layout.rows import Layout, Link, ends_of
from vision.marks.crops import Floats, Pyramid, Window
from vision.reading import Caution, CautionCode, Region

_SMALLEST_UNIT = 16.0
"""Pixels of the photo for a tile's width, or an index's height."""
_SMALLEST_SAFE_INDEX = 24.0
"""Under this, about one overlapped card in fifty is missed."""
_MARK_VIEW = (Window(24, 24, 28),)
_LEAST_SHARPNESS = 0.2
_GREY_WITHIN = 4
_FAINT_FROM = 0.15
_UNCLEAR_PLACE_ODDS = 0.5
_TOUCHING_CARDS = np.array([[1.48], [1.2]])
"""Between their centres, in widths and heights."""


class Inspector:
    """Looks round the rows of one photo, which is `scale` times larger than `image`."""

    def __init__(
        self, image: Pyramid, scale: float, bodies: list[Body], layout: Layout, rack_odds: list[float]
    ) -> None:
        self._image, self._scale, self._bodies, self._layout = image, scale, bodies, layout
        self._rack_odds = rack_odds
        self._size = np.array(image.level(0).shape[1::-1])
        self._centres = np.array([body.centre for body in bodies]).reshape(-1, 2)
        self._row_of = {index: number for number, row in enumerate(layout.rows) for index in row}

    def cautions(self, faint: list[Body], cards: bool) -> tuple[Caution, ...]:
        """`faint` are the places that may hold a piece, but more likely do not."""
        found = [*self._whole_photo(cards), *self._row_ends(cards)]
        found += [*self._holes(), *self._narrow_gaps(), *self._places()]
        if cards:
            found += [*self._uneven_steps(), *self._overlapping_rows(), *self._no_top_card()]
            found += self._touching_ends()
        found += [self._caution("unread", body.marks[0].at) for body in faint if self._may_be_real(body)]
        return tuple({replace(caution, at=None): caution for caution in found}.values())

    def _caution(self, code: CautionCode, at: Floats, body: int | None = None) -> Caution:
        across, down = at / self._size - 0.5
        region: Region = "middle"
        if max(abs(across), abs(down)) > 0.17:
            sideways: Region = "left" if across < 0 else "right"
            region = sideways if abs(across) > abs(down) else "top" if down < 0 else "bottom"
        x, y = (np.clip(at, 0, self._size - 1) * self._scale).round().astype(int).tolist()
        return Caution(code, region, (x, y), None if body is None else self._row_of[body])

    def _may_be_real(self, faint: Body) -> bool:
        """Even a very faint mark may be, if it lies half way between those of two overlapped cards."""
        mark = faint.marks[0]
        return faint.presence > _FAINT_FROM or any(
            np.linalg.norm((one.at + other.at) / 2 - mark.at) < 0.3 * one.unit
            and np.linalg.norm(one.at - other.at) > 1.2 * one.unit
            for link in self._layout.links
            if link.overlaps
            for one in self._bodies[link.first].marks
            for other in self._bodies[link.second].marks
            if alignment(one.pose, other.pose) > 0 and one.on_right == other.on_right
        )

    def _in_frame(self, point: Floats) -> bool:
        return bool(((point >= 0) & (point < self._size)).all())

    def _on_table(self, body: int) -> bool:
        return self._rack_odds[self._row_of[body]] <= 0

    def _taken(self, body: Body, point: Floats) -> bool:
        """Whether a piece that was read lies about where one like `body` would lie at the point."""
        return bool((np.abs(body.measure((self._centres - point).T)) < 0.8).all(0).any())

    def _whole_photo(self, cards: bool) -> Iterator[Caution]:
        if not self._bodies:
            return
        unit = np.median([body.marks[0].unit for body in self._bodies]) * self._scale
        if unit < _SMALLEST_UNIT:
            yield Caution("too_small")
        elif self.sharpness() < _LEAST_SHARPNESS:
            yield Caution("blur")
        elif cards and unit < _SMALLEST_SAFE_INDEX:
            yield Caution("too_small", mild=True)
        # The networks would tell suits apart by colour all the same, and be sure of it.
        if np.ptp(self._image.level(0)[::8, ::8], axis=2).max() <= _GREY_WITHIN:
            yield Caution("no_colour")

    def sharpness(self) -> float:
        """The steepest step in a typical mark, as a share of its contrast."""
        crops = self._image.cut(np.array([body.marks[0].pose for body in self._bodies]), _MARK_VIEW)
        grey = crops @ (0.299, 0.587, 0.114)
        steps = [np.abs(np.diff(grey, axis=axis)).max((1, 2)) for axis in (1, 2)]
        return float(np.median(np.minimum(*steps) / (np.ptp(grey, axis=(1, 2)) + 1)))

    def _row_ends(self, cards: bool) -> Iterator[Caution]:
        for row in self._layout.rows:
            for index, outwards in ends_of(row, self._bodies):
                body = self._bodies[index]
                beyond = body.centre + outwards
                if not self._in_frame(body.centre + outwards * (0.4 if cards else 0.62)):
                    yield self._caution("cut_off", beyond, index)
                elif not self._taken(body, beyond):
                    place = NextPlace(self._image, body, outwards)
                    if place.has_glare or place.looks_like_a_piece:
                        yield self._caution("glare" if place.has_glare else "unread", beyond, index)

    def _holes(self) -> Iterator[Caution]:
        """Melds often lie about a piece apart, so what may be table counts only if they are in line."""
        for link in self._layout.holes:
            body, step = self._bodies[link.first], link.vector / 2
            if not self._taken(body, body.centre + step):
                place = NextPlace(self._image, body, step)
                in_line = link.cost - link.across < 0.17 and abs(link.across - 2.04) < 0.2
                if in_line or not place.may_be_table:
                    yield from (replace(each, mild=place.is_bare) for each in self._between("hole", link))

    def _narrow_gaps(self) -> Iterator[Caution]:
        for link in self._layout.unclear:
            yield from self._between("unclear_row", link)

    def _between(self, code: CautionCode, link: Link) -> Iterator[Caution]:
        # Players leave gaps on a rack, and its rows do not matter.
        if self._on_table(link.first):
            between = self._bodies[link.first].centre + link.vector / 2
            yield from (self._caution(code, between, end) for end in (link.first, link.second))

    def _places(self) -> Iterator[Caution]:
        for row, odds in zip(self._layout.rows, self._rack_odds, strict=True):
            if abs(odds) < _UNCLEAR_PLACE_ODDS:
                yield self._caution("unclear_place", self._bodies[row[0]].centre, row[0])

    def _uneven_steps(self) -> Iterator[Caution]:
        """A double step between overlapped cards may hide one whose index was not found."""
        for row in self._layout.rows:
            steps = [link for link in self._layout.links if link.overlaps and link.first in row]
            if len(steps) > 1:
                *others, widest = sorted(steps, key=lambda link: link.cost)
                if widest.cost > 1.8 * np.median([link.cost for link in others]):
                    yield self._caution("hole", self._bodies[widest.first].marks[0].at, widest.first)

    def _overlapping_rows(self) -> Iterator[Caution]:
        for index, body in enumerate(self._bodies):
            for other in np.flatnonzero(
                (np.abs(body.measure((self._centres - body.centre).T)) < 0.65).all(0)
            ).tolist():
                if (
                    self._row_of[other] != self._row_of[index]
                    and self._on_table(index)
                    and self._on_table(other)
                ):
                    yield self._caution("unclear_row", body.centre, index)

    def _touching_ends(self) -> Iterator[Caution]:
        """One missed or badly placed card parts its row, and leaves the parts touching."""
        ends = [end for row in self._layout.rows for end in {row[0], row[-1]} if self._on_table(end)]
        for end in ends:
            body = self._bodies[end]
            others = self._centres[[other for other in ends if self._row_of[other] != self._row_of[end]]]
            if (np.abs(body.measure((others - body.centre).T)) < _TOUCHING_CARDS).all(0).any():
                yield replace(self._caution("unclear_row", body.centre, end), mild=True)

    def _no_top_card(self) -> Iterator[Caution]:
        """The top card of a row shows two corners. If none does, something unread lies on them."""
        for row in self._layout.rows:
            if self._on_table(row[0]) and all(len(self._bodies[index].marks) == 1 for index in row):
                yield self._caution("unread", self._bodies[row[-1]].centre, row[-1])

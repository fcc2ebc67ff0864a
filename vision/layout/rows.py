"""Which pieces lie together, and in what order. Geometry alone decides: no label is looked at."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product

import numpy as np

from vision.boxes import Box
from vision.layout.found_piece import FoundPiece
from vision.marks.calibration import Calibration, Signs, chance_of
from vision.marks.crops import Floats, alignment

_HOLE = (1.8, 2.3)
"""Between the centres of pieces with room for one more between them, in widths."""
_NEAR = 2.4
"""Rows whose ends are nearer than this, in widths, may be one."""
_OVERLAPPING = {True: 0.99, False: 0.05}
"""By whether the two cards lie in line with their row. Those of the next row may overlap them too."""
_CARELESS, _ACROSS_A_HOLE = 0.003, 0.05
"""The chance that near pieces are meant otherwise than they lie, and that a row goes on across a hole."""
_FANNED = np.cos(np.radians(42))


@dataclass(frozen=True)
class Link:
    """How two pieces lie to each other."""

    first: int
    second: int
    vector: Floats
    """From the first to the second, in pixels."""
    across: float
    down: float
    """In widths and in heights."""
    turn: float
    """The sine of the angle between them."""
    overlaps: bool = False

    @property
    def gap(self) -> float:
        """In widths. Pieces at an angle meet at a corner, which holds their centres apart."""
        return self.across - 1 - 0.5 * self.turn

    @property
    def step(self) -> float:
        return 1.4 * self.down

    @property
    def spread(self) -> float:
        """How much of a card shows from under the next."""
        return float(np.hypot(self.across, 1.3 * self.down)) + self.turn**2 / 2

    @property
    def signs(self) -> Signs:
        """That pieces side by side belong to one row."""
        lengths = {"gap": max(self.gap, 0), "overlap": max(1 - self.across, 0), "step": self.step**2}
        return {"bias": 1, "turn": self.turn**2, **lengths}

    def away_from(self, piece: int) -> Floats:
        return self.vector if piece == self.first else -self.vector


@dataclass(frozen=True)
class Arrangement:
    rows: list[list[int]]
    """Indices of pieces, in laid order."""
    links: list[Link]
    holes: list[Link]
    """Ends of rows that face each other across the room for one piece."""


def _link(pieces: list[FoundPiece], first: int, second: int, vector: Floats, cosine: float) -> Link:
    one, other = pieces[first], pieces[second]
    turned = 1 if alignment(one.axes, other.axes) > 0 else -1
    across, down = (np.abs(one.measure(vector) + turned * other.measure(vector)) / 2).tolist()
    return Link(first, second, vector, across, down, max(1 - cosine**2, 0) ** 0.5)


def possible_links(pieces: list[FoundPiece], box: Box) -> Iterator[Link]:
    centres = np.array([piece.centre for piece in pieces])
    widths = np.array([np.linalg.norm(piece.axes, axis=0).max() for piece in pieces])
    near = np.linalg.norm(centres[:, None] - centres, axis=2) < 1.3 * (widths[:, None] + widths)
    cards = box.marks_per_piece > 1
    for first, second in np.argwhere(np.triu(near, 1)).tolist():
        one, other = pieces[first], pieces[second]
        if not 0.66 < one.marks[0].unit / other.marks[0].unit < 1.5:
            continue
        if cards and (overlap := _overlap(pieces, first, second)):
            yield overlap
        elif abs(cosine := alignment(one.axes, other.axes)) > _FANNED:
            link = _link(pieces, first, second, other.centre - one.centre, cosine)
            if cards and _lies_over(link):
                yield replace(link, overlaps=True)
            elif 0.6 < link.across < _NEAR and link.down < 0.7:
                yield link


def _lies_over(link: Link) -> bool:
    return (link.across < 0.88 and link.down < 0.4) or (link.across < 0.45 and link.down < 0.85)


def _overlap(pieces: list[FoundPiece], first: int, second: int) -> Link | None:
    """A card that covers another leaves their like corners less than a card apart."""
    found = (
        replace(_link(pieces, first, second, theirs.at - mine.at, cosine), overlaps=True)
        for mine, theirs in product(pieces[first].marks, pieces[second].marks)
        if mine.on_right == theirs.on_right and (cosine := alignment(mine.pose, theirs.pose)) > _FANNED
    )
    return min(filter(_lies_over, found), key=lambda link: link.spread, default=None)


class _Chains:
    """Grows rows link by link, keeping each a simple path that does not double back."""

    def __init__(self, pieces: list[FoundPiece]) -> None:
        self._pieces = pieces
        self.row_of = {index: [index] for index in range(len(pieces))}
        self.links: dict[frozenset[int], Link] = {}

    def _continues(self, end: int, link: Link) -> bool:
        row = self.row_of[end]
        if end not in (row[0], row[-1]):
            return False
        if len(row) == 1:
            return True
        inwards = (row if end == row[0] else row[::-1])[:4]
        links = [self.links[frozenset(pair)] for pair in pairwise(inwards)]
        behind = np.cumsum([k.away_from(piece) for k, piece in zip(links, inwards, strict=False)], axis=0)
        back, ahead = self._pieces[end].measure(behind.T), self._pieces[end].measure(link.away_from(end))
        cosines = ahead @ back / (np.linalg.norm(back, axis=0) * np.linalg.norm(ahead) + 1e-9)
        if links[0].overlaps and link.overlaps:
            return bool(cosines.min() < 0.1)  # A careless spread zigzags, but keeps its general direction.
        # A row of overlapped cards ends where its cards stop overlapping, unless the next one touches it.
        loose = links[0].overlaps and link.across > 1.08
        return bool(cosines[0] < -0.65) and not loose

    def accepts(self, link: Link) -> bool:
        ends = (link.first, link.second)
        return self.row_of[ends[0]] is not self.row_of[ends[1]] and all(
            self._continues(e, link) for e in ends
        )

    def join(self, link: Link) -> None:
        head, tail = self.row_of[link.first], self.row_of[link.second]
        row = (head if head[-1] == link.first else head[::-1]) + (
            tail if tail[0] == link.second else tail[::-1]
        )
        self.row_of.update(dict.fromkeys(row, row))
        self.links[frozenset((link.first, link.second))] = link


def _in_reading_order(row: list[int], pieces: list[FoundPiece]) -> list[int]:
    """Left to right, or top to bottom, for someone to whom most of the row's marks are upright."""
    votes = 0.0
    for first, second in pairwise(row):
        step = pieces[second].centre - pieces[first].centre
        for mark in (*pieces[first].marks, *pieces[second].marks):
            votes += np.sign(np.linalg.solve(mark.pose[:, :2], step).sum())
    in_photo = (pieces[row[-1]].centre - pieces[row[0]].centre).sum()
    return row if (votes or in_photo) >= 0 else row[::-1]


def lay_out(pieces: list[FoundPiece], box: Box, calibration: Calibration) -> Arrangement:
    if not pieces:
        return Arrangement([], [], [])
    chains, links = _Chains(pieces), list(possible_links(pieces, box))
    overlaps = sorted((link for link in links if link.overlaps), key=lambda link: link.spread)
    beside = [(float(calibration.weigh("link", link.signs)), link) for link in links if not link.overlaps]
    beside.sort(key=lambda item: -item[0])
    for link in overlaps + [link for odds, link in beside if odds > 0]:
        if chains.accepts(link):
            chains.join(link)
    in_line = (link for _, link in beside if link.down < 0.25 and link.turn < 0.4 and chains.accepts(link))
    holes = [link for link in in_line if _HOLE[0] < link.across < _HOLE[1]]
    rows = [_in_reading_order(row, pieces) for index, row in chains.row_of.items() if index == row[0]]
    band = 1.2 * float(np.median([np.linalg.norm(piece.axes[:, 1]) for piece in pieces]))
    rows.sort(key=lambda row: (pieces[row[0]].centre[1] // band, pieces[row[0]].centre[0]))
    return Arrangement(rows, list(chains.links.values()), holes)


def link_chances(
    laid: Arrangement, pieces: list[FoundPiece], box: Box, calibration: Calibration
) -> dict[tuple[int, int], float]:
    """That two pieces are neighbours in one row. `pieces` may go on past those that were `laid` out."""
    in_line = {frozenset(pair) for row in laid.rows for pair in pairwise(row)}
    chances = {(min(pair), max(pair)): _CARELESS for pair in _near_ends(laid.rows, pieces)}
    for link in possible_links(pieces, box):
        if link.overlaps:
            chance = _OVERLAPPING[frozenset((link.first, link.second)) in in_line]
        else:
            chance = chance_of(calibration.weigh("link", link.signs))
        chances[link.first, link.second] = min(max(chance, _CARELESS), 1 - _CARELESS)
    return chances | {(link.first, link.second): _ACROSS_A_HOLE for link in laid.holes}


def _near_ends(rows: list[list[int]], pieces: list[FoundPiece]) -> list[tuple[int, int]]:
    ends = [(end, number) for number, row in enumerate(rows) for end in dict.fromkeys((row[0], row[-1]))]
    centres, pairs = np.array([pieces[end].centre for end, _ in ends]), list[tuple[int, int]]()
    for end, number in ends:
        across, down = pieces[end].measure((centres - pieces[end].centre).T)
        apart = np.hypot(across, 1.4 * down)
        pairs += [(end, ends[i][0]) for i in np.flatnonzero(apart < _NEAR) if ends[i][1] != number]
    return pairs


def ends_of(row: list[int], pieces: list[FoundPiece]) -> list[tuple[int, Floats]]:
    """Each end of a row, with the step of one piece outwards from it."""
    if len(row) == 1:
        return [(row[0], pieces[row[0]].axes[:, 0] * side) for side in (-1, 1)]
    ends = []
    for end, inner in ((row[0], row[1]), (row[-1], row[-2])):
        outwards = pieces[end].measure(pieces[end].centre - pieces[inner].centre)
        along = int(abs(outwards[1]) > abs(outwards[0]))
        ends.append((end, pieces[end].axes[:, along] * np.sign(outwards[along])))
    return ends

"""Which pieces lie together, and in what order. Geometry alone decides: no label is looked at."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from vision.layout.bodies import Body, alignment
from vision.marks.crops import Floats

_TOUCHING, _CLEARLY_TOUCHING, _CLEARLY_APART = 1.48, 1.38, 1.62
"""Between the centres of neighbours, in widths."""
_HOLE = (1.8, 2.3)
_PARALLEL, _FANNED = np.cos(np.radians(33)), np.cos(np.radians(42))


@dataclass(frozen=True)
class Link:
    cost: float
    first: int
    second: int
    vector: Floats
    """From the first to the second, in pixels."""
    across: float
    down: float
    overlaps: bool = False

    def away_from(self, body: int) -> Floats:
        return self.vector if body == self.first else -self.vector


@dataclass(frozen=True)
class Layout:
    rows: list[list[int]]
    """Indices of bodies, in laid order."""
    links: list[Link]
    unclear: list[Link]
    """Neighbours that were joined or parted on a narrow margin."""
    holes: list[Link]
    """Ends of rows that face each other across the room for one piece."""


def _mean_offset(one: Body, other: Body, vector: Floats) -> tuple[float, float]:
    turned = 1 if alignment(one.axes, other.axes) > 0 else -1
    across, down = np.abs(one.measure(vector) + turned * other.measure(vector)) / 2
    return float(across), float(down)


def _links(bodies: list[Body], cards: bool) -> Iterator[Link]:
    centres = np.array([body.centre for body in bodies])
    widths = np.array([np.linalg.norm(body.axes[:, 0]) for body in bodies])
    near = np.linalg.norm(centres[:, None] - centres, axis=2) < 1.3 * (widths[:, None] + widths)
    for first, second in np.argwhere(np.triu(near, 1)).tolist():
        one, other = bodies[first], bodies[second]
        if not 0.66 < one.marks[0].unit / other.marks[0].unit < 1.5:
            continue
        if cards and (overlap := _overlap(one, other, first, second)):
            yield overlap
        elif (square := abs(alignment(one.axes, other.axes))) > _PARALLEL:
            vector = other.centre - one.centre
            across, down = _mean_offset(one, other, vector)
            if cards and _lies_over(across, down):
                yield Link(
                    _overlap_cost(across, down, square) + 0.2, first, second, vector, across, down, True
                )
            elif across > 0.6 and down < 0.45:
                yield Link(across + 1.5 * down + 2 * (1 - square), first, second, vector, across, down)


def _lies_over(across: float, down: float) -> bool:
    return (across < 0.88 and down < 0.4) or (across < 0.45 and down < 0.85)


def _overlap_cost(across: float, down: float, square: float) -> float:
    return float(np.hypot(across, 1.3 * down)) + 1 - square


def _overlap(one: Body, other: Body, first: int, second: int) -> Link | None:
    """A card that covers another leaves their like corners less than a card apart."""
    found = []
    for mine in one.marks:
        for theirs in other.marks:
            if mine.on_right == theirs.on_right and (square := alignment(mine.pose, theirs.pose)) > _FANNED:
                across, down = _mean_offset(one, other, vector := theirs.at - mine.at)
                if _lies_over(across, down):
                    cost = _overlap_cost(across, down, square)
                    found.append(Link(cost, first, second, vector, across, down, overlaps=True))
    return min(found, key=lambda link: link.cost, default=None)


class _Chains:
    """Grows rows link by link, keeping each a simple path that does not double back."""

    def __init__(self, bodies: list[Body]) -> None:
        self._bodies = bodies
        self.row_of = {index: [index] for index in range(len(bodies))}
        self.links: dict[frozenset[int], Link] = {}

    def _continues(self, end: int, link: Link) -> bool:
        row = self.row_of[end]
        if end not in (row[0], row[-1]):
            return False
        if len(row) == 1:
            return True
        inwards = (row if end == row[0] else row[::-1])[:4]
        links = [self.links[frozenset(pair)] for pair in pairwise(inwards)]
        behind = np.cumsum([k.away_from(body) for k, body in zip(links, inwards, strict=False)], axis=0)
        back, ahead = self._bodies[end].measure(behind.T), self._bodies[end].measure(link.away_from(end))
        cosines = ahead @ back / (np.linalg.norm(back, axis=0) * np.linalg.norm(ahead) + 1e-9)
        if links[0].overlaps and link.overlaps:
            return bool(cosines.min() < 0.1)  # A careless spread zigzags, but keeps its general direction.
        # A row of overlapped cards ends where its cards stop overlapping, unless the next one touches it.
        loose = links[0].overlaps and link.across > 1.08
        return bool(cosines[0] < -0.75) and not loose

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


def _in_reading_order(row: list[int], bodies: list[Body]) -> list[int]:
    """Left to right, or top to bottom, for someone to whom most of the row's marks are upright."""
    votes = 0.0
    for first, second in pairwise(row):
        step = bodies[second].centre - bodies[first].centre
        for mark in (*bodies[first].marks, *bodies[second].marks):
            votes += np.sign(np.linalg.solve(mark.pose[:, :2], step).sum())
    in_photo = (bodies[row[-1]].centre - bodies[row[0]].centre).sum()
    return row if (votes or in_photo) >= 0 else row[::-1]


def lay_out(bodies: list[Body], cards: bool) -> Layout:
    if not bodies:
        return Layout([], [], [], [])
    chains = _Chains(bodies)
    links = sorted(_links(bodies, cards), key=lambda link: (not link.overlaps, link.cost))
    for link in links:
        if link.across < _TOUCHING and chains.accepts(link):
            chains.join(link)
    parted = [link for link in links if link.down < 0.25 and chains.accepts(link)]
    unclear = [link for link in chains.links.values() if link.across > _CLEARLY_TOUCHING]
    unclear += [link for link in parted if link.across < _CLEARLY_APART]
    holes = [link for link in parted if _HOLE[0] < link.across < _HOLE[1] and link.cost - link.across < 0.45]
    rows = [_in_reading_order(row, bodies) for index, row in chains.row_of.items() if index == row[0]]
    band = 1.2 * float(np.median([np.linalg.norm(body.axes[:, 1]) for body in bodies]))
    rows.sort(key=lambda row: (bodies[row[0]].centre[1] // band, bodies[row[0]].centre[0]))
    return Layout(rows, list(chains.links.values()), unclear, holes)


def ends_of(row: list[int], bodies: list[Body]) -> list[tuple[int, Floats]]:
    """Each end of a row, with the step of one piece outwards from it."""
    if len(row) == 1:
        return [(row[0], bodies[row[0]].axes[:, 0] * side) for side in (-1, 1)]
    ends = []
    for end, inner in ((row[0], row[1]), (row[-1], row[-2])):
        outwards = bodies[end].measure(bodies[end].centre - bodies[inner].centre)
        along = int(abs(outwards[1]) > abs(outwards[0]))
        ends.append((end, bodies[end].axes[:, along] * np.sign(outwards[along])))
    return ends

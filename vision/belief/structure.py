"""Which neighbours lie together: the odds of each link, weighed with what the rows would then be."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from math import prod
from typing import NamedTuple

from vision.reading import SeenPiece

Row = tuple[int, ...]

_SETTLED = 0.999
"""A row that is this surely valid is not rearranged for its own sake."""
_WEAK_LINK = 0.9
_MOST_MOVES = 60


class Weight(NamedTuple):
    total: float
    valid: float
    """The share of the total in which the row is valid."""


class Move(NamedTuple):
    old: tuple[Row, ...]
    new: tuple[Row, ...]
    odds: float
    """That the new rows are the true ones, and not the old."""


class Structure:
    def __init__(self, pieces: Sequence[SeenPiece], weigh: Callable[[Row], Weight]) -> None:
        self._weigh = weigh
        open_ones = {n: seen for n, seen in enumerate(pieces) if seen.evidence and seen.evidence.links}
        number_at = {(seen.x, seen.y): number for number, seen in open_ones.items()}
        self._links = {
            (number, number_at[point]): chance
            for number, seen in open_ones.items()
            for point, chance in (seen.evidence.links if seen.evidence else ())
            if point in number_at
        }

    def likeliest(self, rows: Sequence[Row]) -> list[Row]:
        """The best moves are made first. The rules have nothing to say for one that makes no meld."""
        rows = list(rows)
        for _ in range(_MOST_MOVES):
            mending = (m for m in self.moves(rows) if any(self._weigh(row).valid > 0.5 for row in m.new))
            best = max(mending, key=lambda move: move.odds, default=None)
            if not best or best.odds <= 1:
                break
            place = min(map(rows.index, best.old))
            rows = [row for row in rows if row not in best.old]
            rows[place:place] = best.new
        return rows

    def chances_valid(self, rows: Sequence[Row]) -> list[float]:
        """For each row, that its pieces lie in valid melds, however the rows round it are drawn."""
        totals = {row: [1.0, self._weigh(row).valid] for row in rows}
        for move in self.moves(rows):
            for row in move.old:
                totals[row][0] += move.odds
                own = (new for new in move.new if not set(row).isdisjoint(new))
                totals[row][1] += move.odds * prod(self._weigh(new).valid for new in own)
        return [valid / total for total, valid in totals.values()]

    def moves(self, rows: Sequence[Row]) -> Iterator[Move]:
        """One cut, or one new link with the cuts that it takes."""
        row_of = {number: row for row in rows for number in row}
        unsettled = {row for row in rows if self._weigh(row).valid < _SETTLED}
        for row in rows:
            for cut, link in enumerate(pairwise(row), 1):
                if self._links.get(link, 1) < (1 if row in unsettled else _WEAK_LINK):
                    yield self._move((row,), (row[:cut], row[cut:]), self._odds_against(link))
        for (one, other), chance in self._links.items():
            old = row_of.get(one, ()), row_of.get(other, ())
            if one > other or not all(old) or old[0] == old[1] or unsettled.isdisjoint(old):
                continue
            for (head, first_rest, a), (tail, second_rest, b) in product(
                *map(self._ending_at, old, (one, other))
            ):
                joined = _facing(head + tail[::-1], max(old, key=len))
                new = tuple(filter(None, (joined, first_rest, second_rest)))
                yield self._move(old, new, chance / (1 - chance) * a * b)

    def _ending_at(self, row: Row, end: int) -> Iterator[tuple[Row, Row, float]]:
        """A stretch of the row that ends at this piece, what that leaves, and the odds of the cut."""
        place = row.index(end)
        if place in (0, len(row) - 1):
            yield row if place else row[::-1], (), 1
        if place + 1 < len(row) and (odds := self._odds_against((end, row[place + 1]))):
            yield row[: place + 1], row[place + 1 :], odds
        if place and (odds := self._odds_against((end, row[place - 1]))):
            yield row[place:][::-1], row[:place], odds

    def _odds_against(self, link: tuple[int, int]) -> float:
        return 1 / self._links.get(link, 1) - 1

    def _move(self, old: tuple[Row, ...], new: tuple[Row, ...], odds: float) -> Move:
        now, then = (prod(self._weigh(row).total for row in rows) for rows in (old, new))
        return Move(old, new, odds * then / now if now else 0)


def _facing(row: Row, model: Row) -> Row:
    """Turned so that the pieces which it shares with `model` keep their order."""
    shared = [number for number in row if number in model]
    return row[::-1] if model.index(shared[0]) > model.index(shared[-1]) else row

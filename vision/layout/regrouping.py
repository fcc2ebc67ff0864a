"""Rows that are invalid as geometry found them, but may be valid melds as the players laid them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, pairwise
from typing import NamedTuple

import numpy as np

from scorer import RuleSet
from vision.layout.guesses import Guess, may_be_meld
from vision.layout.rows import Arrangement, Link
from vision.reading import CautionCode

_PLAIN_SEAM, _PLAINLY_LARGER = 0.12, 1.7
"""A gap or a step is plainly a row's largest from this many widths, and this many times any other."""
_WIDE_GAP = 0.2
"""From here on, a gap also frees a valid meld from a bad one."""
_MOST_CUTS, _MOST_ROWS, _MOST_PATHS = 3, 4, 3000

Path = tuple[int, ...]


class RowQuestion(NamedTuple):
    code: CautionCode
    between: tuple[int, int]
    piece: int
    """A piece of the row that is asked about."""
    mild: bool = False


def part_at_seams(laid: Arrangement, guesses: Sequence[Guess], rules: RuleSet) -> Arrangement:
    """An invalid row is parted where that frees valid melds, if the row plainly shows the place."""
    links = {frozenset((link.first, link.second)): link for link in laid.links}

    def faults(parts: list[list[int]]) -> int:
        return sum(not may_be_meld([guesses[index] for index in part], rules) for part in parts)

    rows: list[list[int]] = []
    for row in laid.rows:
        own = [links[frozenset(pair)] for pair in pairwise(row)] if faults([row]) else []
        parts = next((way for way, most in _plain_cuts(row, own) if faults(way) <= most), [row])
        for before, after in pairwise(parts):
            del links[frozenset((before[-1], after[0]))]
        rows += parts
    return replace(laid, rows=rows, links=list(links.values()))


def _plain_cuts(row: list[int], links: Sequence[Link]) -> Iterator[tuple[list[list[int]], int]]:
    """Ways to part a row at its plainly largest gaps or steps, and how many of the parts may be invalid."""
    if len(links) < 3:
        return
    gaps, steps = np.array([(link.gap, link.step) for link in links]).T
    gaps -= np.percentile(gaps, 35)
    for seams, from_width, faults in (
        *((seams, _PLAIN_SEAM, 0) for seams in (gaps, steps, np.hypot(gaps, steps))),
        (gaps, _WIDE_GAP, 1),
    ):
        order = np.argsort(-seams).tolist()
        for count in range(1, min(_MOST_CUTS, len(links) - 2) + 1):
            least, other = seams[order[count - 1 : count + 1]]
            plain = least > max(from_width, _PLAINLY_LARGER * other)
            if plain and not any(links[place].overlaps for place in order[:count]):
                cuts = [0, *sorted(place + 1 for place in order[:count]), len(row)]
                yield [row[start:end] for start, end in pairwise(cuts)], faults


def row_questions(
    rows: Sequence[Sequence[int]], near: Sequence[tuple[int, int]], guesses: Sequence[Guess], rules: RuleSet
) -> Iterator[RowQuestion]:
    """For each invalid row whose pieces make valid melds when cut, or joined to the pieces `near` them."""
    table = _Table(rows, near, guesses, rules)
    for row in map(tuple, rows):
        if table.is_meld(row) or not (melds := table.melds_covering(row)):
            continue
        as_laid = {frozenset(pair) for meld in melds for i in meld for pair in pairwise(table.row_of[i])}
        as_melds = {frozenset(pair) for meld in melds for pair in pairwise(meld)}
        cuts, joins = (sorted(map(sorted, some)) for some in (as_laid - as_melds, as_melds - as_laid))
        if cuts and joins:
            yield RowQuestion("unclear_row", (joins[0][0], joins[0][1]), row[0])
        elif cuts:
            yield from (RowQuestion("two_melds", (one, other), one) for one, other in cuts)
        for one, other in [] if cuts else joins:
            for end in (one, other):
                yield RowQuestion("one_meld", (one, other), end, table.is_meld(table.row_of[end]))


class _Table:
    def __init__(
        self,
        rows: Sequence[Sequence[int]],
        near: Sequence[tuple[int, int]],
        guesses: Sequence[Guess],
        rules: RuleSet,
    ) -> None:
        self.row_of = {index: tuple(row) for row in rows for index in row}
        self._guesses, self._rules = guesses, rules
        self._next_to = defaultdict[int, list[int]](list)
        for one, other in (*(pair for row in rows for pair in pairwise(row)), *near):
            if one in self.row_of and other in self.row_of and other not in self._next_to[one]:
                self._next_to[one].append(other)
                self._next_to[other].append(one)
        self._melds_through = cache(self._find_melds_through)

    def is_meld(self, path: Path) -> bool:
        return may_be_meld([self._guesses[index] for index in path], self._rules)

    def _may_share_a_meld(self, one: int, other: int) -> bool:
        return any(
            a.is_joker or b.is_joker or (a.suit == b.suit) != (a.rank == b.rank)
            for a in self._guesses[one].may_be
            for b in self._guesses[other].may_be
        )

    def _paths_from(self, path: Path) -> Iterator[Path]:
        yield path
        for index in self._next_to[path[-1]] if len(path) < self._rules.longest_run else ():
            if index not in path and all(self._may_share_a_meld(index, other) for other in path):
                yield from self._paths_from((*path, index))

    def _find_melds_through(self, index: int) -> list[Path]:
        """Those that keep to the rows as they lie come first, and the longer of them."""
        arms = islice(self._paths_from((index,)), _MOST_PATHS)
        paths = (a[:0:-1] + b for a, b in combinations(arms, 2) if set(a).isdisjoint(b[1:]))
        melds = filter(self.is_meld, islice(paths, _MOST_PATHS))
        return sorted(melds, key=lambda meld: (len({self.row_of[i] for i in meld}), -len(meld)))

    def melds_covering(self, wanted: Path, taken: Path = ()) -> list[Path] | None:
        """Melds that hold the `wanted` pieces, and all the rest of each row that they draw on."""
        left = [index for index in wanted if index not in taken]
        if not left:
            return []
        for meld in self._melds_through(left[0]):
            rows = dict.fromkeys(self.row_of[index] for index in wanted + meld)
            if len(rows) <= _MOST_ROWS and set(meld).isdisjoint(taken):
                others = self.melds_covering(sum(rows, ()), taken + meld)
                if others is not None:
                    return [meld, *others]
        return None

"""What the rows of a table are like: valid melds, melds spoiled by one slip, and now and then a jumble."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from scorer import JOKER, Meld, Piece, RuleSet, Table
from scorer.melds import joker_meanings, read_meld, run_ranks
from scorer.rules import MIN_MELD

ANY = Piece("?", -1)
"""A piece that is none of those that were thought of, and fits nowhere."""

_JOKER = 0.05
_OUT_OF_ORDER = 0.05
_TOUCHING, _TOUCHING_A_FAULT = 0.01, 0.002
"""The chance that two melds lie like one. The latter is less than that of any cut, so a fault is cut free."""
_REPLACED, _ADDED, _LEFT_OUT, _STRAY, _WRAPPED = 0.5, 0.08, 0.25, 0.15, 0.1
_ALIKE, _UNLIKE = 0.35, 0.03
"""The chance that a slip puts down one given piece. People confuse what the reader confuses, so each piece
that differs in suit alone, or in rank alone, is taken for a look-alike."""
_IN_PLACE = 0.7
"""The share of a half-sorted jumble that lies as a meld would."""


class Kinds(NamedTuple):
    """A number for each kind of row."""

    melds: float
    slip: float
    jumble: float

    def weighed(self, shares: "Kinds") -> float:
        return self.melds * shares.melds + self.slip * shares.slip + self.jumble * shares.jumble


AT_RANDOM = Kinds(1, 1, 1)
ON_A_RACK = Kinds(0.15, 0.25, 0.6)


def shares_on_a_table(rows: int, jumbled: int = 0) -> Kinds:
    """About half of the tables that are photographed hold a fault. Tiles tipped out hold many jumbles."""
    jumble = (0.05 + max(jumbled - 1, 0)) / (rows + 4)
    slip = (1 - jumble) * 0.5 / min(rows + 1, 4)
    return Kinds(1 - slip - jumble, slip, jumble)


class Prior:
    """For one set of rules. The scorer alone says what is valid."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules
        self.choices = len(rules.faces) + 1
        self._as_meld = lru_cache(8192)(self._chance_as_meld)
        self._chances = lru_cache(4096)(self._chances_by_kind)
        self.parted = lru_cache(4096)(self._parted)

    def odds(self, row: Meld) -> Kinds:
        """How much likelier the row is, as each kind, than pieces drawn at random."""
        if not row:
            return AT_RANDOM
        flat = float(self.choices) ** min(len(row), 150)
        return Kinds(*(chance * flat for chance in self._chances(row)))

    def fillings(self, before: Meld, after: Meld) -> list[Piece]:
        """The pieces that make one valid meld between these two stretches."""
        if not self._as_meld(row := (*before, JOKER, *after)):
            return []
        meanings = joker_meanings(read_meld(row, self._rules)[0], self._rules)
        faces = dict.fromkeys(face for meaning in meanings for face in meaning)
        return [piece for piece in (*faces, JOKER) if self._as_meld((*before, piece, *after))]

    def _parted(self, row: Meld) -> Table:
        """The valid melds that the row is, or parts into; none if it does not."""
        if self._as_meld(row):
            return (row,)
        for cut in range(min(len(row) - MIN_MELD, self._rules.longest_run), MIN_MELD - 1, -1):
            if self._as_meld(row[:cut]) and (rest := self.parted(row[cut:])):
                return (row[:cut], *rest)
        return ()

    def _chance_as_meld(self, row: Meld) -> float:
        faces = [piece for piece in row if piece.rank]
        if ANY in faces or min(len({p.suit for p in faces}), len({p.rank for p in faces})) > 1:
            return 0
        order, senses = read_meld(row, self._rules)
        suits, jokers = len(self._rules.suits), len(row) - len(faces)
        chance = sum(
            0.25 / suits / len(run_ranks(len(row), self._rules))
            if sense.suit
            else 0.5 / self._rules.top_rank / math.perm(suits, len(faces))
            for sense in senses
        )
        return chance * _JOKER**jokers * (1 if order == row else _OUT_OF_ORDER / len(row) ** 2)

    def _chances_by_kind(self, row: Meld) -> Kinds:
        melds = self._as_meld(row)
        slip = 0 if melds else sum(self._slips(row))
        for cut in range(2, min(len(row) - 1, self._rules.longest_run + 1)):
            if head := self._as_meld(row[:cut]):
                tail = self._chances(row[cut:])
                melds += _TOUCHING * head * tail.melds
                slip += _TOUCHING_A_FAULT * head * tail.slip
            elif rest := self.parted(row[cut:]):
                slip += sum(self._slips(row[:cut])) * math.prod(
                    _TOUCHING_A_FAULT * self._as_meld(m) for m in rest
                )
        return Kinds(melds, slip, self._as_jumble(row))

    def _slips(self, row: Meld) -> Iterator[float]:
        if len(row) == 1:
            yield _STRAY / self.choices
        if not 1 < len(row) <= self._rules.longest_run + 1:
            return
        steps = {(a.suit == b.suit) * (b.rank - a.rank) % self._rules.top_rank for a, b in pairwise(row)}
        if len(row) >= MIN_MELD and steps in ({1}, {self._rules.top_rank - 1}):
            yield _WRAPPED / self.choices
        for place, piece in enumerate(row):
            before, after = row[:place], row[place + 1 :]
            yield self._as_meld(before + after) * _ADDED / len(row) * self._mistaken(piece, row[place - 1])
            for right in self.fillings(before, after):
                meant = self._as_meld((*before, right, *after))
                yield meant * _REPLACED / len(row) * self._mistaken(piece, right)
        for gap in range(len(row) + 1):
            for lacking in self.fillings(row[:gap], row[gap:]):
                yield self._as_meld((*row[:gap], lacking, *row[gap:])) * _LEFT_OUT / (len(row) + 1)

    def _mistaken(self, laid: Piece, meant: Piece) -> float:
        if laid == ANY:
            return 1 / self.choices
        return _ALIKE if laid.rank == meant.rank or laid.suit == meant.suit else _UNLIKE

    def _as_jumble(self, row: Sequence[Piece]) -> float:
        """Half of all jumbles are sorted in part, which also covers a meld with two slips."""
        faces = [(place, piece) for place, piece in enumerate(row) if piece.rank > 0]
        lines = Counter((way, p.suit, p.rank + way * place) for place, p in faces for way in (1, -1))
        in_place = max(lines.values(), default=1)
        astray = ((1 - _IN_PLACE) / self.choices) ** (len(row) - in_place)
        return (self.choices ** -len(row) + _IN_PLACE**in_place * astray / self.choices) / 2


@lru_cache(maxsize=4)
def prior_for(rules: RuleSet) -> Prior:
    return Prior(rules)

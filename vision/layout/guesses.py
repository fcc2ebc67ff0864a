"""What each piece may be, and the little that the box and the melds may say of that.

The photo is often taken because a meld is wrong. So they choose only among the readings that the image leaves
open, and a piece that they choose for stays doubtful.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product
from operator import attrgetter

import numpy as np

from scorer import JOKER, Meld, Piece, RuleSet
from scorer.melds import read_meld
from vision.layout.found_piece import FoundPiece
from vision.reading import MOST_ALTERNATIVES, SURE_FROM

_OPEN_FROM = 0.004
"""Another reading with this chance is one that the image leaves open."""
_MOST_READINGS = 512
_LONGEST_ODDS = 50
"""How much less likely than the likeliest a reading of a row may be, and still be chosen."""
_OUT_OF_ORDER = 0.05
"""The share of runs that are laid in no order."""


@dataclass(frozen=True)
class Guess:
    piece: Piece
    chances: dict[Piece | None, float]
    """Of the readings that are worth a thought, likeliest first. None is "no piece here"."""
    doubtful: bool
    ink_may_be: str | None = None

    @classmethod
    def of(cls, found: FoundPiece, names: Sequence[Piece], rules: RuleSet) -> "Guess":
        chances = np.append(found.chances * found.presence, 1 - found.presence)
        best = int(found.chances.argmax())
        others = [index for index in np.argsort(-chances).tolist() if index != best][:MOST_ALTERNATIVES]
        doubtful = bool(chances[best] < SURE_FROM)
        kept = [best, *(i for i in others if chances[i] > _OPEN_FROM or (doubtful and i == others[0]))]
        guess = cls(names[best], {[*names, None][i]: float(chances[i]) for i in kept}, doubtful)
        ink = found.marks[0].ink_may_be
        shared = ink is not None and Piece(rules.suits[ink], guess.piece.rank) in guess.alternatives
        return replace(guess, ink_may_be=rules.suits[ink]) if ink is not None and shared else guess

    @property
    def alternatives(self) -> tuple[Piece | None, ...]:
        return tuple(other for other in self.chances if self.doubtful and other != self.piece)

    @property
    def own_choices(self) -> list[Piece]:
        """The pieces that it may be, whatever the others of its ink are."""
        return [
            self.piece,
            *(other for other in self.alternatives if other and other.suit != self.ink_may_be),
        ]

    @property
    def may_be(self) -> list[Piece]:
        """When more is open than is offered, a joker stands for the rest."""
        rest = [JOKER] if len(self.alternatives) == MOST_ALTERNATIVES else []
        return [self.piece, *filter(None, self.alternatives), *rest]


def is_meld(pieces: Sequence[Piece], rules: RuleSet) -> bool:
    return bool(read_meld(tuple(pieces), rules)[1])


def may_be_meld(row: Sequence[Guess], rules: RuleSet) -> bool:
    return any(_melds_among([guess.may_be for guess in row], rules))


def _melds_among(choices: Sequence[Sequence[Piece]], rules: RuleSet) -> Iterator[Meld]:
    """A meld shares a suit or a rank, which keeps the readings to try few."""
    for part in (attrgetter("suit"), attrgetter("rank")):
        for shared in dict.fromkeys(part(piece) for own in choices for piece in own):
            fitting = [[p for p in own if part(p) == shared or p.is_joker] for own in choices]
            yield from (meld for meld in islice(product(*fitting), _MOST_READINGS) if is_meld(meld, rules))


def as_a_meld(row: Sequence[Guess], rules: RuleSet) -> Sequence[Guess]:
    """The row as the likeliest valid meld that its open readings make, if there is one."""

    def chance(pieces: Sequence[Piece]) -> float:
        return math.prod(guess.chances[piece] for guess, piece in zip(row, pieces, strict=True))

    def as_laid(meld: Meld) -> float:
        return chance(meld) * (1 if read_meld(meld, rules)[0] == meld else _OUT_OF_ORDER)

    likeliest = [guess.piece for guess in row]
    best = max(_melds_among([guess.own_choices for guess in row], rules), key=as_laid, default=None)
    if best is None:
        return _with_long_shots_in_doubt(row, rules)
    if chance(best) * _LONGEST_ODDS < chance(likeliest):
        return row
    return [replace(guess, piece=piece) for guess, piece in zip(row, best, strict=True)]


def _with_long_shots_in_doubt(row: Sequence[Guess], rules: RuleSet) -> Sequence[Guess]:
    """To blame a row takes more than to clear it: a glint can make a fair 3 of an 8.

    So a piece is doubtful, though not changed, if a long shot of its own would make the row valid.
    """

    def would_mend(place: int) -> bool:
        choices = [guess.own_choices for guess in row]
        choices[place] = list(filter(None, row[place].chances))
        return any(_melds_among(choices, rules))

    return [replace(guess, doubtful=guess.doubtful or would_mend(place)) for place, guess in enumerate(row)]


def within_the_box(guesses: Sequence[Guess], rules: RuleSet) -> list[Guess]:
    """Where there is a copy too many, the most doubtful copy becomes something that it may also be."""
    chosen, counts = list(guesses), Counter(guess.piece for guess in guesses)
    for index, guess in sorted(enumerate(guesses), key=lambda item: item[1].chances[item[1].piece]):
        if counts[guess.piece] > rules.copies_of(guess.piece):
            spare = (piece for piece in guess.own_choices if counts[piece] < rules.copies_of(piece))
            if other := next(spare, None):
                chosen[index] = replace(guess, piece=other)
                counts.update({guess.piece: -1, other: 1})
    return chosen

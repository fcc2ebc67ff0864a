"""The belief about one photo: every row's readings, its place, and the names of the inks."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from statistics import fmean

from scorer import Piece, RuleSet
from scorer.rules import MIN_MELD
from vision.belief.joint import Slot, surplus, within_the_box
from vision.belief.places import InkName, Namings, Spot, Unseen, with_evidence
from vision.belief.prior import ON_A_RACK, Kinds, prior_for, shares_on_a_table
from vision.belief.structure import Row, Structure, Weight
from vision.belief.ways import shown, ways_of_a_piece, ways_of_a_row, weighed
from vision.reading import Reading

_A_PHANTOM_FROM = 0.9
"""A piece that the reader believes in is dropped only when it is this surely not there."""

_A_PIECE_SAYS = 0.7
"""The most log odds for a rack that each piece of a jumble gives."""
_NO_GAME_SAYS = 7.0
"""And those for every row, when what looks like the table is mostly jumbles: it is no table to go by."""


@dataclass(frozen=True)
class RowBelief:
    index: int
    """Among the reading's melds."""
    numbers: Row
    rack: float
    """The chance that it stands on a rack or is held."""
    looks_held: bool
    """By the picture alone."""
    ways: Slot
    """If it lies on the table."""


@dataclass(frozen=True)
class Belief:
    reading: Reading
    """With its evidence."""
    rows: tuple[RowBelief, ...]
    pieces: tuple[Slot, ...]
    """Each one's own ways, which are all that can be said of it on a rack."""
    namings: Namings
    stray: float
    """The prior's odds of a piece that lies on the table by itself."""
    surplus: frozenset[Piece]


@lru_cache(maxsize=16)
def believe(reading: Reading, rules: RuleSet) -> Belief:
    photo = _Photo(with_evidence(reading), rules)
    melds = photo.reading.melds
    racks = [photo.chance_on_a_rack(row) for row in melds]
    on_table = [row for row, rack in zip(melds, racks, strict=True) if rack <= 0.5]
    held = [number for row in melds if row not in on_table for number in row]
    singly = [ways_of_a_piece(spot) for spot in photo.spots]
    inks = _Inks([*map(photo.ways, on_table), *(singly[number] for number in held)], photo.shares)
    rows = {row: inks.weighed(photo.ways(row)) for row in melds}
    pieces: list[Slot] = list(map(inks.weighed, singly))

    boxed = within_the_box([*(rows[row] for row in on_table), *(pieces[number] for number in held)], rules)
    rows |= dict(zip(on_table, boxed, strict=False))
    for number, slot in zip(held, boxed[len(on_table) :], strict=True):
        pieces[number] = slot

    def weigh(row: Row) -> Weight:
        weight = photo.weigh(row)
        return weight._replace(valid=sum(w.chance for w in rows[row] if w.valid)) if row in rows else weight

    valid = Structure(photo.reading.pieces, cache(weigh)).chances_valid(melds)
    believed = (
        RowBelief(index, row, racks[index], photo.rack_odds(row) > 0, _regrouped(rows[row], valid[index]))
        for index, row in enumerate(melds)
    )
    stray = photo.prior.odds(rules.faces[:1]).weighed(photo.shares)
    too_many = frozenset(surplus(map(shown, boxed), rules))
    return Belief(photo.reading, tuple(believed), tuple(pieces), inks.namings, stray, too_many)


def _regrouped(ways: Slot, valid: float) -> Slot:
    """With one more way, which makes up the chance of being `valid` that other rows would give it."""
    own = sum(way.chance for way in ways if way.valid)
    if math.isclose(own, valid, abs_tol=1e-6):
        return ways
    share = (valid - own) / (1 - own) if valid > own else 1 - valid / own
    other = replace(shown(ways), regrouped=True, melds=(shown(ways).pieces,) * (valid > own))
    return weighed([*ways, other], [*(way.chance * (1 - share) for way in ways), share])


def likeliest_rows(reading: Reading, rules: RuleSet) -> list[Row]:
    """Rows as geometry found them, and faint pieces by themselves, become the likeliest rows.

    Pieces that are probably not there are left out.
    """
    photo = _Photo(reading, rules)
    on_table = [row for row in reading.melds if photo.rack_odds(row) <= 0]
    rows = []
    for row in Structure(reading.pieces, cache(photo.weigh)).likeliest(on_table):
        ways = weighed(photo.ways(row), [way.weight(photo.shares, {}) for way in photo.ways(row)])
        absent = (sum(way.chance for way in ways if not way.labels[place]) for place in range(len(row)))
        rows.append(
            tuple(
                n
                for n, p in zip(row, absent, strict=True)
                if p < (0.5 if photo.is_faint(n) else _A_PHANTOM_FROM)
            )
        )
    rows += [row for row in reading.melds if row not in on_table and not photo.is_faint(row[0])]
    return list(filter(None, rows))


class _Photo:
    def __init__(self, reading: Reading, rules: RuleSet) -> None:
        self.reading, self.prior, self._of_tiles = reading, prior_for(rules), rules.box == "tiles"
        self.spots = [Spot.of(seen) for seen in reading.pieces]
        self._row_of = {number: index for index, row in enumerate(reading.melds) for number in row}
        lying = [row for row in reading.melds if self.rack_odds(row) <= 0 and not self.is_faint(row[0])]
        as_read = (self.prior.odds(tuple(self.spots[n].likeliest for n in row)) for row in lying)
        self.shares = shares_on_a_table(len(lying), sum(max(odds) == odds.jumble for odds in as_read))
        long_jumbles = (len(row) for row in lying if len(row) > MIN_MELD and self._is_jumble(row))
        self._shows_no_game = 2 * sum(long_jumbles) > sum(map(len, lying))

    def is_faint(self, number: int) -> bool:
        return dict(self.spots[number].chances).get(None, 0) > 0.5

    def _is_jumble(self, row: Row) -> bool:
        odds = self.prior.odds(tuple(self.spots[number].likeliest for number in row))
        return not (odds.melds or odds.slip)

    def ways(self, row: Row) -> Slot:
        laid = {self._row_of[number] for number in row}
        own = {(c.code, c.at): c for c in self.reading.cautions if any(map(c.concerns, laid))}
        unseen = Unseen.of(own.values(), [self.reading.pieces[number] for number in row if self._of_tiles])
        return ways_of_a_row(tuple(self.spots[number] for number in row), unseen, self.prior)

    def weigh(self, row: Row) -> Weight:
        weights = [(way.weight(self.shares, {}), way.valid) for way in self.ways(row)]
        total = sum(weight for weight, _ in weights)
        return Weight(total, sum(weight for weight, valid in weights if valid) / total if total else 0)

    def rack_odds(self, row: Row) -> float:
        """From the picture alone. A piece whose place is a fact speaks for its row."""
        seen = [self.reading.pieces[number] for number in row]
        odds = [own for each in seen if each.evidence and (own := each.evidence.rack_odds) is not None]
        if len(odds) < len(seen):
            return math.inf if seen[0].place == "rack" else -math.inf
        return fmean(odds)

    def chance_on_a_rack(self, row: Row) -> float:
        held, lying = (
            sum(way.weight(shares, {}) for way in self.ways(row)) for shares in (ON_A_RACK, self.shares)
        )
        say = math.log(held / lying) if held and lying else 0
        # Tables are photographed for a meld with one slip, and a few loose pieces lie on many.
        is_slip = len(row) >= MIN_MELD and self.ways(row)[0].odds.slip
        odds = self.rack_odds(row) + min(say, 0 if is_slip else _A_PIECE_SAYS * len(row))
        return (1 + math.tanh((odds + _NO_GAME_SAYS * self._shows_no_game) / 2)) / 2


class _Inks:
    """Each row has a say in how the inks are named, and is weighed by what all the others say."""

    def __init__(self, slots: Sequence[Slot], shares: Kinds) -> None:
        self._shares = shares
        self._votes: dict[InkName, list[tuple[Slot, list[float]]]] = defaultdict(list)
        for slot in slots:
            for name in {name for way in slot for name, _ in way.inks}:
                each = range(len(name[1]))
                facts = ({name: tuple(float(naming == other) for other in each)} for naming in each)
                weights = [sum(way.weight(shares, fact) for way in slot) for fact in facts]
                self._votes[name].append((slot, [weight / max(weights) for weight in weights]))
        self.namings = self._without(())

    def weighed(self, slot: Slot) -> Slot:
        namings = self._without(slot)
        return weighed(slot, [way.weight(self._shares, namings) for way in slot])

    def _without(self, slot: Slot) -> Namings:
        namings = {}
        for name, votes in self._votes.items():
            others = [vote for voter, vote in votes if voter is not slot]
            weights = [math.prod(column) + 1e-300 for column in zip(name[1], *others, strict=True)]
            namings[name] = tuple(weight / sum(weights) for weight in weights)
        return namings

"""Rulings, moves and scores under doubt. Each table or rack is a Reading, or pieces that were typed.

Every function answers for the likeliest reading, and says whether any other reading that the photo
leaves open would answer differently. Bad typed input raises the scorer's InputError, and a photo
with nothing to rule on raises NoPiecesError.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Generic, TypeVar

import scorer
from scorer import CLASSIC, Budget, GameScore, Meld, Move, Piece, PositionError, RuleSet, Ruling
from scorer.pieces import Rows
from scorer.tables import require_in_box, require_valid
from vision.doubt.blame import bad_rows, cautions_against, named_outright, settled_reasons
from vision.doubt.evidence import (
    MOST_READINGS,
    Changes,
    Evidence,
    NoPiecesError,
    Option,
    Slot,
    hinges,
    numbers_of,
)
from vision.reading import Caution, Reading

__all__ = [
    "Answer",
    "Doubt",
    "NoPiecesError",
    "RackCount",
    "check",
    "count_rack",
    "score",
    "solve",
    "turn",
    "unsettled_rows",
]

MOST_SOLVES = 16
"""Solving is slow, so fewer readings are tried than for a ruling."""

T = TypeVar("T")


@dataclass(frozen=True)
class Doubt:
    """What an answer hangs on in one photo."""

    source: str
    """Which argument the photo was: "table", "before", "after", "rack", or a player's name."""
    pieces: tuple[int, ...] = ()
    """Indices into that Reading's `pieces`."""
    cautions: tuple[Caution, ...] = ()


@dataclass(frozen=True)
class Answer(Generic[T]):
    value: T | None
    """For the likeliest reading. None only when `problem` leaves nothing to say."""
    rows: Mapping[str, tuple[int, ...]]
    """For each source, the indices of the Reading's melds that were used, in `Ruling.melds` order."""
    doubts: tuple[Doubt, ...] = ()
    problem: PositionError | None = None
    """Why the photos cannot have been read right: more copies than the box holds, or a bad earlier table."""

    @property
    def sure(self) -> bool:
        return not self.doubts and self.problem is None


@dataclass(frozen=True)
class RackCount:
    total: int
    could_open: bool
    left_out: tuple[int, ...]
    """Indices of the Reading's melds that were not counted, although they may be the player's."""
    total_with_left_out: int


def check(table: Reading | Rows, rules: RuleSet = CLASSIC, *, opening: bool = False) -> Answer[Ruling]:
    """Whether every meld on the table is valid and, with `opening`, whether they make an opening."""
    seen = Evidence.of_table("table", table)
    return _rule(
        [seen], rules, lambda changes: scorer.check_table(seen.table(changes), rules, opening=opening)
    )


def turn(
    before: Reading | Rows, after: Reading | Rows, rules: RuleSet = CLASSIC, *, opening: bool = False
) -> Answer[Ruling]:
    """Whether one turn can have made `after` of `before`."""
    old, new = Evidence.of_table("before", before), Evidence.of_table("after", after)
    try:
        require_valid(old.table({}), rules)
    except PositionError as problem:
        if old.typed:
            raise
        # A plainly bad meld is illegal whatever lay there before.
        if outright := named_outright(scorer.check_table(new.table({}), rules), new, rules):
            return _answer(outright, [old, new])
        return _impossible(None, problem, [old, new], _in_bad_rows(old, rules))

    def judge(changes: Changes) -> Ruling:
        return scorer.check_turn(old.table(changes), new.table(changes), rules, opening=opening)

    return _rule([old, new], rules, judge)


def solve(
    rack: Reading | Sequence[Piece],
    table: Reading | Rows = (),
    rules: RuleSet = CLASSIC,
    *,
    opening: bool = False,
    budget: Budget | None = None,
    whole: bool = False,
) -> Answer[Move]:
    """The best move. A doubtful piece matters unless every reading lays the same pieces.

    All readings share the `budget`. One that is not solved within it leaves its pieces in doubt.
    `whole` is as for `count_rack`.
    """
    own, shared = both = [Evidence.of_rack("rack", rack, rules, whole), Evidence.of_table("table", table)]
    if shared.typed:
        require_valid(shared.table({}), rules)
    require_in_box((piece for seen in both if seen.typed for piece in seen.heap({})), rules)

    def best(changes: Changes) -> Move:
        return scorer.solve(own.heap(changes), shared.table(changes), rules, opening=opening, budget=budget)

    def holds(changes: Changes) -> bool:
        if (budget and budget.spent) or sorted(shared.heap(changes)) != sorted(shared.heap({})):
            return False
        other = best(changes)
        return other.exact and other.laid == move.laid

    try:
        move = best({})
    except PositionError as problem:
        if own.typed and shared.typed:
            raise
        return _impossible(None, problem, both, _in_bad_rows(shared, rules) or _in_surplus(both, rules))
    slots = hinges({**own.options, **shared.options}, _if_possible(holds), MOST_SOLVES)
    return _answer(move, both, slots, {seen.source: seen.cautions_of_a_missed_piece for seen in both})


def score(
    racks: Mapping[str, Reading | Sequence[Piece] | int]
    | Iterable[tuple[str, Reading | Sequence[Piece] | int]],
    rules: RuleSet = CLASSIC,
    *,
    unopened: Collection[str] = (),
    could_have_opened: Collection[str] = (),
) -> Answer[GameScore]:
    """The game's scores, from racks in seat order. A rack may also be just its total."""
    seats = list(racks.items() if isinstance(racks, Mapping) else racks)
    scorer.check_players([name for name, _ in seats])
    held = {name: Evidence.of_rack(name, rack, rules) for name, rack in seats if not isinstance(rack, int)}
    seen = list(held.values())
    require_in_box((piece for rack in seen if rack.typed for piece in rack.heap({})), rules)
    recoloured = _colours_that_fit(seen, rules)

    def judge(changes: Changes) -> GameScore:
        heaps = {name: rack.heap({**recoloured, **changes}) for name, rack in held.items()}
        given = [(name, rack if isinstance(rack, int) else heaps[name]) for name, rack in seats]
        return _score_even_with_surplus(given, rules, unopened, could_have_opened)

    result = judge({})
    options: dict[Slot, Sequence[Option]] = {}
    cautions = {}
    for name, rack in held.items():
        penalised = name in unopened and rules.never_opened_penalty
        if penalised and not rules.could_have_opened_penalty:
            continue  # The flat penalty replaces whatever the rack holds.
        options |= rack.options if penalised else rack.options_by_rank()
        cautions[name] = rack.cautions
    slots = hinges(
        options, _if_possible(lambda changes: judge(changes).scores == result.scores), MOST_READINGS
    )
    try:
        require_in_box((piece for rack in seen for piece in rack.heap(recoloured)), rules)
    except PositionError as problem:
        return _impossible(result, problem, seen, slots + _in_surplus(seen, rules))
    return _answer(result, seen, slots, cautions)


def count_rack(
    rack: Reading | Sequence[Piece], rules: RuleSet = CLASSIC, *, whole: bool = False, opening: bool = True
) -> Answer[RackCount]:
    """What a rack is worth, and whether it could open.

    With `whole`, a player has chosen the rows: all that are placed on a rack count, and no other.
    Without `opening` that question is not asked, so a doubt about a colour does not matter.
    """
    seen = Evidence.of_rack("rack", rack, rules, whole)
    if seen.typed:
        require_in_box(seen.heap({}), rules)
    recoloured = _colours_that_fit([seen], rules)

    def worth(changes: Changes) -> tuple[int, bool]:
        heap = seen.heap({**recoloured, **changes})
        return scorer.rack_value(heap, rules), opening and scorer.could_open(heap, rules)

    total, could_open = worth({})
    left_out = tuple(c.meld for c in seen.cautions if c.code == "left_out" and c.meld is not None)
    loose = []
    if isinstance(rack, Reading):
        loose = [rack.pieces[i].piece for row in left_out for i in rack.melds[row]]
    count = RackCount(total, could_open, left_out, total + scorer.rack_value(loose, rules))
    options = seen.options if opening else seen.options_by_rank()
    slots = hinges(options, lambda changes: worth(changes) == (total, could_open), MOST_READINGS)
    try:
        require_in_box(seen.heap(recoloured), rules)
    except PositionError as problem:
        return _impossible(count, problem, [seen], slots + _in_surplus([seen], rules))
    return _answer(count, [seen], slots, {seen.source: seen.cautions})


def unsettled_rows(table: Reading | Rows, rules: RuleSet = CLASSIC) -> set[int]:
    """Indices of the table's melds of which the photo leaves open whether they are valid."""
    seen = Evidence.of_table("table", table)
    return {row for row in seen.rows if not settled_reasons(seen, row, rules)}


def _rule(tables: list[Evidence], rules: RuleSet, judge: Callable[[Changes], Ruling]) -> Answer[Ruling]:
    """The last of the tables is the one ruled on."""
    ruled, ruling = tables[-1], judge({})
    if not any(seen.options or seen.cautions for seen in tables):
        return _answer(ruling, tables)
    if outright := named_outright(ruling, ruled, rules):
        return _answer(outright, tables)
    invalid = bad_rows(ruled, {}, rules)

    def holds(changes: Changes) -> bool:
        if invalid:
            return bad_rows(ruled, changes, rules) == invalid
        other = judge(changes)
        return other.legal == ruling.legal and not Counter(ruling.missing) - Counter(other.missing)

    options = {slot: others for seen in tables for slot, others in seen.options.items()}
    slots = hinges(options, _if_possible(holds), MOST_READINGS)
    if invalid:
        # A row with too many readings to try may be the only thing in doubt.
        slots = slots or [slot for row in invalid for slot in ruled.options_in(row)]
    cautions = {seen.source: cautions_against(ruling, seen, earlier=seen is not ruled) for seen in tables}
    return _answer(ruling, tables, slots, cautions)


def _in_bad_rows(table: Evidence, rules: RuleSet) -> list[Slot]:
    """Where a table that ought to be valid was probably misread."""
    rows = bad_rows(table, {}, rules)
    doubtful = [slot for row in rows for slot in table.options_in(row)]
    return doubtful or [(table.source, number) for row in rows for number in table.rows[row]]


def _in_surplus(evidence: Sequence[Evidence], rules: RuleSet) -> list[Slot]:
    counts = Counter(chain.from_iterable(seen.heap({}) for seen in evidence))
    read = (item for seen in evidence if not seen.typed for item in seen.slots().items())
    return [slot for slot, piece in read if counts[piece] > rules.copies_of(piece)]


def _colours_that_fit(racks: Sequence[Evidence], rules: RuleSet) -> Changes:
    """A copy too many is no obstacle when the photo leaves its colour open."""
    counts = Counter(chain.from_iterable(rack.heap({}) for rack in racks))
    changes = {}
    for rack in racks:
        for slot, piece in rack.slots().items():
            for other in rack.options.get(slot, ()):
                if not isinstance(other, Piece) or other.rank != piece.rank:
                    continue
                if counts[piece] > rules.copies_of(piece) and counts[other] < rules.copies_of(other):
                    changes[slot] = other
                    counts.update({piece: -1, other: 1})
                    break
    return changes


def _score_even_with_surplus(
    seats: Sequence[tuple[str, Meld | int]], rules: RuleSet, unopened: Collection[str], able: Collection[str]
) -> GameScore:
    try:
        return scorer.score_game(seats, rules, unopened=unopened, could_have_opened=able)
    except scorer.TooManyCopiesError:
        heaps = {name: rack for name, rack in seats if not isinstance(rack, int)}
        totals = dict(seats) | {name: scorer.rack_value(rack, rules) for name, rack in heaps.items()}
        able = [*able, *(n for n in unopened if n in heaps and scorer.could_open(heaps[n], rules))]
        return scorer.score_game(totals, rules, unopened=unopened, could_have_opened=able)


def _if_possible(holds: Callable[[Changes], bool]) -> Callable[[Changes], bool]:
    """A reading that no game could reach does not bear the answer out."""

    def guarded(changes: Changes) -> bool:
        try:
            return holds(changes)
        except PositionError:
            return False

    return guarded


def _grave_cautions(evidence: Sequence[Evidence]) -> dict[str, tuple[Caution, ...]]:
    return {seen.source: seen.grave_cautions for seen in evidence}


def _impossible(
    value: T | None, problem: PositionError, evidence: Sequence[Evidence], slots: Sequence[Slot]
) -> Answer[T]:
    return replace(_answer(value, evidence, slots, _grave_cautions(evidence)), problem=problem)


def _answer(
    value: T | None,
    evidence: Sequence[Evidence],
    slots: Sequence[Slot] = (),
    cautions: Mapping[str, tuple[Caution, ...]] | None = None,
) -> Answer[T]:
    doubts = []
    for seen in evidence:
        pieces = tuple(sorted({n for slot in slots if slot[0] == seen.source for n in numbers_of(slot)}))
        against = (cautions or {}).get(seen.source, ())
        if pieces or against:
            doubts.append(Doubt(seen.source, pieces, against))
    return Answer(value, {seen.source: tuple(seen.rows) for seen in evidence}, tuple(doubts))

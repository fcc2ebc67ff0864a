"""Rulings, moves and scores under doubt.

Each table or rack is a Reading, a photo's path, notation such as "r4 r5 r6", or pieces. Every function
answers for the likeliest reading, and gives the chance that the answer is right. Bad typed input raises the
scorer's InputError, a bad photo PhotoError, and one with nothing to rule on its subclass NoPiecesError.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import scorer
from scorer import CLASSIC, Budget, GameScore, Meld, Move, PositionError, RuleSet, Ruling
from scorer.tables import require_in_box, require_valid
from vision.belief.answers import LOOKING, Answer, Doubt, JudgedRow, NoPiecesError, Question, Thresholds
from vision.belief.joint import count, within_the_box
from vision.belief.judging import Risk, chance_of, is_cut, judged_rows, too_great
from vision.belief.rulings import Ways, answer_with, impossible, risks_to, rule_on_table, rule_on_turn, split
from vision.belief.seen import Seen, heap_of, seen_rack, seen_table, table_of
from vision.given import GivenRack, GivenTable, as_rack, as_table

__all__ = [
    "Answer",
    "Doubt",
    "JudgedRow",
    "NoPiecesError",
    "Question",
    "RackCount",
    "Thresholds",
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
class RackCount:
    total: int
    could_open: bool
    left_out: tuple[int, ...]
    """Indices of the Reading's melds that were not counted, although they may be the player's."""
    total_with_left_out: int


def check(
    table: GivenTable, rules: RuleSet = CLASSIC, *, opening: bool = False, thresholds: Thresholds = LOOKING
) -> Answer[Ruling]:
    """Whether every meld on the table is valid and, with `opening`, whether they make an opening."""
    return rule_on_table(_table("table", table, rules), rules, opening, thresholds)


def turn(
    before: GivenTable,
    after: GivenTable,
    rules: RuleSet = CLASSIC,
    *,
    opening: bool = False,
    thresholds: Thresholds = LOOKING,
) -> Answer[Ruling]:
    """Whether one turn can have made `after` of `before`."""
    old, new = _table("before", before, rules), _table("after", after, rules)
    answer = rule_on_turn(old, new, rules, opening, thresholds)
    if not (old.reading and new.reading and answer.value and answer.value.missing):
        return answer
    from vision.joining.together import rows_out_of_frame  # Typed tables need no NumPy.

    missing, pieces = set(answer.value.missing), old.reading.pieces
    unseen = [
        row
        for row in rows_out_of_frame(old.reading, new.reading, rules)
        if missing.issuperset(pieces[n].piece for n in row)
    ]
    seen = replace(old, parts=tuple(part for part in old.parts if part.numbers not in unseen))
    return rule_on_turn(seen, new, rules, opening, thresholds) if unseen else answer


def solve(
    rack: GivenRack,
    table: GivenTable = (),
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
    both = [seen_rack("rack", as_rack(rack, rules), rules, whole), _table("table", table, rules)]
    if not both[1].reading:
        require_valid(table_of(both[1].shown), rules)
    own, shared = both = _in_one_box(both, rules)
    in_sight = [not is_cut(part) for part in shared.parts]

    def best(ways: Ways) -> Move:
        melds = table_of([way for way, whole_row in zip(ways[1], in_sight, strict=True) if whole_row])
        return scorer.solve(heap_of(ways[0]), melds, rules, opening=opening, budget=budget)

    def holds(ways: Ways) -> bool:
        if (budget and budget.spent) or count(ways[1]) != count(shared.shown):
            return False
        other = best(ways)
        return other.exact and other.laid == move.laid

    try:
        move = best([own.shown, shared.shown])
    except PositionError as problem:
        if not (own.reading or shared.reading):
            raise
        return impossible(None, problem, both, rules, LOOKING)
    return _counted(move, both, risks_to(both, holds, MOST_SOLVES), rules)


def score(
    racks: Mapping[str, GivenRack | int] | Iterable[tuple[str, GivenRack | int]],
    rules: RuleSet = CLASSIC,
    *,
    unopened: Collection[str] = (),
    could_have_opened: Collection[str] = (),
) -> Answer[GameScore]:
    """The game's scores, from racks in seat order. A rack may also be just its total."""
    seats = list(racks.items() if isinstance(racks, Mapping) else racks)
    scorer.check_players([name for name, _ in seats])
    held = [seen_rack(name, as_rack(rack, rules), rules) for name, rack in seats if not isinstance(rack, int)]
    held = _in_one_box(held, rules)

    def judge(ways: Ways) -> GameScore:
        heaps = {rack.source: heap_of(own) for rack, own in zip(held, ways, strict=True)}
        given = [(name, rack if isinstance(rack, int) else heaps[name]) for name, rack in seats]
        return _score_even_with_surplus(given, rules, unopened, could_have_opened)

    def holds(ways: Ways) -> bool:
        emptied = any(heap_of(rack.shown) and not heap_of(own) for rack, own in zip(held, ways, strict=True))
        return not emptied and judge(ways).scores == result.scores

    result = judge([rack.shown for rack in held])
    # The flat penalty replaces whatever the rack holds.
    flat = unopened if rules.never_opened_penalty and not rules.could_have_opened_penalty else ()
    risks = risks_to(held, holds)
    return _counted(result, held, [risk for risk in risks if risk.seen.source not in flat], rules)


def count_rack(
    rack: GivenRack, rules: RuleSet = CLASSIC, *, whole: bool = False, opening: bool = True
) -> Answer[RackCount]:
    """What a rack is worth, and whether it could open.

    With `whole`, a player has chosen the rows: all that are placed on a rack count, and no other.
    Without `opening` that question is not asked, so a doubt about a colour does not matter.
    """
    [seen] = _in_one_box([seen_rack("rack", as_rack(rack, rules), rules, whole)], rules)

    def worth(ways: Ways) -> tuple[int, bool]:
        heap = heap_of(ways[0])
        return scorer.rack_value(heap, rules), opening and scorer.could_open(heap, rules)

    total, could_open = worth([seen.shown])
    cautions = (caution for part in seen.parts for caution in part.cautions)
    left_out = tuple(c.meld for c in cautions if c.code == "left_out" and c.meld is not None)
    loose = (
        [seen.reading.pieces[i].piece for row in left_out for i in seen.reading.melds[row]]
        if seen.reading
        else []
    )
    value = RackCount(total, could_open, left_out, total + scorer.rack_value(loose, rules))
    return _counted(value, [seen], risks_to([seen], lambda ways: worth(ways) == (total, could_open)), rules)


def unsettled_rows(table: GivenTable, rules: RuleSet = CLASSIC) -> set[int]:
    """Indices of the table's melds of which the photo leaves open whether they are valid."""
    rows = judged_rows(_table("table", table, rules), rules, LOOKING)
    return {row.meld for row in rows if row.state in ("unsure", "cut")}


def _table(source: str, given: GivenTable, rules: RuleSet) -> Seen:
    return seen_table(source, as_table(given, rules), rules)


def _in_one_box(seen: Sequence[Seen], rules: RuleSet) -> list[Seen]:
    """A copy too many is an error in what was typed, and a reason to read a photo otherwise."""
    require_in_box((piece for each in seen if not each.reading for piece in heap_of(each.shown)), rules)
    slots = split(seen, within_the_box([slot for each in seen for slot in each.slots], rules))
    return [each.with_slots(own) for each, own in zip(seen, slots, strict=True)]


def _counted(value: T, seen: Sequence[Seen], risks: Sequence[Risk], rules: RuleSet) -> Answer[T]:
    try:
        require_in_box((piece for each in seen for piece in heap_of(each.shown)), rules)
    except PositionError as problem:
        return impossible(value, problem, seen, rules, LOOKING)
    answer = answer_with(value, seen, too_great(risks, LOOKING.count), rules, LOOKING)
    return replace(answer, chance=chance_of(risks))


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

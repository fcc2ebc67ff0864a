"""The ruling on a table, or on a turn between two, and how sure it is."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import TypeVar

import scorer
from scorer import REASONS, PositionError, RuleSet, Ruling, Table
from scorer.melds import in_box_order
from scorer.tables import require_valid
from vision.belief.answers import Answer, JudgedRow, Thresholds
from vision.belief.joint import RARE, count, risks, tied
from vision.belief.judging import (
    Risk,
    chance_of,
    copies_too_many,
    doubts_of,
    is_cut,
    judged_rows,
    questions_of,
    too_great,
)
from vision.belief.seen import Part, Seen, table_of
from vision.belief.ways import Way

_NEW = 0.1
"""How much less likely a piece was laid in this turn, than that it lay there already."""

T = TypeVar("T")
Ways = Sequence[Sequence[Way]]
"""One way for each part, of each table or rack."""


def rule_on_table(table: Seen, rules: RuleSet, opening: bool, thresholds: Thresholds) -> Answer[Ruling]:
    def judge(ways: Ways) -> Ruling:
        return scorer.check_table(_whole_rows(table, ways[0]), rules, opening=opening)

    return _rule([table], judge, rules, thresholds)


def rule_on_turn(
    old: Seen, new: Seen, rules: RuleSet, opening: bool, thresholds: Thresholds
) -> Answer[Ruling]:
    old, new = _read_together(old, new)
    try:
        require_valid(_whole_rows(old, old.shown), rules)
    except PositionError as problem:
        if not old.reading:
            raise
        # A plainly bad meld is illegal whatever lay there before.
        alone = rule_on_table(new, rules, False, thresholds)
        if alone.sure and alone.value and not alone.value.legal:
            return replace(answer_with(alone.value, [old, new], (), rules, thresholds), chance=alone.chance)
        return impossible(None, problem, [old, new], rules, thresholds)
    out_of_sight = any(map(is_cut, new.parts))

    def judge(ways: Ways) -> Ruling:
        before = table_of(
            [way for part, way in zip(old.parts, ways[0], strict=True) if _counts_before(part, way)]
        )
        after = _whole_rows(new, ways[1])
        if not (out_of_sight or any(map(is_cut, old.parts))):
            return scorer.check_turn(before, after, rules, opening=opening)
        before = _still_there(before, after) if out_of_sight else before
        laid = in_box_order((count(ways[1]) - count(ways[0])).elements(), rules)
        return replace(scorer.check_turn(before, after, rules, opening=opening), laid=laid)

    return _rule([old, new], judge, rules, thresholds)


def risks_to(seen: Sequence[Seen], holds: Callable[[Ways], bool], most: int = 100) -> list[Risk]:
    parts = [(each, part) for each in seen for part in each.parts]
    chances = risks([part.ways for _, part in parts], lambda ways: holds(split(seen, ways)), most)
    return [Risk(chance, *part) for chance, part in zip(chances, parts, strict=True)]


def split(seen: Sequence[Seen], for_each_part: Sequence[T]) -> list[list[T]]:
    items = iter(for_each_part)
    return [list(islice(items, len(each.parts))) for each in seen]


def answer_with(
    value: T | None, seen: Sequence[Seen], open_risks: Sequence[Risk], rules: RuleSet, thresholds: Thresholds
) -> Answer[T]:
    judged = {each.source: judged_rows(each, rules, thresholds) for each in seen if each.is_table}
    rows = {
        each.source: tuple(dict.fromkeys(p.row for p in each.parts if p.row is not None)) for each in seen
    }
    for source, own in judged.items():
        rows[source] = tuple(row.meld for row in own if row.state != "cut" for _ in row.parts)
    doubts, questions = doubts_of(open_risks), questions_of(open_risks)
    return Answer(value, rows, doubts, None, chance_of(open_risks), judged, questions)


def impossible(
    value: T | None, problem: PositionError, seen: Sequence[Seen], rules: RuleSet, thresholds: Thresholds
) -> Answer[T]:
    """The first table among `seen` ought to be valid, and the box ought to hold it with the racks."""
    together = [each for each in seen if not each.is_table] + [each for each in seen if each.is_table][:1]
    bad_rows = [
        Risk(1, each, part)
        for each in together
        if each.is_table
        for part in each.parts
        if not (part.shown.valid or is_cut(part))
    ]
    answer = answer_with(value, seen, bad_rows or copies_too_many(together, rules), rules, thresholds)
    return replace(answer, problem=problem, chance=0)


def _whole_rows(table: Seen, ways: Sequence[Way]) -> Table:
    return table_of([way for part, way in zip(table.parts, ways, strict=True) if not is_cut(part)])


def _counts_before(part: Part, way: Way) -> bool:
    """A piece that shows in a cut row was there, and must not go missing."""
    return not is_cut(part) or (way.valid and not way.unread)


def _still_there(before: Table, after: Table) -> Table:
    """A meld with a piece that no whole row shows may lie where the frame cuts."""
    left, kept = Counter(chain(*after)), []
    for meld in before:
        if not Counter(meld) - left:
            kept.append(meld)
            left -= Counter(meld)
    return tuple(kept)


def _read_together(old: Seen, new: Seen) -> tuple[Seen, Seen]:
    """The earlier table was valid, and nearly every piece stays."""

    def faults(ways: Sequence[Way]) -> int:
        before, after = split([old, new], ways)
        return (count(before) - count(after)).total() + sum(not way.valid for way in before)

    def laid(before: Sequence[Way]) -> int:
        return (count(new.shown) - count(before)).total()

    if old.reading:
        old = old.with_slots(tied(old.slots, lambda ways: _NEW ** (laid(ways) - laid(old.shown))))
    usual = faults([*old.shown, *new.shown])
    before, after = split(
        [old, new], tied([*old.slots, *new.slots], lambda ways: RARE ** (faults(ways) - usual))
    )
    return old.with_slots(before), new.with_slots(after)


def _rule(
    tables: list[Seen], judge: Callable[[Ways], Ruling], rules: RuleSet, thresholds: Thresholds
) -> Answer[Ruling]:
    """The last of the tables is the one ruled on."""
    ruled, ruling = tables[-1], judge([table.shown for table in tables])
    answer = answer_with(ruling, tables, (), rules, thresholds)
    if not any(table.reading for table in tables):
        return answer
    rows = [row for row in answer.judged[ruled.source] if row.state != "cut" for _ in row.parts]
    if any(row.state == "invalid" for row in rows):
        return _blaming(answer, ruling, rows)

    def holds(ways: Ways) -> bool:
        other = judge(ways)
        if other.reason == "too_many_copies" != ruling.reason:
            return True  # No box could hold that reading.
        return other.legal == ruling.legal and not Counter(ruling.missing) - Counter(other.missing)

    framed = tables[-1:] if ruling.missing else tables
    cut = [Risk(0.5, table, part) for table in framed for part in table.parts if is_cut(part)]
    faulty = [part for part in ruled.parts if not (part.shown.valid or is_cut(part))]
    if faulty:
        all_risks = [Risk(sum(way.chance for way in part.ways if way.valid), ruled, part) for part in faulty]
        great = sorted(all_risks, key=lambda risk: risk.chance)
    else:
        all_risks = [risk for risk in risks_to(tables, holds) if not is_cut(risk.part)]
        all_risks += copies_too_many([ruled], rules)
        great = too_great(all_risks, thresholds.valid if ruling.legal else thresholds.count, bool(cut))
    return replace(
        answer_with(ruling, tables, great + cut, rules, thresholds), chance=chance_of(all_risks + cut)
    )


def _blaming(answer: Answer[Ruling], ruling: Ruling, rows: Sequence[JudgedRow]) -> Answer[Ruling]:
    blamed = [
        (REASONS.index(meld.reason), index)
        for index, (row, meld) in enumerate(zip(rows, ruling.melds, strict=True))
        if meld.reason and row.state == "invalid"
    ]
    index = min(blamed)[-1]
    bad = ruling.melds[index]
    named = replace(ruling, meld=index, reason=bad.reason, why=bad.why, mend=bad.mend, at_fault=bad.at_fault)
    return replace(answer, value=named, chance=1 - rows[index].chance)

"""One turn, judged from the table at its start, the table at its end and the rules."""

from collections import Counter
from dataclasses import replace
from itertools import chain, combinations
from typing import Literal, NamedTuple

from scorer import JOKER, Meld, RuleSet, Ruling, Table, check_table
from vision.belief.answers import NoPiecesError, Thresholds
from vision.belief.judging import judged_rows
from vision.belief.rulings import rule_on_turn
from vision.belief.seen import Seen, seen_table
from vision.following.follower import TableStep
from vision.joining.links import melds_of, only_rows
from vision.reading import Reading

UNWATCHED = Thresholds(valid=0.95, blame=0.95, count=0.99, public=0.97)
"""Nobody checks the camera's reading before it accuses. A turn that it lets pass stays in full view."""
_MAY_HIDE_A_TURN = 0.04


class Finding(NamedTuple):
    outcome: Literal["legal", "unchanged", "fault", "unsure"]
    ruling: Ruling | None = None
    """On the rows that were touched, as they are likeliest to be read."""


def judge(step: TableStep, rules: RuleSet, opening: bool) -> Finding:
    before, after = _touched(step)
    is_quiet = all((caution.hides or 0) < _MAY_HIDE_A_TURN for caution in after.cautions)
    if not any(differing(melds_of(before), melds_of(after))):
        return Finding("unchanged" if is_quiet else "unsure")
    try:
        old, new = _seen("before", before, rules), _seen("after", after, rules)
    except NoPiecesError:
        return Finding("unsure")
    answer = rule_on_turn(old, new, rules, opening, UNWATCHED)
    if not (answer.value and answer.sure and after.pieces):
        return Finding("unsure", answer.value)
    ruling, on_table = answer.value, Counter(chain(*melds_of(step.after.reading)))
    was, lies = (
        tuple(meld for row in answer.judged[side] for meld in row.parts) for side in ("before", "after")
    )
    if not any(differing(was, lies)):
        return Finding("unchanged" if is_quiet else "unsure")
    # Where the touched rows made no melds before, this part of the table is badly seen.
    was_misread = not ruling.legal and not check_table(was, rules).legal
    may_be_misread = was_misread or any(on_table[piece] > rules.copies_of(piece) for piece in ruling.laid)
    may_be_more = ruling.reason == "opening_too_low" and any(caution.alone for caution in after.cautions)
    if may_be_misread or may_be_more or (ruling.missing and _may_be_out_of_sight(step, ruling, is_quiet)):
        return Finding("unsure", ruling)
    return Finding("legal" if ruling.legal else "fault", ruling)


def sure_rows(table: Reading, rules: RuleSet) -> tuple[Reading, bool]:
    """The rows that are surely on the table, and whether these are all, and all surely valid."""
    try:
        rows = judged_rows(_seen("table", table, rules), rules, UNWATCHED)
    except NoPiecesError:
        return only_rows(table, ()), False
    public = only_rows(table, (row.meld for row in rows if row.public))
    return public, len(public.melds) == len(table.melds) and all(row.state == "valid" for row in rows)


def differing(one: Table, other: Table) -> tuple[Table, Table]:
    """The melds of each table that the other lacks."""
    mine, theirs = ([tuple(sorted(meld)) for meld in table] for table in (one, other))

    def left(table: Table, keys: list[Meld], others: Counter[Meld]) -> Table:
        return tuple(meld for n, meld in enumerate(table) if keys[: n + 1].count(keys[n]) > others[keys[n]])

    return left(one, mine, Counter(theirs)), left(other, theirs, Counter(mine))


def _seen(source: str, reading: Reading, rules: RuleSet) -> Seen:
    return seen_table(source, reading if reading.pieces else (), rules)


def _touched(step: TableStep) -> tuple[Reading, Reading]:
    """A row is untouched if it holds just the pieces that it did, none moved, and nothing is amiss there."""
    after = step.after.reading
    earlier = {frozenset(meld): row for row, meld in enumerate(step.before.melds)}
    amiss = {caution.meld for caution in after.cautions if not caution.mild}
    same = {
        row: earlier[pieces]
        for row, meld in enumerate(after.melds)
        if row not in amiss and (pieces := frozenset(step.stayed.get(index, -1) for index in meld)) in earlier
    }
    return (
        replace(only_rows(step.before, set(earlier.values()) - set(same.values())), cautions=()),
        only_rows(after, set(range(len(after.melds))) - set(same)),
    )


def _may_be_out_of_sight(step: TableStep, ruling: Ruling, is_quiet: bool) -> bool:
    """Melds are hidden far more often than taken, and in a thumbnail one tile can pass for another."""
    pairs = combinations(ruling.missing, 2)
    may_be_a_meld = any(JOKER in (a, b) or a.rank == b.rank or a.suit == b.suit for a, b in pairs)
    return may_be_a_meld or not is_quiet or not step.read_again.isdisjoint(ruling.missing)

"""Whether a fault lies on the table, or may lie in the photo."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from scorer import JOKER, REASONS, Meld, RuleSet, Ruling, check_meld
from vision.doubt.evidence import MOST_READINGS, Changes, Evidence, count_readings, readings
from vision.reading import OF_ROWS, Caution

_MENDED_BY_A_PIECE = ("too_short", "gap", "wraps")
_MAY_HIDE_A_PIECE = ("cut_off", "glare", "unread")
_MAY_PART_A_ROW = ("hole", "unclear_row")
_MAY_FAKE_A_PIECE = ("blur", "too_small", "no_colour", "too_many_copies", "unclear_place")


def bad_rows(table: Evidence, changes: Changes, rules: RuleSet) -> list[int]:
    return [row for row in table.rows if _fault_in(table.parts(row, changes), rules)]


def settled_reasons(table: Evidence, row: int, rules: RuleSet) -> set[str | None]:
    """{None} for a row that is valid however it is read, the faults of one that never is, or else nothing."""
    options = table.options_in(row)
    if count_readings(options) > MOST_READINGS:
        return set()
    reasons = {_fault_in(table.parts(row, changes), rules) for changes in readings(options)}
    if None in reasons:
        # A meld is as valid on a rack as on the table.
        cautions = (caution for caution in table.grave_cautions if caution.code != "unclear_place")
        in_doubt = len(reasons) > 1 or any(caution.concerns(row) for caution in cautions)
    else:
        lacking = not reasons.isdisjoint(_MENDED_BY_A_PIECE)
        in_doubt = any(_excuses(caution, table, row, lacking, rules) for caution in table.cautions)
    return set() if in_doubt else reasons


def named_outright(ruling: Ruling, table: Evidence, rules: RuleSet) -> Ruling | None:
    """The ruling, blaming a meld that is invalid however the photo is read; None if there is none."""
    beyond_doubt = [
        (len(reasons) > 1, REASONS.index(meld.reason), index)
        for index, (row, meld) in enumerate(zip(table.rows, ruling.melds, strict=True))
        if meld.reason and (reasons := settled_reasons(table, row, rules))
    ]
    if not beyond_doubt:
        return None
    index = min(beyond_doubt)[-1]
    bad = ruling.melds[index]
    return replace(ruling, meld=index, reason=bad.reason, why=bad.why, mend=bad.mend, at_fault=bad.at_fault)


def cautions_against(ruling: Ruling, table: Evidence, *, earlier: bool) -> tuple[Caution, ...]:
    """The cautions that could overturn a ruling. A missed piece never explains a piece too many."""
    lacks_a_piece = ruling.reason in ("piece_missing", "nothing_laid")
    if lacks_a_piece and not earlier:
        return tuple(caution for caution in table.cautions if caution.code not in OF_ROWS)
    if lacks_a_piece or ruling.reason == "too_many_copies":
        return tuple(caution for caution in table.grave_cautions if caution.code in _MAY_FAKE_A_PIECE)
    if any(meld.reason for meld in ruling.melds):
        return table.cautions
    # A piece that was missed could make up an opening, or be the one that was swapped for a joker.
    return table.grave_cautions if ruling.legal else table.cautions_of_a_missed_piece


def _excuses(caution: Caution, table: Evidence, row: int, lacking: bool, rules: RuleSet) -> bool:
    """Whether a row's fault may be due to the caution. A `lacking` row is one that more pieces would mend."""
    if caution.alone:
        return False
    if caution.mild:
        return lacking and caution.concerns(row)
    if caution.meld == row:
        return True
    if caution.meld is None:
        return lacking or caution.code not in _MAY_HIDE_A_PIECE
    if not lacking or caution.code not in _MAY_PART_A_ROW:
        return False
    # The other row may really run on into this one, perhaps over a missed piece, for which a joker stands.
    own, other = table.parts(row, {})[0], table.parts(caution.meld, {})[0]
    joins = product((other[:1], other[-1:], other), ((), (JOKER,)))
    return any(check_meld(own + part + missed, rules).legal for part, missed in joins)


def _fault_in(melds: Iterable[Meld], rules: RuleSet) -> str | None:
    return next(filter(None, (check_meld(meld, rules).reason for meld in melds)), None)

"""The ruling on a turn: the table before it against the table after it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations, product

from scorer.claims import first_wronged
from scorer.freed_jokers import first_strayed
from scorer.melds import in_box_order, joker_meanings
from scorer.messages import Message, say
from scorer.openings import best_points
from scorer.pieces import JOKER, Meld, Rows
from scorer.rules import CLASSIC, RuleSet
from scorer.ruling import Reason, Ruling
from scorer.tables import check_table, opening_advice, require_valid, rule_on_opening


def check_turn(before: Rows, after: Rows, rules: RuleSet = CLASSIC, *, opening: bool = False) -> Ruling:
    """`opening` says that the player had not opened. Raises PositionError if `before` is not valid."""
    earlier = [meld.order for meld in require_valid(before, rules)]
    had, has = Counter(chain.from_iterable(before)), Counter(chain.from_iterable(after))
    laid, missing = (in_box_order(pieces.elements(), rules) for pieces in (has - had, had - has))
    ruling = replace(check_table(after, rules), laid=laid, missing=missing)
    if not ruling.legal:
        return ruling
    if missing:
        why, mend = say("piece_missing", pieces=missing), say("put_back", pieces=missing)
        return replace(ruling, reason="piece_missing", why=why, mend=mend, at_fault=missing)
    if not laid:
        return replace(ruling, reason="nothing_laid", why=say("nothing_laid"), mend=say("lay_or_draw"))
    ruling = replace(ruling, why=say("opening_turn_valid" if opening else "turn_valid", laid=laid))
    if opening and not rules.table_on_opening_turn:
        return _opening_beside_table(ruling, earlier, rules)
    if opening:
        ruling = _opening_among_laid(ruling, rules)
    return _earlier_melds_respected(ruling, earlier, rules) if ruling.legal else ruling


def _opening_beside_table(ruling: Ruling, earlier: list[Meld], rules: RuleSet) -> Ruling:
    """The earlier melds hold the same pieces, and the new ones are an opening."""
    rows: dict[Meld, list[int]] = {}
    for index, meld in enumerate(ruling.melds):
        rows.setdefault(tuple(sorted(meld.pieces)), []).append(index)
    kept: Counter[Meld] = Counter()
    for index, old in enumerate(earlier):
        pieces = tuple(sorted(old))
        kept[pieces] += 1
        if kept[pieces] > len(rows.get(pieces, ())):
            why, mend = say("table_touched", meld=old), say("restore_meld", meld=old)
            return replace(
                ruling, reason="table_touched", why=why, mend=mend, at_fault=old, earlier_meld=index
            )

    refusals = []
    for own in _choices_of_new_rows(rows, kept):
        counted = rule_on_opening(ruling.melds, own, rules)
        if not counted.legal:
            refusals.append(replace(counted, laid=ruling.laid))
            continue
        found = replace(ruling, opening_points=counted.opening_points)
        found = _earlier_melds_respected(found, earlier, rules, apart=own)
        if found.legal:
            return found
        refusals.append(found)
    return max(
        refusals, key=lambda r: (r.earlier_meld is not None, r.reason != "opening_too_low", r.opening_points)
    )


def _choices_of_new_rows(rows: dict[Meld, list[int]], kept: Counter[Meld]) -> Iterator[list[int]]:
    """Of rows with the same pieces, it matters which are the new ones only if a joker is among them."""
    choices = [
        list(combinations(twins, len(twins) - kept[pieces])) if JOKER in pieces else [twins[kept[pieces] :]]
        for pieces, twins in rows.items()
    ]
    return (sorted(chain.from_iterable(choice)) for choice in product(*choices))


def _opening_among_laid(ruling: Ruling, rules: RuleSet) -> Ruling:
    """The pieces laid hold an opening by themselves, wherever they lie now."""
    needed, laid = rules.opening_points, ruling.laid
    points = best_points(laid, rules, one_meld=rules.opening_in_one_meld)
    if points >= max(needed, 1):
        return replace(ruling, opening_points=points)
    total = best_points(laid, rules, one_meld=False) if rules.opening_in_one_meld else points
    ruling = replace(ruling, mend=opening_advice(total, rules), at_fault=laid)
    if total >= max(needed, 1):
        why = say("opening_needs_one_meld", points=points, needed=needed)
        return replace(ruling, reason="opening_needs_one_meld", why=why, opening_points=points)
    why = say("own_pieces_too_low", points=total, needed=max(needed, 1))
    return replace(ruling, reason="opening_too_low", why=why, opening_points=total)


def _earlier_melds_respected(
    ruling: Ruling, earlier: list[Meld], rules: RuleSet, apart: list[int] | None = None
) -> Ruling:
    """The rules that protect jokers and melds. The rows `apart` hold nothing from the earlier table."""
    rows = [meld.order for index, meld in enumerate(ruling.melds) if index not in (apart or ())]
    if not Counter(earlier) - Counter(rows):
        return ruling

    def refusal(reason: Reason, why: str, index: int, mend: Message) -> Ruling:
        meld = earlier[index]
        return replace(
            ruling, reason=reason, why=say(why, meld=meld), mend=mend, at_fault=meld, earlier_meld=index
        )

    if rules.joker_fixed and (index := first_wronged(earlier, rows, rules, keep_three=False)) is not None:
        swaps = in_box_order(set(chain.from_iterable(joker_meanings(earlier[index], rules))), rules)
        return refusal("joker_moved", "joker_moved", index, say("swap_joker", pieces=swaps))
    if rules.joker_to_new_meld and (index := first_strayed(earlier, rows)) is not None:
        return refusal("joker_moved", "joker_added", index, say("joker_to_new_meld"))
    if not rules.keep_three or (index := first_wronged(earlier, rows, rules, keep_three=True)) is None:
        return ruling
    if rules.borrowed_to_new_meld:
        lenient = replace(rules, borrowed_to_new_meld=False)
        if (stripped := first_wronged(earlier, rows, lenient, keep_three=True)) is None:
            return refusal("borrowed_added", "borrowed_added", index, say("make_new_meld"))
        index = stripped
    return refusal("meld_stripped", "meld_stripped", index, say("keep_three", meld=earlier[index]))

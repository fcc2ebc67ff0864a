"""What each earlier meld may claim of the table after a turn, where jokers are fixed or melds keep three.

Twins and jokers hide which piece went where, so this looks for any account of the turn that obeys the
rules. Every piece of the new table is one bit. An earlier meld's claim is the set of bits that show it
was treated well, and no two melds may claim the same bit.
"""

from collections import Counter
from collections.abc import Sequence

from scorer.accounts import NewTable
from scorer.borrowing import first_added_to
from scorer.melds import Sense, read_meld
from scorer.pieces import JOKER, Meld, Piece
from scorer.rules import RuleSet


def first_wronged(
    before: Sequence[Meld], after: Sequence[Meld], rules: RuleSet, *, keep_three: bool
) -> int | None:
    """The index of an earlier meld that no account of the turn does right by, or None.

    Both tables are valid and in their right order. Fixed jokers are judged when `rules` has them, and so,
    with `keep_three`, is where borrowed pieces went.
    """

    def search(senses: list[list[Sense]]) -> int | None:
        # A row with several senses is first allowed all of them at once, then held to half of them.
        wronged = wronged_as_read(before, after, senses, rules, keep_three=keep_three)
        undecided = next((row for row, options in enumerate(senses) if len(options) > 1), None)
        if wronged is not None or undecided is None or not rules.joker_fixed:
            return wronged
        options = senses[undecided]
        for half in (options[: len(options) // 2], options[len(options) // 2 :]):
            if (wronged := search([*senses[:undecided], half, *senses[undecided + 1 :]])) is None:
                break
        return wronged

    return search([sorted(read_meld(row, rules)[1], key=lambda sense: sense.suit or "") for row in after])


def wronged_as_read(
    before: Sequence[Meld],
    after: Sequence[Meld],
    senses: Sequence[Sequence[Sense]],
    rules: RuleSet,
    *,
    keep_three: bool,
    from_rack: Counter[Piece] | None = None,
) -> int | None:
    """The same, with the jokers of each new row standing for what its `senses` say.

    Where the rows are only part of a table, `from_rack` says which of their pieces were not borrowed.
    """
    table = NewTable(after, senses, rules)
    if keep_three and rules.borrowed_to_new_meld:
        return first_added_to(before, table, from_rack)
    protected = [index for index, meld in enumerate(before) if keep_three or JOKER in meld]
    # Giving each meld its first free claim settles most legal turns, without listing the others.
    taken = 0
    for index in sorted(protected, key=lambda index: len(before[index])):
        claim = next(table.claims(before[index], keep_three, taken), None)
        if claim is None:
            break
        taken |= claim
    else:
        return None
    if not taken:
        return index
    return _first_unsatisfied({index: set(table.claims(before[index], keep_three)) for index in protected})


def _first_unsatisfied(claims: dict[int, set[int]]) -> int | None:
    """Melds compete only within a suit or a rank, so each such circle is settled apart."""
    circles: list[tuple[int, list[int]]] = []
    for index, options in claims.items():
        if not options:
            return index
        reach = 0
        for claim in options:
            reach |= claim
        rivals = [circle for circle in circles if circle[0] & reach]
        members = [member for _, group in rivals for member in group]
        circles = [circle for circle in circles if not circle[0] & reach]
        circles.append((reach | sum(bits for bits, _ in rivals), [*members, index]))
    for _, members in circles:
        if len(members) > 1 and not _disjoint([frozenset(claims[index]) for index in members], set()):
            return min(members, key=lambda index: len(claims[index]))
    return None


def _disjoint(options: list[frozenset[int]], failed: set[tuple[frozenset[int], ...]]) -> bool:
    """Whether one claim can be picked from each set, with no bit picked twice."""
    if not options:
        return True
    options.sort(key=len)
    if (key := tuple(options)) in failed:
        return False
    for claim in sorted(options[0]):
        rest = [frozenset(other for other in claims if not other & claim) for claims in options[1:]]
        if all(rest) and _disjoint(rest, failed):
            return True
    failed.add(key)
    return False

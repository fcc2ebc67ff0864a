"""Two tables, compared by their melds alone."""

from collections import Counter

from scorer import Meld, PositionError, RuleSet, Ruling, Table, check_turn


def differing(one: Table, other: Table) -> tuple[Table, Table]:
    """The melds of each table that the other lacks."""
    mine, theirs = ([tuple(sorted(meld)) for meld in table] for table in (one, other))

    def left(table: Table, keys: list[Meld], others: Counter[Meld]) -> Table:
        return tuple(meld for n, meld in enumerate(table) if keys[: n + 1].count(keys[n]) > others[keys[n]])

    return left(one, mine, Counter(theirs)), left(other, theirs, Counter(mine))


def ruled(before: Table, after: Table, rules: RuleSet, opening: bool) -> Ruling | None:
    """None if the melds are the same, or if the earlier ones are not valid."""
    old, new = differing(before, after)
    try:
        return check_turn(old, new, rules, opening=opening) if old or new else None
    except PositionError:
        return None

"""The best move on an ordinary turn and on each kind of opening turn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from scorer.budget import Budget, attempt
from scorer.melds import in_box_order
from scorer.messages import say
from scorer.openings import find_opening, openings
from scorer.pieces import Meld, Piece, Rows, Table
from scorer.rules import RuleSet
from scorer.scoring import rack_value
from scorer.solver.arrange import NO_CEILING
from scorer.solver.improve import FIRST_TRY, best_layout
from scorer.solver.move import Move
from scorer.solver.placed_melds import PlacedMeld
from scorer.solver.protected import protected_melds
from scorer.solver.steps import steps_between
from scorer.solver.stock import Layout, Stock
from scorer.solver.tidy import tidy
from scorer.tables import check_table, require_in_box, require_valid


class _Found(NamedTuple):
    opened: Table
    """Melds that come off the rack first, and are then part of the table."""
    layout: Layout
    exact: bool


def best_move(
    rack: Sequence[Piece], rows: Rows, rules: RuleSet, opening: bool, budget: Budget | None
) -> Move:
    table = tuple(map(tuple, rows))
    require_valid(table, rules)
    require_in_box(chain(rack, *table), rules)
    if not opening:
        return _rearrangement(rack, table, _best_after((), rack, table, rules, budget), rules, budget)
    first, settled = _any_opening(rack, rules, budget)
    if first is None:
        return Move((), table, 0, exact=settled)
    if rules.table_on_opening_turn:
        return _rearrangement(rack, table, _best_opening(first, rack, table, rules, budget), rules, budget)
    found = _best_opening(first, rack, (), rules, budget)
    melds = found.opened + tuple(row.pieces for row in found.layout.rows)
    laid = in_box_order(chain(*melds), rules)
    steps = tuple(say("step_lay", pieces=meld) for meld in melds)
    changed = tuple(range(len(table), len(table + melds)))
    return Move(laid, table + melds, rack_value(laid, rules), steps, changed, found.exact)


def _best_after(
    opened: Table,
    rack: Sequence[Piece],
    table: Table,
    rules: RuleSet,
    budget: Budget | None,
    ceiling: int = NO_CEILING,
) -> _Found:
    """Where the table is off limits, so are the melds `opened`, and the layout leaves them out."""
    rows = [PlacedMeld.of(meld, rules) for meld in table + (opened if rules.table_on_opening_turn else ())]
    protected = list(protected_melds(table, rules).values())
    return _Found(opened, *best_layout(rows, _minus(rack, chain(*opened)), protected, rules, budget, ceiling))


def _any_opening(rack: Sequence[Piece], rules: RuleSet, budget: Budget | None) -> tuple[Table | None, bool]:
    """And whether the search came to its end."""
    for limit in (attempt(steps=FIRST_TRY), attempt(budget)):
        with limit:
            return find_opening(rack, rules), True
    return None, False


def _best_opening(
    first: Table, rack: Sequence[Piece], table: Table, rules: RuleSet, budget: Budget | None
) -> _Found:
    """The best move of all, if it holds an opening. Otherwise each opening is laid in turn."""
    ideal = _best_after((), rack, table, rules, budget)
    if rules.table_on_opening_turn:
        if melds := _any_opening(_added(ideal.layout, table), rules, budget)[0]:
            return ideal._replace(opened=melds)
    elif check_table([row.pieces for row in ideal.layout.rows], rules, opening=True).legal:
        return ideal
    best = _best_after(first, rack, table, rules, budget)
    with attempt(budget):
        for melds in _openings_to_try(rack, rules):
            if best.layout.cost <= ideal.layout.cost:
                break
            found = _best_after(melds, rack, table, rules, None, best.layout.cost - 1)
            best = min(best, found, key=lambda each: each.layout.cost)
        return best._replace(exact=ideal.exact)
    return best._replace(exact=False)


def _openings_to_try(rack: Sequence[Piece], rules: RuleSet) -> Iterator[Table]:
    if not rules.table_on_opening_turn:
        yield from openings(rack, rules)
        return
    # Where an opening may be rearranged, one that holds the pieces of another can do no better.
    tried: list[Counter[Piece]] = []
    for melds in sorted(openings(rack, rules), key=lambda melds: sum(map(len, melds))):
        pieces = Counter(chain(*melds))
        if not any(fewer <= pieces for fewer in tried):
            tried.append(pieces)
            yield melds


def _rearrangement(
    rack: Sequence[Piece], table: Table, found: _Found, rules: RuleSet, budget: Budget | None
) -> Move:
    """The move to a layout as good as the one found, with its steps."""
    opened, layout, exact = found
    start = table + opened
    rows = [PlacedMeld.of(meld, rules) for meld in start]
    stock, claims = Stock.of(rows, _minus(rack, chain(*opened)), rules), protected_melds(table, rules)
    added = _added(layout, start)
    kept, melds = tidy(layout, stock, rows, claims, added, budget) if added else (set(range(len(start))), [])
    touched = [meld for index, meld in enumerate(start) if index not in kept]
    # Tidying may lay other pieces of the same worth.
    added = _minus(chain(*melds), chain(*touched))
    melds, steps = steps_between(touched, melds, added)
    steps = tuple(say("step_open", pieces=meld) for meld in opened) + steps
    laid = in_box_order(chain(added, *opened), rules)
    after = (*(start[index] for index in sorted(kept)), *melds)
    changed = range(sum(index < len(table) for index in kept), len(after))
    return Move(laid, after, rack_value(laid, rules), steps, tuple(changed), exact)


def _added(layout: Layout, table: Table) -> Meld:
    return _minus((piece for row in layout.rows for piece in row.pieces), chain(*table))


def _minus(pieces: Iterable[Piece], others: Iterable[Piece]) -> Meld:
    return tuple((Counter(pieces) - Counter(others)).elements())

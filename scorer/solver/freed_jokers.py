"""Moves where a freed joker needs a new meld.

The search does not know that rule. Its best move is taken if it obeys the rule all the same; otherwise the
search is run with jokers held ever more tightly, and the referee picks among its moves.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scorer.budget import Budget
from scorer.pieces import JOKER, Piece, Rows, Table
from scorer.rules import RuleSet
from scorer.solver.best import best_move
from scorer.solver.move import Move
from scorer.turns import check_turn


def move_with_jokers_in_new_melds(
    rack: Sequence[Piece], rows: Rows, rules: RuleSet, opening: bool, budget: Budget | None
) -> Move:
    """It is `exact` only if it lays as much as the best move without the rule."""
    table = tuple(map(tuple, rows))

    def is_legal(move: Move) -> bool:
        return not move.laid or check_turn(table, move.table, rules, opening=opening).legal

    ideal = best_move(rack, table, rules, opening, budget)
    if is_legal(ideal):
        return ideal
    best = None
    for move in filter(is_legal, _stricter_moves(rack, table, rules, opening, budget)):
        if _worth(move) >= _worth(ideal):
            return replace(move, exact=ideal.exact)
        best = max(best or move, move, key=_worth)
    assert best, "A move that leaves the jokers' melds alone is legal"
    return replace(best, exact=False)


def _stricter_moves(
    rack: Sequence[Piece], table: Table, rules: RuleSet, opening: bool, budget: Budget | None
) -> Iterator[Move]:
    aside = tuple(meld for meld in table if JOKER in meld)
    move = best_move(rack, [meld for meld in table if JOKER not in meld], rules, opening, budget)
    yield replace(move, table=aside + move.table, changed=tuple(len(aside) + index for index in move.changed))
    fixed = replace(rules, joker_fixed=True)
    for stricter in dict.fromkeys((fixed, replace(fixed, keep_three=True, borrowed_to_new_meld=True))):
        if stricter != rules:
            yield best_move(rack, table, stricter, opening, budget)


def _worth(move: Move) -> tuple[int, int]:
    return len(move.laid), move.points

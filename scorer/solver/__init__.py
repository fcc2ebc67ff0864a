"""The best move."""

from collections.abc import Sequence

from scorer.budget import Budget
from scorer.pieces import Piece, Rows
from scorer.rules import CLASSIC, RuleSet
from scorer.solver.move import Move

__all__ = ["Move", "solve"]


def solve(
    rack: Sequence[Piece],
    table: Rows = (),
    rules: RuleSet = CLASSIC,
    *,
    opening: bool = False,
    budget: Budget | None = None,
) -> Move:
    """The move that lays the most pieces, then the most points. `opening`: the player has not opened.

    When a `budget` runs out, or `joker_to_new_meld` bars the best move that there would be without it, this
    is the best legal move found, and not `exact`.
    Raises PositionError if the table is not valid, or TooManyCopiesError.
    """
    # Only those who solve pay for loading the search.
    from scorer.solver.best import best_move
    from scorer.solver.freed_jokers import move_with_jokers_in_new_melds

    search = move_with_jokers_in_new_melds if rules.joker_to_new_meld else best_move
    return search(rack, table, rules, opening, budget)

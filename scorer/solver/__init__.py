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

    When a `budget` runs out, it is the best legal move found, and not `exact`.
    Raises PositionError if the table is not valid, or TooManyCopiesError.
    """
    from scorer.solver.best import best_move  # Only those who solve pay for loading the search.

    return best_move(rack, table, rules, opening, budget)

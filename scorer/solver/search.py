"""The sweep, with a second, guided try for the few positions that it cannot settle at once.

On a crowded table whose trouble lies in the high ranks, a blind sweep tries every layout of the low ranks
before it accepts that a piece must stay. So the second try first solves the ranks from the top down, each
time with all the open runs that could come in. Those costs are floors, which show the trouble in advance.
"""

from scorer.budget import attempt
from scorer.solver.free import free_plan
from scorer.solver.free_runs import open_state
from scorer.solver.stock import Stock
from scorer.solver.sweep import STATE_BITS, Path, Plan, cheapest_path

PATIENCE = 4000
"""Steps. Working out the floors costs about as much as this many."""


def best_path(plan: Plan, stock: Stock, ceiling: int, *, spare_jokers_fit: bool) -> Path | None:
    with attempt(steps=PATIENCE):
        return cheapest_path(plan, ceiling, spare_jokers_fit=spare_jokers_fit)
    return cheapest_path(plan, ceiling, spare_jokers_fit=spare_jokers_fit, floors=_floors(stock, ceiling))


def _floors(stock: Stock, ceiling: int) -> list[list[int]]:
    """For each face and each number of jokers not yet laid: the least that the rest can cost."""
    whole, jokers = free_plan(stock, spare_jokers_fit=True), stock.jokers
    suits = whole.suits
    floors = [[0] * (jokers + 1)] * suits
    for place in range(stock.rules.longest_run, 1, -1):
        faces, here = whole.faces[(place - 1) * suits :], floors[0].copy()
        start = _best_start(stock, place)
        for unspent in range(jokers, -1, -1):
            plan = Plan(faces, suits, unspent, unspent, start)
            path = cheapest_path(plan, ceiling, spare_jokers_fit=True, floors=[here, *floors])
            # Fewer jokers cannot do better.
            least = path.cost if path else ceiling + 1
            here[: unspent + 1] = [max(floor, least) for floor in here[: unspent + 1]]
        floors = [here] * suits + floors
    return [floors[0], *floors]


def _best_start(stock: Stock, place: int) -> int:
    """A state on entering `place` that no real one is better than."""
    lanes = (open_state(have[place - 1] + stock.jokers) for have in stock.have[:-1])
    return sum(lane << STATE_BITS * suit for suit, lane in enumerate(lanes))

"""The dynamic programme: a cheapest path through the faces, rank by rank and suit by suit.

At each face it chooses how many copies go into runs, how many into groups, and how many stay on the
rack. Earlier choices matter only through a small state: each suit's open runs, the groups of this rank
so far, and the jokers left. The rules live in the tables of moves, not here.
"""

from collections.abc import Callable, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple, TypeVar

from scorer.budget import spend

K = TypeVar("K")
V = TypeVar("V")

STATE_BITS = 20
STATE_MASK = (1 << STATE_BITS) - 1


class RunMove(NamedTuple):
    grouped: int
    """Copies of the face that go to groups, or any other key into their moves."""
    charge: int
    """Jokers taken from the pool. One that is sure to be needed later is charged as soon as that is known."""
    left: int
    """Copies that stay on the rack."""
    state: int
    real: int
    wild: int
    """The copies, and the jokers, that lie in runs at this place."""


GroupMoves = Sequence[Sequence[tuple[int, int]]] | Mapping[int, Sequence[tuple[int, int]]]
"""For each number of copies given to groups: the next states, with the jokers that each takes."""


Face = tuple[int, Mapping[int, Sequence[RunMove]], Mapping[int, GroupMoves]]
"""The price of leaving a copy on the rack, then the moves from each state of the runs and of the groups."""


class Plan(NamedTuple):
    """Of the moves in a table, the last is tried first."""

    faces: Sequence[Face]
    suits: int
    jokers: int
    pool: int
    """The jokers, less those that are charged in advance."""
    start: int = 0
    """The run states of all suits at the first face."""


class Path(NamedTuple):
    cost: int
    choices: list[tuple[RunMove, int]]
    """For each face, the move and the jokers that it charged to groups."""
    spare_jokers: int


class Lazy(dict[K, V]):
    """A table that works out each entry when it is first wanted."""

    def __init__(self, compute: Callable[[K], V]) -> None:
        self.compute = compute

    def __missing__(self, key: K) -> V:
        value = self[key] = self.compute(key)
        return value


_Trail = tuple["_Trail", RunMove, int] | None
_Node = tuple[int, int, int, int, int, int, _Trail]
_POOL_BITS = 4
_REPORT_EVERY = 64


def cheapest_path(
    plan: Plan,
    ceiling: int,
    *,
    spare_jokers_fit: bool,
    floors: Sequence[Sequence[int]] | None = None,
) -> Path | None:
    """A* search, depth first among equal costs, for a path that costs at most `ceiling`.

    Unless `spare_jokers_fit` somewhere afterwards, a path uses every joker.
    `floors[face][jokers not yet laid]` is at most what the rest will cost.
    """
    faces, last, back = plan.faces, len(plan.faces), STATE_BITS * (plan.suits - 1)
    seen: list[dict[int, int]] = [{} for _ in range(last + 1)]
    waiting: dict[int, list[_Node]] = {0: [(0, 0, plan.start, 0, plan.pool, plan.jokers, None)]}
    bounds = [0]
    visited = 0

    def put_off(node: _Node, bound: int) -> None:
        if bound in waiting:
            waiting[bound].append(node)
        elif bound <= ceiling:
            waiting[bound] = [node]
            heappush(bounds, bound)

    while bounds and (bound := heappop(bounds)) <= ceiling:
        stack = waiting.pop(bound)
        while stack:
            index, cost, lanes, group, pool, unspent, trail = node = stack.pop()
            if floors and (least := cost + floors[index][unspent]) > bound:
                put_off(node, least)
                continue
            here, key = seen[index], (lanes << STATE_BITS | group) << _POOL_BITS | pool
            if key in here and here[key] <= cost:
                continue
            here[key] = cost
            if pool and spare_jokers_fit:
                # Where unused jokers are free, this also outdoes the same state with fewer of them.
                for poorer in range(key - pool, key):
                    here.setdefault(poorer, cost)
            if index == last:
                if spare_jokers_fit or not pool:
                    return Path(cost, _unwound(trail), pool)
                continue
            if not visited % _REPORT_EVERY:
                spend(_REPORT_EVERY)
            visited += 1

            price, runs, groups = faces[index]
            group_moves = groups[group]
            # The suits take turns, so the one whose face is next always lies in the lowest bits.
            others = lanes >> STATE_BITS
            index += 1
            for move in runs[lanes & STATE_MASK]:
                grouped, charge, left, state, _, in_runs = move
                if (total := cost + left * price if left else cost) > ceiling:
                    continue
                for group, wild in group_moves[grouped]:
                    if (rest := pool - charge - wild) < 0:
                        break
                    lanes = others | state << back
                    node = index, total, lanes, group, rest, unspent - in_runs - wild, (trail, move, wild)
                    if total <= bound:
                        stack.append(node)
                    else:
                        put_off(node, total)
    return None


def _unwound(trail: _Trail) -> list[tuple[RunMove, int]]:
    choices = []
    while trail:
        trail, move, wild = trail
        choices.append((move, wild))
    return choices[::-1]

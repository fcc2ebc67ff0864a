"""Times the solver beside the PyPI package rummikub-solver, on the same seeded positions.

    pip install -e ".[bench]"
    python benchmarks/solver.py

Exits with 1 if the solver ever lays fewer pieces than the peer, or gives a move that is not legal.
Times are CPU time, so that a busy machine changes them little.
"""

import argparse
import platform
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random
from statistics import median
from time import process_time
from typing import TypeVar

import rummikub_solver
from solver_positions import Position, position

from scorer import CLASSIC, JOKER, PRESETS, RuleSet, check_turn, format_pieces, format_table, solve

T = TypeVar("T")

STAGES = {"early": (3, 30), "middle": (31, 60), "late": (61, 92)}
"""The pieces on the table."""
RACK_SIZES = (4, 20)
LARGE_RACKS = (8, 28)
XP, POLISH = PRESETS["xp"], PRESETS["polish"]
LENIENT = replace(POLISH, borrowed_to_new_meld=False)
HARD_RULES = {
    "`classic`, `one_after_top`": replace(CLASSIC, one_after_top=True),
    "`xp`": XP,
    "`xp`, `one_after_top`": replace(XP, one_after_top=True),
    "`polish`": POLISH,
    "`polish`, lenient": LENIENT,
    "`polish`, lenient, `one_after_top`": replace(LENIENT, one_after_top=True),
}


class Peer:
    """With its default backend, built before any timing starts. Of the rules, it knows only the box."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rummikub_solver.RuleSet(repeats=rules.copies, jokers=rules.jokers)
        self.tiles = dict(zip((*rules.faces, JOKER), self.rules.tiles, strict=True))

    def prepare(self, rack_and_table: Position) -> Callable[[], int]:
        rack, table = rack_and_table
        state = self.rules.new_game()
        state.initial = False
        state.add_rack(*(self.tiles[piece] for piece in rack))
        state.add_table(*(self.tiles[piece] for piece in chain(*table)))

        def pieces_laid() -> int:
            found = self.rules.solve(state, rummikub_solver.SolverMode.TILE_COUNT)
            return len(found.tiles) if found else 0

        return pieces_laid


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = process_time()
    result = work()
    return (process_time() - start) * 1000, result


def time_solver(rack_and_table: Position, rules: RuleSet) -> tuple[float, int]:
    rack, table = rack_and_table
    milliseconds, move = timed(partial(solve, rack, table, rules))
    if move.laid and not check_turn(table, move.table, rules).legal:
        sys.exit(f"An illegal move for {format_pieces(rack)} on {format_table(table)}")
    return milliseconds, len(move.laid)


def race(drawn: Sequence[Position], rules: RuleSet) -> list[tuple[float, float]]:
    """The solver's time and the peer's, for each position."""
    peer = Peer(rules)
    peer.prepare(position(rules, 20, 8, Random(0)))()
    times = []
    for rack, table in drawn:
        (ours, laid), (theirs, most) = time_solver((rack, table), rules), timed(peer.prepare((rack, table)))
        if laid < most and not rules.keep_three:
            sys.exit(f"Fewer pieces than the peer for {format_pieces(rack)} on {format_table(table)}")
        times.append((ours, theirs))
    return times


def print_heading(title: str, first_column: str) -> None:
    print(f"\n{title}\n\n| {first_column} | Positions | Median | Peer | Ratio | Worst | Peer | Ratio |")
    print("| --- " * 8 + "|")


def print_row(name: str, times: Sequence[tuple[float, float]]) -> None:
    summaries = [[measure(column) for column in zip(*times, strict=True)] for measure in (median, max)]
    cells = " | ".join(f"{own:.1f} | {other:.0f} | {other / own:.1f}" for own, other in summaries)
    print(f"| {name} | {len(times)} | {cells} |", flush=True)


def stages(count: int, rng: Random) -> None:
    print_heading(f"classic, beside rummikub-solver ({Peer(CLASSIC).rules.backend}); times in ms", "Stage")
    time_solver(position(CLASSIC, 40, 14, rng), CLASSIC)
    everything = []
    for stage, sizes in STAGES.items():
        drawn = [position(CLASSIC, rng.randint(*sizes), rng.randint(*RACK_SIZES), rng) for _ in range(count)]
        print_row(stage, times := race(drawn, CLASSIC))
        everything += times
    print_row("all", everything)


def hard_rules(count: int, rng: Random) -> None:
    print_heading("Other rules, with large racks. The peer solves the same pieces under plain rules", "Rules")
    for name, rules in HARD_RULES.items():
        sizes = [(rng.randint(25, rules.total_pieces - 20), rng.randint(*LARGE_RACKS)) for _ in range(count)]
        print_row(name, race([position(rules, table, rack, rng) for table, rack in sizes], rules))


def growth(count: int, rng: Random) -> None:
    sizes = range(20, 101, 20)
    print(f"\nGrowth with the pieces on the table and the rack: median (worst) of {count} positions\n")
    print("| Rules | " + " | ".join(map(str, sizes)) + " |\n" + "| --- " * (len(sizes) + 1) + "|")
    for name, rules in {"`classic`": CLASSIC, **HARD_RULES}.items():
        cells = []
        for size in sizes:
            rack = min(14, size // 2)
            times = [time_solver(position(rules, size - rack, rack, rng), rules)[0] for _ in range(count)]
            cells.append(f"{median(times):.1f} ({max(times):.0f})")
        print(f"| {name} | " + " | ".join(cells) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--positions", type=int, default=300, help="to solve beside the peer")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.platform()}")
    stages(-(-args.positions // len(STAGES)), Random(args.seed))
    hard_rules(max(1, args.positions // 10), Random(args.seed))
    growth(max(1, args.positions // 20), Random(args.seed))


if __name__ == "__main__":
    main()

"""How long a round of a club night takes to seat, for 7 to 64 players.

    python benchmarks/seating.py [--rounds 4]

Each night is seated round by round, mixed and by standing, at tables of four and in pairs. The time is the
processor's. Exits 1 if any round takes over a second.
"""

import argparse
import random
import statistics
import sys
import time

from webapp.game.groups.seating import Seating, by_standing, mixed

TARGET_SECONDS = 1


def night_seconds(players: int, usual: int, rounds: int, is_mixed: bool) -> list[float]:
    names, dice, seconds = [f"P{number}" for number in range(players)], random.Random(players), []
    sat: list[Seating] = []
    for left in range(rounds, 0, -1):
        places, began = {name: dice.randint(1, players) for name in names}, time.process_time()
        sat.append(
            mixed(names, sat, usual, left, players) if is_mixed else by_standing(places, sat, usual, 1)
        )
        seconds.append(time.process_time() - began)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=4)
    rounds, worst = parser.parse_args().rounds, 0.0
    for is_mixed in (True, False):
        for usual in (4, 2):
            seconds = [
                each for count in range(7, 65) for each in night_seconds(count, usual, rounds, is_mixed)
            ]
            name = f"{'mixed' if is_mixed else 'by standing'}, tables of {usual}"
            print(f"{name:26} median {statistics.median(seconds):.3f} s, worst {max(seconds):.3f} s")
            worst = max(worst, *seconds)
    sys.exit(worst > TARGET_SECONDS)


if __name__ == "__main__":
    main()

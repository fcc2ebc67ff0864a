"""How a table camera judges whole rendered games, from typefaces and textures that training never saw.

python benchmarks/camera.py --art DIR...            # at least 500 turns
python benchmarks/camera.py --art DIR... --memory   # what the camera holds over a game of 200 turns
"""

import gc
import pickle
import time
import tracemalloc
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, cycle, islice
from pathlib import Path

import click
import numpy as np
from camera_games import Darkroom, FilmedTurn, filmed_game

from scorer import CLASSIC, format_table
from vision.tracking import Call, View, Watch, end_turn, melds_of, see
from vision.tracking.judging import differing
from vision.training.artwork.outside import Art
from vision.training.scenes.turns import Turn


@dataclass(frozen=True)
class Judged:
    name: str
    turn: Turn
    call: Call
    watch: Watch
    seconds: float
    """Of processor time, from the last frame's reading to the call."""


def watched(turns: Iterable[FilmedTurn], darkroom: Darkroom) -> Iterator[Judged]:
    """Nobody helps: no fault is waved off, and only the camera marks a player as opened."""
    watch, opened = Watch(), set()
    for filmed in turns:
        for shot in filmed.shots:
            photo = darkroom.photo(shot)
            reading, began = darkroom.reading(shot, photo), time.process_time()
            watch = see(watch, View.of(reading, photo.pixels, shot.name), CLASSIC, seconds=shot.seconds)
        seat = filmed.turn.seat
        watch, call = end_turn(watch, CLASSIC, player=str(seat), opening=seat not in opened)
        opened |= {seat} if call.opened else set()
        yield Judged(shot.name, filmed.turn, call, watch, time.process_time() - began)


def tally(judged: Judged) -> Counter[str]:
    turn, call = judged.turn, judged.call
    sure, changes = call.outcome != "unsure", turn.after != turn.before
    said = call.ruling and (call.ruling.reason, call.ruling.missing)
    return Counter(
        {
            "turns": 1,
            "judged": sure,
            "changes": changes,
            "changes judged": changes and sure,
            "faults": bool(turn.fault),
            "legal": not turn.fault,
            "named": bool(turn.fault and said == (turn.fault.reason, turn.fault.missing)),
            "legal called illegal": not turn.fault and call.outcome == "fault",
            "faulty called legal": bool(turn.fault) and call.outcome == "legal",
            f"unsure: {call.why}": not sure,
        }
    )


def explain(judged: Judged) -> str:
    turn, call = judged.turn, judged.call
    true, seen = differing(turn.after, melds_of(call.after) if call.after else ())
    said = call.why or (call.ruling and call.ruling.reason)
    misread = f"; {format_table(true)} read as {format_table(seen)}" if true or seen else ""
    truth = turn.fault.reason if turn.fault else "legal"
    return f"{judged.name}: {truth} -> {call.outcome} ({said}){misread}"


def report(total: Counter[str], seconds: list[float]) -> None:
    def share(part: str, whole: str) -> str:
        return f"{total[part]} of {total[whole]}, {total[part] / max(total[whole], 1):.1%}"

    print(f"Legal turns called illegal  {total['legal called illegal']} of {total['legal']}")
    print(f"Faulty turns called legal   {total['faulty called legal']} of {total['faults']}")
    print(f"Turns judged with no help   {share('judged', 'turns')}")
    print(f"  of those but draws        {share('changes judged', 'changes')}")
    print(f"Planted faults named        {share('named', 'faults')}")
    print(
        ", ".join(f"{name} {number}" for name, number in sorted(total.items()) if name.startswith("unsure"))
    )
    print("From reading to call: median {:.2f} s, p95 {:.2f} s".format(*np.percentile(seconds, (50, 95))))


def memory(seed: int, art: Art, darkroom: Darkroom) -> None:
    """No real game lasts 200 turns, so one is played forwards and backwards, over and over."""
    game = [replace(filmed, shots=filmed.shots[-1:]) for filmed in filmed_game(seed, art)]
    tracemalloc.start()
    for number, judged in enumerate(watched(islice(cycle(game + game[::-1]), 200), darkroom), 1):
        if number % 25 == 0:
            gc.collect()
            held, stored = tracemalloc.get_traced_memory()[0], len(pickle.dumps(judged.watch))
            print(f"turn {number:3}: Python holds {held / 1e6:.1f} MB, the state is {stored / 1e3:.0f} kB")


@click.command(help=__doc__)
@click.option("--art", type=click.Path(exists=True, path_type=Path), multiple=True, required=True)
@click.option(
    "--cache", type=click.Path(file_okay=False, exists=True, path_type=Path), help="Keep frames here."
)
@click.option("--reader", default="", help="With --cache: a name under which to keep readings too.")
@click.option("--turns", default=500, help="Whole games are played until there have been this many.")
@click.option("--first-seed", default=0)
@click.option("--memory", "only_memory", is_flag=True)
@click.option("-v", "verbose", is_flag=True, help="List the turns that were not judged right.")
def main(
    art: tuple[Path, ...],
    cache: Path | None,
    reader: str,
    turns: int,
    first_seed: int,
    only_memory: bool,
    verbose: bool,
) -> None:
    artwork, darkroom = Art(art, held_out=True), Darkroom(cache, reader)
    if only_memory:
        return memory(first_seed, artwork, darkroom)
    total, seconds = Counter[str](), []
    for seed in count(first_seed):
        game = Counter[str]()
        for judged in watched(filmed_game(seed, artwork), darkroom):
            game += (own := tally(judged))
            seconds.append(judged.seconds)
            if verbose and (not own["judged"] or own["legal called illegal"] or own["faults"] > own["named"]):
                print("   ", explain(judged))
        print(f"game {seed}: {game['judged']} of {game['turns']} turns judged", flush=True)
        if (total := total + game)["turns"] >= turns:
            return report(total, seconds)


if __name__ == "__main__":
    main()

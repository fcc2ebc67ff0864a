"""How a table camera judges whole rendered games, from typefaces and textures that training never saw.

python benchmarks/camera.py --art DIR...            # at least 500 turns
python benchmarks/camera.py --art DIR... --memory   # what the camera holds over a game of 200 turns
"""

import gc
import pickle
import tracemalloc
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, cycle, islice
from pathlib import Path

import click
from camera_games import Darkroom, FilmedTurn, filmed_game

from scorer import CLASSIC, format_table
from vision.following.judging import differing
from vision.tracking import View
from vision.training.artwork.outside import Art
from vision.training.scenes.turns import Turn
from webapp.game.camera.sightings import Sighting
from webapp.game.camera.situation import Ending, Situation
from webapp.game.camera.turn_tracking import CameraFrame, CameraState, track

SeenTurn = tuple[Turn, list[tuple[float, View]]]
"""With each frame's seconds into it."""


@dataclass(frozen=True)
class Judged:
    turn: Turn
    sighting: Sighting
    at_the_tap: Sighting
    """Before any second look."""
    state: CameraState


def seen(turns: Iterable[FilmedTurn], darkroom: Darkroom) -> Iterator[SeenTurn]:
    for filmed in turns:
        yield filmed.turn, [(shot.seconds, darkroom.view(shot)) for shot in filmed.shots]


def watched(turns: Iterable[SeenTurn]) -> Iterator[Judged]:
    """As the web app follows a game. No fault is waved off, and only the camera marks a player as opened."""
    state, last, opened = {}, None, set()
    situation = Situation(CLASSIC, True, 0, endings=(), seconds=0, kept=None, waved_off=False)
    for number, (turn, frames) in enumerate(turns):
        for seconds, view in frames:
            now = replace(situation, begun=bool(number or seconds), seconds=seconds)
            result = track(state, now, CameraFrame(view, True, number, 0))
            state = result.state
            if last and result.sighting:
                last = replace(last, sighting=result.sighting)
        if last:
            opened |= {last.sighting.opened_by, last.at_the_tap.opened_by}
            yield last
        ending = Ending(number, number + 1, turn.seat, turn.seat not in opened, put_back=False)
        situation = replace(situation, turn=number + 1, endings=(ending, *situation.endings[:3]))
        result = track(state, replace(situation, seconds=0), CameraFrame(view, True, number + 1, 0))
        state = result.state
        last = Judged(turn, result.sighting, result.sighting, state)
    yield last


def is_named(turn: Turn, sighting: Sighting) -> bool:
    """The right reason and, if pieces are missing, the right ones."""
    if not (turn.fault and sighting.fault) or sighting.fault[0].key != turn.fault.why.key:
        return False
    return turn.fault.reason != "piece_missing" or sighting.fault[0] == turn.fault.why


def tally(judged: Judged) -> Counter[str]:
    turn, outcome, unjudged = judged.turn, judged.sighting.outcome, ("unsure", "unseen")
    sure, changes = outcome not in unjudged, turn.after != turn.before
    return Counter(
        {
            "turns": 1,
            "judged": sure,
            "at a second look": sure and judged.at_the_tap.outcome in unjudged,
            "changes": changes,
            "changes judged": changes and sure,
            "faults": bool(turn.fault),
            "legal": not turn.fault,
            "named": is_named(turn, judged.sighting),
            "legal called illegal": not turn.fault and outcome == "fault",
            "faulty called legal": bool(turn.fault) and outcome in ("legal", "unchanged"),
            "unseen": outcome == "unseen",
        }
    )


def explain(judged: Judged) -> str:
    turn, sighting = judged.turn, judged.sighting
    rows = tuple(tuple(each.piece for each in row) for row in sighting.table.rows)
    true, read = differing(turn.after, rows)
    misread = f"; {format_table(true)} read as {format_table(read)}" if true or read else ""
    truth, said = turn.fault.reason if turn.fault else "legal", " ".join(map(str, sighting.fault))
    return f"{sighting.table.frame}: {truth} -> {sighting.outcome} {said}{misread}"


def report(total: Counter[str]) -> None:
    def share(part: str, whole: str) -> str:
        return f"{total[part]} of {total[whole]}, {total[part] / max(total[whole], 1):.1%}"

    print(f"Legal turns called illegal  {total['legal called illegal']} of {total['legal']}")
    print(f"Faulty turns called legal   {total['faulty called legal']} of {total['faults']}")
    print(f"Turns judged with no help   {share('judged', 'turns')}")
    print(f"  of those but draws        {share('changes judged', 'changes')}")
    print(f"Planted faults named        {share('named', 'faults')}")
    print(f"Judged at a second look     {total['at a second look']}")
    print(f"Not judged, for a hand      {total['unseen']}")


def memory(seed: int, art: Art, darkroom: Darkroom) -> None:
    """No real game lasts 200 turns, so one is played forwards and backwards, over and over."""
    game = [replace(filmed, shots=filmed.shots[-1:]) for filmed in filmed_game(seed, art)]
    tracemalloc.start()
    for number, judged in enumerate(watched(seen(islice(cycle(game + game[::-1]), 200), darkroom)), 1):
        if number % 25 == 0:
            gc.collect()
            held, stored = tracemalloc.get_traced_memory()[0], len(pickle.dumps(judged.state))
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
    total = Counter[str]()
    for seed in count(first_seed):
        game = Counter[str]()
        for judged in watched(seen(filmed_game(seed, artwork), darkroom)):
            game += (own := tally(judged))
            if verbose and (not own["judged"] or own["legal called illegal"] or own["faults"] > own["named"]):
                print("   ", explain(judged))
        print(f"game {seed}: {game['judged']} of {game['turns']} turns judged", flush=True)
        if (total := total + game)["turns"] >= turns:
            return report(total)


if __name__ == "__main__":
    main()

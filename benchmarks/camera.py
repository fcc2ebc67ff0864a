"""How a table camera judges whole rendered games, from typefaces and textures that training never saw.

python benchmarks/camera.py --art DIR...            # at least 500 turns
python benchmarks/camera.py --photos DIR... --turns 100   # games made from real photos with outlined tiles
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
import cv2
import numpy as np
import photo_games
from camera_games import Darkroom, FilmedTurn, Shot, filmed_game

from scorer import CLASSIC, RuleSet, format_table
from vision.following.judging import differing
from vision.tracking import View
from vision.training.artwork.outside import Art
from vision.training.scenes.turns import Turn
from webapp.game.camera.sightings import Sighting
from webapp.game.camera.situation import Ending, Situation
from webapp.game.camera.turn_tracking import CameraFrame, CameraState, FrameResult, track

_ERRORS = ("legal called illegal", "faulty called legal", "rack shown", "wrong opener")
SeenTurn = tuple[FilmedTurn, list[View]]


@dataclass(frozen=True)
class Judged:
    turn: Turn
    sighting: Sighting
    at_the_tap: Sighting
    """Before any second look."""
    state: CameraState
    shows_a_rack: bool
    opens_wrongly: bool = False


def seen(turns: Iterable[FilmedTurn], darkroom: Darkroom) -> Iterator[SeenTurn]:
    for filmed in turns:
        yield filmed, [darkroom.view(shot) for shot in filmed.shots]


def shows_a_rack(result: FrameResult, shot: Shot) -> bool:
    middles = [np.mean(each.outline, 0).tolist() for row in result.table.rows for each in row]
    racked = (outline.astype(np.float32) for outline in shot.frame.racked)
    return any(cv2.pointPolygonTest(outline, at, False) > 0 for outline in racked for at in middles)


def watched(turns: Iterable[SeenTurn], rules: RuleSet = CLASSIC) -> Iterator[Judged]:
    """As the web app follows a game. No fault is waved off, and only the camera marks a player as opened."""
    state, last, marked, opened = {}, None, set(), {None}
    situation = Situation(rules, True, 0, endings=(), seconds=0, kept=None, waved_off=False)

    def closed(judged: Judged) -> Judged:
        marked.update(new := {judged.sighting.opened_by, judged.at_the_tap.opened_by})
        return replace(judged, opens_wrongly=bool(new - opened))

    for number, (filmed, views) in enumerate(turns):
        turn, leaks = filmed.turn, False
        for shot, view in zip(filmed.shots, views, strict=True):
            now = replace(situation, begun=bool(number or shot.seconds), seconds=shot.seconds)
            result = track(state, now, CameraFrame(view, True, number, 0))
            state, leaks = result.state, leaks or shows_a_rack(result, shot)
            if last and result.sighting:
                last = replace(last, sighting=result.sighting)
        if last:
            yield closed(last)
        if filmed.mended or (turn.after != turn.before and not turn.fault):
            opened.add(turn.seat)
        ending = Ending(number, number + 1, turn.seat, turn.seat not in marked, put_back=False)
        situation = replace(situation, turn=number + 1, endings=(ending, *situation.endings[:3]))
        result = track(state, replace(situation, seconds=0), CameraFrame(view, True, number + 1, 0))
        state = result.state
        last = Judged(turn, result.sighting, result.sighting, state, leaks or shows_a_rack(result, shot))
    yield closed(last)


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
            "rack shown": judged.shows_a_rack,
            "wrong opener": judged.opens_wrongly,
        }
    )


def explain(judged: Judged) -> str:
    turn, sighting = judged.turn, judged.sighting
    rows = tuple(tuple(each.piece for each in row) for row in sighting.table.rows)
    true, read = differing(turn.after, rows)
    misread = f"; {format_table(true)} read as {format_table(read)}" if true or read else ""
    truth, said = turn.fault.reason if turn.fault else "legal", " ".join(map(str, sighting.fault))
    errors = " (rack shown)" * judged.shows_a_rack + " (wrong opener)" * judged.opens_wrongly
    return f"{sighting.table.frame}: {truth} -> {sighting.outcome} {said}{misread}{errors}"


def report(total: Counter[str]) -> None:
    def share(part: str, whole: str) -> str:
        return f"{total[part]} of {total[whole]}, {total[part] / max(total[whole], 1):.1%}"

    print(f"Legal turns called illegal  {total['legal called illegal']} of {total['legal']}")
    print(f"Faulty turns called legal   {total['faulty called legal']} of {total['faults']}")
    print(f"Turns with a rack shown     {total['rack shown']}")
    print(f"Wrong player marked opened  {total['wrong opener']}")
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
@click.option("--art", type=click.Path(exists=True, path_type=Path), multiple=True)
@click.option("--photos", type=click.Path(exists=True, path_type=Path), multiple=True)
@click.option(
    "--cache", type=click.Path(file_okay=False, exists=True, path_type=Path), help="Keep frames here."
)
@click.option("--reader", default="", help="With --cache: a name under which to keep readings too.")
@click.option("--turns", default=500, help="Whole games are played until there have been this many.")
@click.option("--first-seed", default=0)
@click.option("--judged", "least", type=float, help="Fail below this share of turns judged, or on any error.")
@click.option("--memory", "only_memory", is_flag=True)
@click.option("-v", "verbose", is_flag=True, help="List the turns that were not judged right.")
def main(
    art: tuple[Path, ...],
    photos: tuple[Path, ...],
    cache: Path | None,
    reader: str,
    turns: int,
    first_seed: int,
    least: float | None,
    only_memory: bool,
    verbose: bool,
) -> None:
    artwork, darkroom = Art(art, held_out=True), Darkroom(cache, reader)
    if only_memory:
        return memory(first_seed, artwork, darkroom)
    total, real = Counter[str](), photo_games.photos_in(list(photos))
    for seed in count(first_seed):
        filmed = photo_games.photo_game(seed, real[seed % len(real)]) if real else filmed_game(seed, artwork)
        game = Counter[str]()
        for judged in watched(seen(filmed, darkroom), photo_games.RULES if real else CLASSIC):
            game += (own := tally(judged))
            if verbose and (not own["judged"] or own["faults"] > own["named"] or any(map(own.get, _ERRORS))):
                print("   ", explain(judged))
        print(f"game {seed}: {game['judged']} of {game['turns']} turns judged", flush=True)
        if (total := total + game)["turns"] >= turns:
            break
    report(total)
    if least is not None and (total["judged"] < least * total["turns"] or any(map(total.get, _ERRORS))):
        raise SystemExit(1)


if __name__ == "__main__":
    main()

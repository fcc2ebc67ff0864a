"""What table cameras cost a server, on loopback: the time to a verdict, other matches' taps, and memory.

    python benchmarks/table_camera.py [--cameras 4] [--games 46] [--seconds 60] [--turns 200]

Cameras send rendered frames of 1920 pixels, as their script would. In every second turn the table has been
read before End turn is tapped; in the others a hand leaves it only at the tap, so that the device's wait
for rest and the reading both come after. The time runs until a tablet holds the page with the verdict.
Meanwhile other games tap their clocks, as in load.py. Last, one camera follows a long game on a new server.
Exits 1 if a target is missed.
"""

import argparse
import io
import itertools
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
from load import TARGET_MS, Game
from PIL import Image
from serving import Device, Server

from scorer import CLASSIC
from vision.training.artwork.outside import Art
from vision.training.scenes.filming import Film
from vision.training.scenes.turns import play

VERDICT_MS = 2000
REST_SECONDS = 0.65
"""The gate's wait, and one of its ticks."""
FLAT_MB = 20


def rendered_frames(count: int) -> list[bytes]:
    """The last tables of a game, which are the fullest."""
    turns = play(np.random.default_rng(0), CLASSIC, 4, 0)
    film, frames = Film(0, Art(), CLASSIC), []
    for table in list(dict.fromkeys(turn.after for turn in turns))[-count:]:
        film.set_out(table)
        film.drift()
        Image.fromarray(film.frame().pixels()).save(jpeg := io.BytesIO(), "JPEG", quality=90)
        frames.append(jpeg.getvalue())
    return frames


class FilmedGame:
    """The frames run to and fro, so that a game can have any length. Going back, every turn is a fault."""

    def __init__(self, invitation: str, frames: list[bytes]) -> None:
        self.camera, self.tablet = Device(invitation), Device(invitation)
        self.frames = enumerate(itertools.cycle(frames + frames[-2:0:-1]))
        self.outcomes = Counter[str]()
        self.camera.post("camera/start")
        self.tap("start")
        self.report(new=True)

    def tap(self, action: str) -> None:
        self.tablet.post("clock", do=action, turn=self.tablet.get().turn)

    def report(self, new: bool, rest: float = 0) -> None:
        page = self.camera.get()
        turn, rested_at = page.find(r'data-turn="(\d+)"'), round(1000 * float(page.headers["X-Now"]))
        time.sleep(rest)
        if new:
            self.name, self.jpeg = next(self.frames)
        form = {"frame": self.name, "turn": turn, "rested_at": rested_at, "clear": "yes"}
        path = "camera/frames"
        reply = self.camera.upload(self.jpeg, path=path, form=form) if new else self.camera.post(path, **form)
        if reply.status != 303:
            raise RuntimeError(f"a frame was refused with status {reply.status}: {reply.text}")
        self.camera.get(reply.headers["Location"])

    def turn_ms(self, read_before: bool) -> float:
        if read_before:
            self.report(new=True)
        tapped = time.perf_counter()
        self.tap("end")
        self.report(new=not read_before, rest=0 if read_before else REST_SECONDS)
        page = self.tablet.get()
        taken = 1000 * (time.perf_counter() - tapped)
        self.outcomes[outcome := page.find(r'data-outcome="(\w+)"')] += 1
        if outcome == "fault":
            self.tablet.post("camera/wave-off", ended=page.find(r'name="ended" value="(\d+)"'))
        return taken

    def play(self, seconds: float, pace: float, seed: int) -> list[tuple[bool, float]]:
        dice, end, times = random.Random(seed), time.monotonic() + seconds, []
        for read_before in itertools.cycle((True, False)):
            time.sleep(dice.uniform(0.5, 1.5) * pace)
            if time.monotonic() > end:
                break
            times.append((read_before, self.turn_ms(read_before)))
        return times


def p95(name: str, times: list[float]) -> float:
    times = sorted(times)
    high = times[int(0.95 * len(times))]
    print(f"{name:44} {len(times):5} {statistics.median(times):6.0f} ms {high:6.0f} ms {times[-1]:6.0f} ms")
    return high


def under_load(server: Server, frames: list[bytes], options: argparse.Namespace) -> Iterator[bool]:
    host = Device(server.url)
    filmed = [FilmedGame(host.set_up_match(), frames) for _ in range(options.cameras)]
    games = [Game(host.set_up_match(), 4) for _ in range(options.games)]
    with ThreadPoolExecutor(len(filmed) + len(games)) as pool:
        jobs = [
            pool.submit(game.play, options.seconds, options.pace, seed)
            for seed, game in enumerate([*filmed, *games])
        ]
    verdicts = [each for job in jobs[: len(filmed)] for each in job.result()]
    taps = zip(games, jobs[len(filmed) :], strict=True)
    print(f"{options.cameras} cameras and {options.games} other games, on {psutil.cpu_count()} cores")
    print(f"{'':44} count    median       p95     worst")
    for read_before, name in ((True, "the table read before"), (False, "a hand leaves at the tap")):
        yield p95(f"tap to verdict, {name}", [ms for was, ms in verdicts if was == read_before]) <= VERDICT_MS
    delays = [ms for game, job in taps for ms in game.delays_ms(job.result())]
    yield p95("other matches' taps", delays) <= TARGET_MS
    print("verdicts:", dict(sum((game.outcomes for game in filmed), Counter())))


def long_game(server: Server, frames: list[bytes], turns: int) -> bool:
    """The first quarter is left out, since caches fill in it."""
    game, process = FilmedGame(Device(server.url).set_up_match(), frames), psutil.Process(server.process.pid)
    megabytes = []
    for _ in range(turns):
        game.turn_ms(read_before=True)
        megabytes.append(sum(each.memory_info().rss for each in (process, *process.children())) / 1e6)
    quarters = [float(np.median(part)) for part in np.array_split(megabytes, 4)]
    print(f"memory in each quarter of {turns} turns:", ", ".join(f"{each:.0f}" for each in quarters), "MB")
    print("verdicts:", dict(game.outcomes))
    return quarters[3] - quarters[1] <= FLAT_MB


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cameras", type=int, default=4)
    parser.add_argument("--games", type=int, default=46, help="without a camera")
    parser.add_argument("--seconds", type=float, default=60, help="under load; 0 leaves that out")
    parser.add_argument("--pace", type=float, default=5, help="seconds between the taps of one game")
    parser.add_argument("--turns", type=int, default=200, help="of the long game; 0 leaves it out")
    parser.add_argument("--frames", type=int, default=12, help="to render")
    options = parser.parse_args()
    frames, met = rendered_frames(options.frames), []
    if options.seconds:
        with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
            met += under_load(server, frames, options)
    if options.turns:
        with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
            met.append(long_game(server, frames, options.turns))
    targets = f"p95 within {VERDICT_MS} and {TARGET_MS} ms, memory within {FLAT_MB} MB"
    print(f"targets: {targets}: {'met' if all(met) else 'MISSED'}")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()

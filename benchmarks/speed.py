"""Photo to ruling, beside stock Ultralytics YOLO11n (PyTorch, 1280 px, untrained), decoding included.

python benchmarks/speed.py            # the peer needs the `train` extra
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from scorer import PRESETS
from vision.boxes import BOXES
from vision.training.artwork.outside import Art
from vision.training.scenes.compose import photograph
from vision.training.scenes.games import Viewpoint, game_photo
from vision.training.scenes.lighting import Lighting
from vision.training.scenes.tables import valid_table

_WARM_RUNS, _COLD_RUNS, _ROUNDS = 7, 3, 3
_TWELVE_MEGAPIXELS = (4000, 3000)

_TIMED = """
import json, sys, time
{set_up}
times = []
for _ in range(int(sys.argv[2])):
    start = time.perf_counter()
    found = {work}
    times.append(time.perf_counter() - start)
print(json.dumps([times, found]))
"""
_OURS = _TIMED.format(
    set_up="""
from scorer import PRESETS
from vision import reader, referee
from vision.belief import prior, ways
rules = PRESETS[sys.argv[3]]

def rule():
    prior.prior_for.cache_clear()  # The same photo again would find its rows remembered.
    ways.ways_of_a_row.cache_clear()
    return referee.check(reader.read_photo(sys.argv[1], rules), rules).value
""",
    work="sum(len(meld.pieces) for meld in rule().melds)",
)
_PEER = _TIMED.format(
    set_up="from ultralytics import YOLO\nmodel = YOLO('yolo11n.yaml')",
    work="len(model.predict(sys.argv[1], imgsz=1280, device='cpu', verbose=False))",
)
_BARE = "import cv2, sys; cv2.imread(sys.argv[1])"
# Peak memory is inherited across exec, so a small launcher stands between this process and the measured one.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run(*command: object) -> tuple[float, float, str]:
    """Seconds, peak megabytes and the last line printed."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"} | {
        "YOLO_OFFLINE": "1"
    }
    launch = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    *printed, usage = subprocess.check_output(launch, text=True, env=environment).splitlines()
    seconds, peak = map(float, usage.split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1024), "".join(printed[-1:])


def warm(script: str, photo: Path, preset: str = "classic") -> tuple[float, float, int]:
    _, peak, printed = run(sys.executable, "-c", script, photo, _WARM_RUNS + 2, preset)
    times, found = json.loads(printed)
    return statistics.median(times[2:]) * 1000, peak, found


def cold(*command: object) -> float:
    return statistics.median([run(*command)[0] for _ in range(_COLD_RUNS + 1)][1:])


def render(folder: Path, preset: str, pieces: int, size: tuple[int, int] = _TWELVE_MEGAPIXELS) -> Path:
    rules, path = PRESETS[preset], folder / f"{preset}-{pieces}-{size[0]}.jpg"
    table = valid_table(np.random.default_rng(pieces), rules, pieces)
    scene = photograph(12, Art(), BOXES[rules.box], "".join(rules.suits), table, (), _TWELVE_MEGAPIXELS, 0.3)
    Image.fromarray(scene.pixels).resize(size).save(path, quality=92)
    return path


def render_from_a_chair(folder: Path) -> Path:
    rules, path = PRESETS["classic"], folder / "chair.jpg"
    table = valid_table(np.random.default_rng(60), rules, 60)
    view = Viewpoint(elevation=32, defocus=0.02)
    scene = game_photo(
        12, Art(), rules, table, size=_TWELVE_MEGAPIXELS, viewpoint=view, lighting=Lighting(noise=2)
    )
    Image.fromarray(scene.pixels).save(path, quality=92)
    return path


def main() -> None:
    meldcam = Path(sys.executable).with_name("meldcam")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        photo = render(folder, "classic", 60)
        print(f"12 megapixels, {photo.stat().st_size / 1e6:.1f} MB, {os.cpu_count()} cores")
        beside_the_peer = [
            ("tiles from above", photo, "classic"),
            ("tiles from a chair", render_from_a_chair(folder), "classic"),
        ]
        beside_the_peer += [
            (f"cards of {preset}", render(folder, preset, 60), preset) for preset in ("cards", "spanish")
        ]
        for view, path, preset in beside_the_peer:
            # In turns, so that a slow spell of the machine does not fall on one of the two alone.
            rounds = np.array([(warm(_OURS, path, preset), warm(_PEER, path)) for _ in range(_ROUNDS)])
            (ours, our_peak, found), (peer, peer_peak, _) = np.median(rounds, axis=0)
            print(f"{found:.0f} {view}")
            print(f"warm    {ours:.0f} ms, peer {peer:.0f} ms: {ours / peer:.2f} of its time")
            print("        by round:", *(rounds[:, 0, 0] / rounds[:, 1, 0]).round(2))
            print(f"memory  {our_peak:.0f} MB, peer {peer_peak:.0f} MB")
        ours, peer = cold(meldcam, "read", photo, "--json"), cold(sys.executable, "-c", _PEER, photo, 1)
        bare = cold(sys.executable, "-c", _BARE, photo)
        print(f"cold    {ours:.2f} s, peer {peer:.2f} s: {ours / peer:.2f} of its time")
        print(f"        cv2.imread alone {bare:.2f} s: {ours / bare:.1f} times that")

        cases = [("xp", pieces, _TWELVE_MEGAPIXELS) for pieces in (10, 30, 100)]
        cases += [("classic", 60, size) for size in ((2580, 1935), (5656, 4242), (8160, 6120))]
        for preset, pieces, size in cases:
            took, peak, found = warm(_OURS, render(folder, preset, pieces, size), preset)
            megapixels = size[0] * size[1] / 1e6
            print(f"{preset:8}{found:4} pieces, {megapixels:2.0f} megapixels: {took:4.0f} ms, {peak:.0f} MB")
        for count in (1, 10, 100):
            started = time.perf_counter()
            _, peak, _ = run(meldcam, "read", *[photo] * count, "--json")
            print(f"{count:3} photos in one call: {time.perf_counter() - started:.1f} s, {peak:.0f} MB")


if __name__ == "__main__":
    main()

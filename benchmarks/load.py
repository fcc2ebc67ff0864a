"""How long a tap takes to reach a game's other devices, with many games on one server, on loopback.

    python benchmarks/load.py [--games 50] [--devices 4] [--seconds 20] [--turns 2000]

Every device waits for the clock page as a browser does. In each game one of them ends the turn about every
`--pace` seconds. The time runs from sending the tap until another device holds the whole new page. The second
phase adds two phones that upload photos without a pause. Last, taps in a game of `--turns` turns alternate
with taps in a new game. Exits 1 if a p95 is over the target, or if the long game's taps are slower.
"""

import argparse
import http.client
import io
import itertools
import random
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
from PIL import Image
from serving import Device, Server

TARGET_MS = 300
UPLOADERS = 2
MOST_SLOWDOWN = 1.15
PAIRS = 200
SAMPLE = Path(__file__).parent.parent / "sample_images" / "valid-table.jpg"


class Game:
    def __init__(self, invitation: str, devices: int) -> None:
        self.invitation, self.tapper = invitation, Device(invitation)
        self.tapper.post("clock", do="start", turn=self.tapper.get().turn)
        self.turn = self.tapper.get().turn
        self.arrivals: list[dict[str, float]] = [{} for _ in range(devices)]
        for arrivals in self.arrivals:
            threading.Thread(target=self.watch, args=(arrivals,), daemon=True).start()

    def watch(self, arrivals: dict[str, float]) -> None:
        device, version = Device(self.invitation), ""
        with suppress(OSError, http.client.HTTPException):  # The server's end is the watcher's.
            while True:
                reply = device.get(X_Seen=version, X_Wait="yes")
                version = reply.headers["X-Version"]
                if reply.status == 200:
                    arrivals.setdefault(reply.turn, time.perf_counter())

    def play(self, seconds: float, pace: float, seed: int) -> list[tuple[str, float]]:
        """Each new turn, and when the tap that led to it was sent."""
        dice, end, taps = random.Random(seed), time.monotonic() + seconds, []
        self.tapper.close()
        time.sleep(dice.uniform(0, pace))
        while time.monotonic() < end:
            sent = time.perf_counter()
            acknowledged = self.tapper.post("clock", do="end", turn=self.turn)
            self.turn = self.tapper.get(acknowledged.headers["Location"]).turn
            taps.append((self.turn, sent))
            time.sleep(dice.uniform(0.5, 1.5) * pace)
        return taps

    def delays_ms(self, taps: list[tuple[str, float]]) -> list[float]:
        """The first device is the tapper's own. A turn that a device never saw counts as endless."""
        return [
            1000 * (seen.get(turn, float("inf")) - sent) for turn, sent in taps for seen in self.arrivals[1:]
        ]


def phone_photo() -> bytes:
    """At the size to which a phone shrinks it."""
    image, jpeg = Image.open(SAMPLE), io.BytesIO()
    image.resize((2400, 2400 * image.height // image.width)).save(jpeg, "JPEG", quality=92)
    return jpeg.getvalue()


def upload(games: list[Game], jpeg: bytes, seconds: float) -> int:
    """Goes round the games, so that each stays within its limit of photos."""
    end, count = time.monotonic() + seconds, 0
    for game in itertools.cycle(games):
        if time.monotonic() > end:
            break
        phone = Device(game.invitation)
        reply = phone.upload(jpeg)
        if reply.status != 303:
            raise RuntimeError(f"a photo was refused with status {reply.status}: {reply.text}")
        phone.get(reply.headers["Location"])
        phone.close()
        count += 1
    return count


def phase(name: str, games: list[Game], uploaders: int, options: argparse.Namespace, server: Server) -> float:
    jpeg, process, memory = phone_photo(), psutil.Process(server.process.pid), 0
    processes = [process, *process.children()]
    with ThreadPoolExecutor(len(games) + uploaders) as pool:
        plays = [
            pool.submit(game.play, options.seconds, options.pace, seed) for seed, game in enumerate(games)
        ]
        uploads = [pool.submit(upload, games[n::uploaders], jpeg, options.seconds) for n in range(uploaders)]
        while not all(job.done() for job in (*plays, *uploads)):
            memory = max(memory, sum(each.memory_info().rss for each in processes))
            time.sleep(0.1)
    delays = sorted(
        ms for game, play in zip(games, plays, strict=True) for ms in game.delays_ms(play.result())
    )
    p95, photos = delays[int(0.95 * len(delays))], sum(job.result() for job in uploads)
    taps = sum(len(play.result()) for play in plays)
    print(
        f"{name:12} {taps:5} {photos:7} {statistics.median(delays):7.0f} ms {p95:6.0f} ms"
        f" {delays[-1]:6.0f} ms {memory / 1e6:9.0f} MB"
    )
    return p95


def tap_ms(device: Device) -> float:
    """Ends the turn, and fetches the page that follows."""
    turn = device.get().turn
    began = time.perf_counter()
    device.get(device.post("clock", do="end", turn=turn).headers["Location"])
    return 1000 * (time.perf_counter() - began)


def slowdown_after(turns: int, url: str) -> float:
    new, long = (Device(Device(url).set_up_match()) for _ in range(2))
    for _ in range(turns):
        long.post("clock", do="end", turn=long.get().turn)
    new.close()
    pairs = [(tap_ms(new), tap_ms(long)) for _ in range(PAIRS)]
    early, late = map(statistics.median, zip(*pairs, strict=True))
    print(f"a tap and its page: {early:.1f} ms in a new game, {late:.1f} ms after {turns} turns")
    return late / early


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--devices", type=int, default=4, help="in each game")
    parser.add_argument("--seconds", type=float, default=20, help="of each phase")
    parser.add_argument("--pace", type=float, default=5, help="seconds between the taps of one game")
    parser.add_argument("--turns", type=int, default=2000, help="of the long game")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
        host = Device(server.url)
        invitations = [host.set_up_match() for _ in range(options.games)]
        Device(invitations[0]).upload(phone_photo())  # Returns once the models are warm.
        games = [Game(invitation, options.devices) for invitation in invitations]
        time.sleep(2)
        print(f"{options.games} games, {options.games * options.devices} devices, {psutil.cpu_count()} cores")
        print("              taps  photos     median       p95     worst  peak memory")
        worst = max(
            phase("taps alone", games, 0, options, server),
            phase("with photos", games, UPLOADERS, options, server),
        )
        slowdown = slowdown_after(options.turns, server.url)
    print(f"target: p95 within {TARGET_MS} ms: {'met' if worst <= TARGET_MS else 'MISSED'}")
    sys.exit(worst > TARGET_MS or slowdown > MOST_SLOWDOWN)


if __name__ == "__main__":
    main()

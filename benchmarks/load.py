"""How long a tap takes to reach a game's other devices, with many games on one server, on loopback.

    python benchmarks/load.py [--games 50] [--devices 4] [--seconds 20] [--turns 2000] [--tables 16]

Every device waits for the clock page as a browser does. In each game one of them ends the turn about every
`--pace` seconds. The time runs from sending the tap until another device holds the whole new page. The second
phase adds two phones that upload photos without a pause. Last, taps in a game of `--turns` turns alternate
with taps in a new game.

A second server holds a club night of `--tables` tables, with a phone for each player, and a screen on the
board for each table. After the same two phases the host types in each table's results, and the time runs
until the screens hold them. Exits 1 if a p95 is over the target, or if the long game's taps are slower.
"""

import argparse
import http.client
import io
import itertools
import random
import re
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
from PIL import Image
from serving import Device, Reply, Server

TARGET_MS = 300
UPLOADERS = 2
MOST_SLOWDOWN = 1.15
PAIRS = 200
SAMPLE = Path(__file__).parent.parent / "sample_images" / "valid-table.jpg"


def watch(device: Device, news_in: Callable[[Reply], Iterable[str]]) -> dict[str, float]:
    """Keeps its page up to date as a browser does. Gives when each piece of news first arrived."""
    arrivals: dict[str, float] = {}

    def follow(version: str = "") -> None:
        with suppress(OSError, http.client.HTTPException):  # The server's end is the watcher's.
            while True:
                reply = device.get(X_Seen=version, X_Wait="yes")
                version, arrived = reply.headers["X-Version"], time.perf_counter()
                for news in news_in(reply) if reply.status == 200 else ():
                    arrivals.setdefault(news, arrived)

    threading.Thread(target=follow, daemon=True).start()
    return arrivals


class Game:
    def __init__(self, device: Callable[[int], Device], devices: int) -> None:
        """`device` makes one for that seat."""
        self.device, self.tapper = device, device(0)
        self.tapper.post("clock", do="start", turn=self.tapper.get().turn)
        self.turn = self.tapper.get().turn
        self.arrivals = [watch(device(n), lambda reply: [reply.turn]) for n in range(devices)]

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
        phone = game.device(0)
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
    delays = [ms for game, play in zip(games, plays, strict=True) for ms in game.delays_ms(play.result())]
    taps, photos = sum(len(play.result()) for play in plays), sum(job.result() for job in uploads)
    return report(name, taps, photos, delays, memory)


def report(name: str, taps: int, photos: int, delays: list[float], memory: int) -> float:
    """Returns the p95."""
    p95 = sorted(delays)[int(0.95 * len(delays))]
    print(
        f"{name:12} {taps:5} {photos:7} {statistics.median(delays):7.0f} ms {p95:6.0f} ms"
        f" {max(delays):6.0f} ms" + (f" {memory / 1e6:9.0f} MB" if memory else "")
    )
    return p95


def both_phases(title: str, games: list[Game], options: argparse.Namespace, server: Server) -> float:
    games[0].device(0).upload(phone_photo())  # Returns once the models are warm.
    time.sleep(2)
    print(f"{title}, {psutil.cpu_count()} cores")
    print("              taps  photos     median       p95     worst  peak memory")
    return max(
        phase("taps alone", games, 0, options, server),
        phase("with photos", games, UPLOADERS, options, server),
    )


def separate_games(options: argparse.Namespace, server: Server) -> float:
    host = Device(server.url)
    invitations = [host.set_up_match() for _ in range(options.games)]
    games = [Game(lambda seat, url=url: Device(url), options.devices) for url in invitations]
    return both_phases(
        f"{options.games} games, {options.games * options.devices} devices", games, options, server
    )


def club_night(options: argparse.Namespace, server: Server) -> float:
    host, names = Device(server.url), [f"P{number}" for number in range(4 * options.tables)]
    host.post("/groups/new", name="Club", player=names)
    host.post("/groups/1/start", came=names, play="night", rounds=3, games=1)
    host.post("/n/1/start")
    board = host.get("/n/1/")
    invitation = board.find(r'class="address" href="([^"]+)"')
    seated = re.findall(r'<li><span class="name">(\w+)', board.text)

    def phone(table: int, seat: int) -> Device:
        device = Device(invitation)
        device.take_seat(seated[4 * table + seat])
        device.home = device.get("/n/1/").headers["Location"]
        return device

    games = [Game(partial(phone, table), 4) for table in range(options.tables)]
    finished = partial(re.findall, r'id="table-1-(\d+)" class="card table-card"')
    urls = (server.url.replace("/?", "/n/1/?"), *[invitation.replace("join", "")] * (options.tables - 1))
    screens = [watch(Device(url), lambda reply: finished(reply.text)) for url in urls]
    worst = both_phases(
        f"a night of {options.tables} tables, {5 * options.tables} devices", games, options, server
    )
    host.close()
    typed = {}
    for number, game in enumerate(games, 1):
        typed[str(number)] = time.perf_counter()
        host.post(f"{game.tapper.home}paper", **{f"figure-1-{seat}": seat * number for seat in range(4)})
        time.sleep(1)
    delays = [
        1000 * (seen.get(table, float("inf")) - sent) for table, sent in typed.items() for seen in screens
    ]
    return max(worst, report("results", len(typed), 0, delays, 0))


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
    parser.add_argument("--tables", type=int, default=16, help="of the club night")
    options = parser.parse_args()
    worst = slowdown = 0.0
    if options.games:
        with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
            worst, slowdown = separate_games(options, server), slowdown_after(options.turns, server.url)
    if options.tables:
        with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
            worst = max(worst, club_night(options, server))
    print(f"target: p95 within {TARGET_MS} ms: {'met' if worst <= TARGET_MS else 'MISSED'}")
    sys.exit(worst > TARGET_MS or slowdown > MOST_SLOWDOWN)


if __name__ == "__main__":
    main()

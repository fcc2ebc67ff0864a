"""Whether heavy or careless use of the server keeps other devices waiting, on loopback.

    python benchmarks/stalls.py

Each line times the same thing on a quiet server and under the load named.
"""

import random
import shutil
import socket
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from playwright.sync_api import sync_playwright
from serving import Device, Server

from scorer import PRESETS

ABANDONED_HINTS = 4
RACK_PIECES = 80
IDLE_CONNECTIONS = 510
TABS = 8
ROUNDS = 30


def times_ms(action: Callable[[], object]) -> list[float]:
    taken = []
    for _ in range(ROUNDS):
        began = time.perf_counter()
        action()
        taken.append(1000 * (time.perf_counter() - began))
        time.sleep(0.05)
    return taken


def report(name: str, quiet: list[float], loaded: list[float]) -> None:
    cells = (f"{statistics.median(times):6.0f} ms {max(times):5.0f} ms" for times in (quiet, loaded))
    print(f"{name:48}", *cells, sep="  ")


def hard_hint(host: Device, seed: int) -> tuple[str, str]:
    """A match's invitation, and the page of a hint for a rack that uses up the solver's time."""
    rules = PRESETS["xp"]
    settings = {"preset": "xp", "box": rules.box, "suits_tiles": list(rules.suits), "one_after_top": "on"}
    invitation = host.set_up_match(hints="on", **settings)
    box = [f"{suit}{rank}" for suit in rules.suits for rank in range(1, 14)] * rules.copies
    with closing(Device(invitation, name="player")) as phone:
        page = phone.post("checks", ask="hint").headers["Location"]
        phone.post(f"{page}/question", opening="no")
        for piece in [*random.Random(seed).sample(box, RACK_PIECES - 4), *"JJJJ"]:
            assert phone.post(f"{page}/edit", edit="type", piece=piece).status == 303
    return invitation, page


def taps_beside_abandoned_hints(server: Server) -> None:
    host = Device(server.url)
    hints = [hard_hint(host, seed) for seed in range(ABANDONED_HINTS)]
    tablet = Device(host.set_up_match())

    def tap(action: str = "end") -> None:
        assert tablet.post("clock", do=action, turn=tablet.get().turn).status == 303

    tap("start")
    quiet = times_ms(tap)
    for invitation, page in hints:
        with suppress(TimeoutError):
            Device(invitation, name="player", patience=0.3).get(page)
            raise RuntimeError("the hint was too easy to be abandoned")
    report(f"A tap and its page, after {ABANDONED_HINTS} abandoned hints", quiet, times_ms(tap))


def newcomer_beside_idle_connections(server: Server) -> None:
    def visit() -> None:
        with closing(Device(server.url)) as device:
            assert device.get().status == 200

    quiet = times_ms(visit)
    with ExitStack() as idle:
        for _ in range(IDLE_CONNECTIONS):
            idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        report(f"A new device's page, with {IDLE_CONNECTIONS} idle connections", quiet, times_ms(visit))


def page_beside_open_tabs(server: Server) -> None:
    invitation = Device(server.url).set_up_match()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_context()
        page = browser.new_page()
        page.goto(server.url)
        fetch = "fetch(location.href).then((answer) => answer.text()).then(() => null)"
        quiet = times_ms(lambda: page.evaluate(fetch))
        for _ in range(TABS):  # Without a screen, every tab counts as visible.
            browser.new_page().goto(invitation)
        time.sleep(2)
        loaded = times_ms(lambda: page.evaluate(fetch))
    report(f"A page fetched by Chromium, beside {TABS} visible tabs", quiet, loaded)


def main() -> None:
    print(f"{'':48}  quiet: median, worst  loaded: median, worst")
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
        Device(server.url).set_up_match()
        time.sleep(5)  # The models are being loaded.
        page_beside_open_tabs(server)
        newcomer_beside_idle_connections(server)
        taps_beside_abandoned_hints(server)


if __name__ == "__main__":
    main()

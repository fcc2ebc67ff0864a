"""The pocket edition in Chromium: its size, speed and memory, beside the native reader.

python benchmarks/pocket.py SITE                                # a folder from `meldcam pocket`
python benchmarks/pocket.py SITE memory [--webkit]              # only the memory, or that in WebKitGTK
python benchmarks/pocket.py SITE read PHOTO... --rules PRESET   # as `meldcam read --json`, in the browser
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright
from pocket_memory import chromium, measure_memory, webkit
from pocket_rig import Phone, StaticHost

from scorer import CLASSIC, PRESETS
from vision.photo_errors import PhotoError
from webapp.runtime.work import ModelReader, read_and_encode

_STARTS, _TAPS, _PHOTOS = 5, 20, 7
_REST_MS = 600
"""Quicker taps on one button count as a double tap."""
_SETTLE_MS = 10_000
"""For the reader to load behind the first page."""

_SET_UP = """async () => {
  const body = new URLSearchParams("player=Ana&player=Ben&preset=classic&starter=0");
  location.assign((await fetch("matches", { method: "POST", body })).url);
}"""
_LOADED_AT = 'performance.timeOrigin + performance.getEntriesByType("navigation")[0].loadEventStart'
_TAP_LINK = """(href) => {
  parent.tappedAt = performance.timeOrigin + performance.now();
  document.body.appendChild(Object.assign(document.createElement("a"), { href })).click();
}"""
_TIME_NEXT_TAP = """() => void (self.timed = new Promise((done) => {
  const player = () => document.getElementById("player").textContent;
  const before = player();
  let start;
  addEventListener("click", ({ timeStamp }) => (start = timeStamp), { once: true, capture: true });
  const changed = () => player() !== before && done(performance.now() - start);
  const anything = { subtree: true, childList: true, characterData: true };
  new MutationObserver(changed).observe(document.body, anything);
}))"""
_READ_ON_AND_ON = """() => {
  const body = new URLSearchParams("ask=melds&sample=valid-table");
  Object.assign(self, { isReading: true, gaps: [] });
  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    gaps.push(now - last);
    last = now;
    if (isReading) requestAnimationFrame(frame);
  });
  self.read = (async () => {
    while (isReading) if (!(await fetch("checks", { method: "POST", body })).ok) throw new Error("not read");
  })();
}"""
_STOP_READING = "async () => ((isReading = false), await read, gaps)"


def spread(times):
    return f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"


def reading(path, rules):
    return partial(read_and_encode, ModelReader(), path.read_bytes(), path.name, rules)


def later_visit(phone, url):
    phone.stop()
    phone.start()
    phone.visit(url)
    return phone.app.evaluate(_LOADED_AT) - phone.tab.evaluate("performance.timeOrigin")


def end_turn(phone):
    phone.tab.wait_for_timeout(_REST_MS)
    phone.app.evaluate(_TIME_NEXT_TAP)
    phone.app.locator("#end-turn").click()
    return phone.app.evaluate("timed")


def open_page(phone, url):
    phone.tab.wait_for_timeout(_REST_MS)
    with phone.app.expect_navigation():
        phone.app.evaluate(_TAP_LINK, url)
    return phone.app.evaluate(f"{_LOADED_AT} - parent.tappedAt")


def compare_photo(phone, folder):
    from speed import render

    # The pages of both editions shrink a photo to this size before they send it.
    work = reading(render(folder, "classic", 60, (2400, 1800)), CLASSIC)
    rounds = []
    for _ in range(_PHOTOS + 2):
        start = time.perf_counter()
        work()
        native = (time.perf_counter() - start) * 1000
        (found, _jpeg), took = phone.work(work)
        rounds.append((native, took))
    native, pocket = map(statistics.median, zip(*rounds[2:], strict=True))
    print(f"photo        {len(found.pieces)} tiles in {pocket:.0f} ms, native {native:.0f} ms: ", end="")
    print(f"{pocket / native:.1f} times")


def measure(phone, host, folder):
    whole = sum(path.stat().st_size for path in host.folder.rglob("*") if path.is_file())
    print(
        f"first visit  {sum(size for _, size in host.sent) / 1e6:.1f} MB; the whole site {whole / 1e6:.1f} MB"
    )
    with phone.app.expect_navigation():
        phone.app.evaluate(_SET_UP)
    clock = phone.app.url
    print("later visit ", spread([later_visit(phone, clock) for _ in range(_STARTS)]))
    phone.tab.wait_for_timeout(_SETTLE_MS)
    phone.app.locator("#end-turn").click()
    print("end a turn  ", spread([end_turn(phone) for _ in range(_TAPS)]))
    phone.app.evaluate(_READ_ON_AND_ON)
    print("  during photos", spread([end_turn(phone) for _ in range(_TAPS // 2)]), end="; between frames ")
    print(spread(phone.app.evaluate(_STOP_READING)))
    pages = [clock + page for page in ("rules", "standings", "ruling", "")] * (_TAPS // 4)
    print("open a page ", spread([open_page(phone, url) for url in pages]))
    compare_photo(phone, folder)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path)
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("memory").add_argument("--webkit", action="store_true")
    read = commands.add_parser("read")
    read.add_argument("photos", type=Path, nargs="+")
    read.add_argument("--rules", choices=PRESETS, default="classic")
    read.add_argument("--json", action="store_true", help="It always prints JSON.")
    arguments = parser.parse_args()
    if arguments.command == "memory":
        return measure_memory(arguments.site, webkit if arguments.webkit else chromium)
    if not arguments.command:
        measure_memory(arguments.site, chromium)
    with (
        tempfile.TemporaryDirectory() as folder,
        StaticHost(arguments.site) as host,
        sync_playwright() as playwright,
        Phone(playwright.chromium, Path(folder, "profile")) as phone,
    ):
        phone.install(host.url)
        if not arguments.command:
            return measure(phone, host, Path(folder))
        for path in arguments.photos:
            try:
                (found, _jpeg), _ = phone.work(reading(path, PRESETS[arguments.rules]))
                print(json.dumps({"photo": str(path), **found.to_json()}))
            except PhotoError as error:
                print(error, file=sys.stderr)


if __name__ == "__main__":
    main()

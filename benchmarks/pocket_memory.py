"""The memory of the process that holds the pocket edition's page and workers. It needs Linux's /proc.

Playwright keeps a copy of every response inside that process, so here the browser only evaluates scripts.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import websocket
from pocket_rig import HIDE, PATIENCE_MS, StaticHost, find_chromium

Evaluate = Callable[[str], Any]
Browser = Callable[[str, Path], AbstractContextManager[Evaluate]]

_PHOTOS = 5
_SETTLE_SECONDS, _HIDDEN_SECONDS = 8, 5
_PAGE = "document.getElementById('app').contentDocument"
_PHOTOGRAPH = f"""fetch("photo.jpg").then((response) => response.blob()).then((photo) => {{
  const [input, picked] = [{_PAGE}.querySelector("#job-melds [capture]"), new DataTransfer()];
  picked.items.add(new File([photo], "photo.jpg"));
  input.files = picked.files;
  input.dispatchEvent(new Event("change", {{ bubbles: true }}));
}})"""


def _until(condition: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.05)
    return found


@contextmanager
def chromium(url: str, folder: Path) -> Iterator[Evaluate]:
    flags = "headless no-proxy-server disable-gpu disable-background-networking remote-debugging-port=0"
    if os.geteuid() == 0:
        flags += " no-sandbox"
    command = [find_chromium(), *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={folder}"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            announced = folder / "DevToolsActivePort"
            port, path = _until(lambda: announced.exists() and announced.read_text().split())
            socket = websocket.create_connection(f"ws://127.0.0.1:{port}{path}", suppress_origin=True)
            session: dict[str, str] = {}

            def ask(method: str, **params: object) -> dict[str, Any]:
                socket.send(json.dumps({"id": 1, "method": method, "params": params, **session}))
                while "id" not in (answer := json.loads(socket.recv())):
                    pass
                return answer.get("result", {})

            session |= ask("Target.attachToTarget", flatten=True, **ask("Target.createTarget", url=url))
            yield lambda script: ask("Runtime.evaluate", expression=script).get("result", {}).get("value")
        finally:
            process.terminate()


@contextmanager
def webkit(url: str, folder: Path) -> Iterator[Evaluate]:
    sys.path.append(str(Path(__file__).parents[1] / "tests/browser"))
    from selenium.common import WebDriverException
    from webkit import launch

    def evaluate(script: str) -> Any:
        with suppress(WebDriverException):  # A first visit reloads itself.
            return browser.execute_script(f"return {script}")

    with launch() as browser:
        browser.get(url)
        yield evaluate


def _megabytes() -> dict[str, float]:
    """Of the largest process that shows pages. `RssFile` is the browser's own code, which all tabs share."""
    sizes = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, OSError):
            command = " ".join(process.cmdline())
            if "--type=renderer" in command or "WebKitWebProcess" in command:
                lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
                fields = (line.split() for line in lines if line.endswith("kB"))
                sizes.append({name[:-1]: int(size) * 1024 / 1e6 for name, size, _ in fields})
    return max(sizes, key=lambda each: each["VmHWM"])


def _photograph(evaluate: Evaluate) -> float:
    """From Home, and back there. Gives the seconds until the verdict shows."""

    def see(selector: str) -> None:
        _until(
            lambda: evaluate(f"{_PAGE}.readyState === 'complete' && !!{_PAGE}.querySelector('{selector}')")
        )

    start = time.perf_counter()
    evaluate(f"void {_PHOTOGRAPH}")
    see("#verdict")
    took = time.perf_counter() - start
    time.sleep(1)
    evaluate(f"{_PAGE}.querySelector('.brand').click()")
    see("#job-melds")
    return took


def measure_memory(site: Path, browser: Browser) -> None:
    """Over a first visit and photos of 12 megapixels, the later ones straight after the page was hidden."""
    from speed import render

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        render(folder, "classic", 60, (4000, 3000)).rename(folder / "photo.jpg")
        for path in site.iterdir():
            (folder / path.name).symlink_to(path.resolve())
        with StaticHost(folder) as host, browser(host.url, folder / "profile") as evaluate:
            _until(lambda: evaluate("!!document.querySelector('body.started')"))
            time.sleep(_SETTLE_SECONDS)
            warm, cold, hidden = [_photograph(evaluate) for _ in range(_PHOTOS)], [], []
            for _ in range(_PHOTOS):
                evaluate(f"({HIDE})(true)")
                time.sleep(_HIDDEN_SECONDS)
                hidden.append(_megabytes()["VmRSS"])
                evaluate(f"({HIDE})(false)")
                cold.append(_photograph(evaluate))
            sizes = _megabytes()
    peak, most_hidden, code = sizes["VmHWM"], max(hidden), sizes["RssFile"]
    print(f"memory       peak {peak:.0f} MB, hidden at most {most_hidden:.0f} MB; ", end="")
    print(f"without the browser's own code {peak - code:.0f} MB and {most_hidden - code:.0f} MB")
    print(f"12 megapixels, to the verdict {statistics.median(warm):.1f} s; ", end="")
    print(f"after the page was hidden {statistics.median(cold):.1f} s")

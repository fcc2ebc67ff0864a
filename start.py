#!/usr/bin/env python3
"""Set meldcam up in .venv, then run it. Needs only Python 3.11 or later.

python3 start.py ARGS         runs `meldcam ARGS`
python3 start.py test [ARGS]  runs `pytest ARGS`

The network is needed the first time, and again when pyproject.toml changes.
"""

# An old Python must get as far as the version check.
from __future__ import annotations

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

OLDEST_PYTHON = (3, 11)
NEWEST_TRIED = 14
WAY_OUT = "Install a 64-bit Python from 3.11 to 3.14, from python.org, and run this again."
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")


def succeeds(*command: str | Path) -> bool:
    """Run a set-up step. It prints to standard error, so that meldcam's JSON stays clean."""
    return subprocess.call(command, stdout=sys.stderr) == 0


def version_of(python: str | Path, having: str = "sys") -> str:
    """Such as "3.11", or "" if that Python is broken or lacks the module."""
    program = f"import sys, importlib.util as u; u.find_spec({having!r}).name; print(*sys.version_info[:2])"
    try:
        printed = subprocess.run([python, "-I", "-c", program], capture_output=True).stdout
    except OSError:
        return ""
    return ".".join(printed.decode().split())


def pythons() -> Iterator[str]:
    """This Python, then the others on the computer, newest first."""
    yield sys.executable
    for minor in range(max(sys.version_info[1], NEWEST_TRIED), OLDEST_PYTHON[1] - 1, -1):
        found = shutil.which(f"python3.{minor}")
        if not found and shutil.which("py"):
            listing = ["py", f"-3.{minor}", "-c", "import os, sys; os.write(1, os.fsencode(sys.executable))"]
            found = os.fsdecode(subprocess.run(listing, capture_output=True).stdout)
        if found and minor != sys.version_info[1] and version_of(found):
            yield found


def pip_install(*arguments: str) -> str | None:
    """None if it worked, or else pip's complaint."""
    # Compiling NumPy or OpenCV would take long, and then fail on most laptops.
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--only-binary=:all:", *arguments]
    done = subprocess.run(command, stdout=sys.stderr, stderr=subprocess.PIPE, text=True, errors="replace")
    print(done.stderr, end="", file=sys.stderr)
    return done.stderr if done.returncode else None


def package_without_wheel(complaint: str) -> str | None:
    """pip also finds no distribution when it is offline, but then it fails on the build tool, or retries."""
    missing = re.search(r"No matching distribution found for ([\w.-]+)", complaint)
    return missing[1] if missing and missing[1] != "hatchling" and "Retrying" not in complaint else None


def install(extra: str | None) -> None:
    """Into .venv, with the first Python for which every library has a wheel."""
    # An editable install is a .pth file, and one that holds an accented letter can stop Python on Windows.
    editable = ["--editable"] if extra and str(ROOT).isascii() else []
    project = f"{ROOT}[{extra}]" if extra else str(ROOT)
    has_served = (VENV / "installed-meldcam").exists()
    for python in pythons():
        found = version_of(PYTHON, having="pip")
        reusable = found and (has_served or found == version_of(python))
        if not reusable and not succeeds(python, "-m", "venv", "--clear", VENV):
            sys.exit(f"Could not create {VENV}. On Debian and Ubuntu, install python3-venv first.")
        complaint = pip_install(*editable, project)
        if complaint is None:
            return
        package = package_without_wheel(complaint)
        if not package:
            sys.exit("Could not install meldcam; pip says why above. Check the connection and try again.")
        lack = f"{package} has no build for Python {version_of(PYTHON)} on this computer."
        print(lack, "Looking for another Python.", file=sys.stderr)
        has_served = False
    sys.exit(f"Could not install meldcam: {lack} {WAY_OUT}")


def set_up(extra: str | None = None) -> None:
    """Install the project into .venv, unless this pyproject.toml is installed there and still runs."""
    # The folder is part of the fingerprint because a moved checkout breaks the installed scripts.
    fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'meldcam'}"
    if stamp.exists() and stamp.read_text() == fingerprint and version_of(PYTHON, having="onnxruntime"):
        return
    print(f"Setting up in {VENV}. This needs the internet, once.", file=sys.stderr)
    install(extra)
    (VENV / "installed-meldcam").write_text(fingerprint)
    stamp.write_text(fingerprint)


def get_browser() -> None:
    """See that the browser tests have a Chromium: the system's, or else Playwright's download."""
    if any(map(shutil.which, CHROMIUM_NAMES)):
        return
    if succeeds(PYTHON, "-m", "playwright", "install", "--only-shell", "chromium"):
        return
    problem = (
        "No Chromium is on PATH, and Playwright could not download one; it says why above. "
        "Install one, for example with `sudo apt-get install chromium`."
    )
    if os.environ.get("CI") == "true":
        sys.exit(problem)
    print(problem, "Until then the browser tests are skipped.", file=sys.stderr)


def hand_over(program: str, arguments: list[str]) -> None:
    """Become the program, so that its signals and exit status are the caller's."""
    command = [str(PROGRAMS / program), *arguments]
    # The checkout's code runs as it stands, with no .pth file: Python skips those in iCloud's folders.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    if os.name == "nt":
        # Windows has no real exec. The child gets Ctrl+C too, and decides when to stop.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"meldcam needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up("dev")
        get_browser()
        os.chdir(ROOT)
        hand_over("pytest", arguments[1:])
    else:
        set_up()
        hand_over("meldcam", arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. Run the same command again to finish it.")

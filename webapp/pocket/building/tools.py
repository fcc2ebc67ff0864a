"""Runs the programs that the build needs."""

import shutil
import subprocess
from pathlib import Path

_LAST_LINES = 12


class BuildError(Exception):
    """The message names the cause and the way out."""


def node_program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise BuildError(f"{name} was not found. The build needs Node.js 20 or later, with npm.")


def run(command: list[str], folder: Path, failure: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BuildError("\n  ".join([failure, *done.stderr.strip().splitlines()[-_LAST_LINES:]]))

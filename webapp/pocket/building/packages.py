"""Fetches the pinned packages with npm and pip, once, and checks their hashes at every build."""

import hashlib
import shutil
import sys
import tarfile
import tomllib
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from webapp.pocket.building.tools import BuildError, node_program, run

PINS = Path(__file__).with_name("pins.toml")

Files = dict[str, bytes]
"""By relative path, with forward slashes."""


@dataclass(frozen=True)
class Package:
    pin: str
    """Its name and version, as npm or pip takes them."""
    archive: Path

    @property
    def name(self) -> str:
        return self.pin.replace("@", "=").partition("=")[0]

    @property
    def is_wheel(self) -> bool:
        return "==" in self.pin

    def files(self, wanted: Callable[[str], object]) -> Files:
        if self.is_wheel:
            with zipfile.ZipFile(self.archive) as wheel:
                return {
                    path: wheel.read(path) for path in wheel.namelist() if path[-1] != "/" and wanted(path)
                }
        with tarfile.open(self.archive) as tar:
            members = ((member.name.removeprefix("package/"), tar.extractfile(member)) for member in tar)
            return {path: file.read() for path, file in members if file and wanted(path)}


def fetch(cache: Path, pins_file: Path = PINS) -> dict[str, Package]:
    """The packages by name. Those in `cache` need no network."""
    pins = tomllib.loads(pins_file.read_text("utf-8"))
    cache.mkdir(parents=True, exist_ok=True)
    for tool, command in (("npm", _npm), ("pip", _pip)):
        if missing := {pin: digest for pin, digest in pins[tool].items() if _hash(cache / digest) != digest}:
            _download([*command(pins), *missing], tool, missing, cache)
    packages = (Package(pin, cache / digest) for pin, digest in (pins["npm"] | pins["pip"]).items())
    return {package.name: package for package in packages}


def _hash(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else None


def _npm(pins: dict[str, Any]) -> list[str]:
    # With its usual retries, npm takes over a minute to find that there is no network.
    return [node_program("npm"), "pack", "--ignore-scripts", "--fetch-retries=0", "--loglevel=error"]


def _pip(pins: dict[str, Any]) -> list[str]:
    # The environments of pipx and uv have no pip of their own.
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [shutil.which("pip3") or ""]
    if not pip[0]:
        raise BuildError("pip was not found. Install it, and build again.")
    target = [f"--python-version={pins['python']}", *(f"--platform={name}" for name in pins["platforms"])]
    return [*pip, "download", "--no-deps", "--only-binary=:all:", "--retries=1", *target]


def _download(command: list[str], tool: str, hashes: dict[str, str], cache: Path) -> None:
    with TemporaryDirectory(dir=cache) as folder:
        failure = f"{tool} could not download the packages. The first build needs the internet. {tool} said:"
        run(command, Path(folder), failure)
        arrived = {_hash(path): path for path in Path(folder).iterdir()}
        for pin, digest in hashes.items():
            if digest not in arrived:
                raise BuildError(
                    f"{pin} arrived with another SHA-256 than {PINS.name} has, and was not used."
                )
            arrived[digest].replace(cache / digest)

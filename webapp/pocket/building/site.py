"""Writes the static site."""

import json
import struct
from collections.abc import Callable
from pathlib import Path

from jinja2 import Environment
from platformdirs import user_cache_path

from vision.marks.networks import default_folder, fastest_form
from webapp.pocket.building import notices, phones, python_files
from webapp.pocket.building.folders import CODE, read_folder, write_folder
from webapp.pocket.building.packages import Files, Package, fetch
from webapp.pocket.building.release import Stage, pack, version_of
from webapp.pocket.building.tools import BuildError
from webapp.web import styles
from webapp.web.features import own_folders, shared_folder

_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", python_files.STDLIB)
_ONNXRUNTIME_LOADER = "dist/ort-wasm-simd-threaded.mjs"
_ONNXRUNTIME = ("dist/ort.wasm.min.mjs", _ONNXRUNTIME_LOADER, "dist/ort-wasm-simd-threaded.wasm")
_LASTING = ("awake.js", "awake.mp4", "sound.js")
"""The app's files that the shell runs for it."""
_COLOUR = "#12382e"


def build(folder: Path, cache: Path | None = None, tell: Callable[[str], None] = lambda step: None) -> None:
    """Replaces the site in `folder`, if there is one. Raises BuildError or OSError."""
    visible = [path.name for path in folder.glob("[!.]*")]
    if visible and "parts" not in visible:
        raise BuildError(f"{folder} has other files in it. Choose a new or empty folder, or an earlier site.")
    folder.mkdir(parents=True, exist_ok=True)
    tell("Fetching and checking the packages")
    packages = fetch(cache or user_cache_path("meldcam", appauthor=False) / "pocket")
    tell("Compiling the app for the browser")
    files = _site(packages)
    write_folder(folder, files)
    for part in (folder / "parts").iterdir():
        if f"parts/{part.name}" not in files:
            part.unlink()


def _site(packages: dict[str, Package]) -> Files:
    own, static = read_folder(CODE / "webapp/pocket/site"), _static_files()
    service_worker, index, about, words = map(own.pop, ("sw.js", "index.html", "about.html", "words.json"))
    icons = {f"icons/{name}": data for name, data in static.items() if name.startswith(("favicon", "icon-"))}
    shell = own | icons | {"manifest.webmanifest": _manifest(icons)}
    shell |= {f"app/static/{name}": static[name] for name in _LASTING}

    static_version = version_of({"app": static})
    stages = _programs(packages, static_version)
    stages["app"] |= {f"app/static/{static_version}/{name}": data for name, data in static.items()}
    page = {"words": json.loads(words), "icons": list(icons)}
    stages["app"]["about.html"] = _render(about, **page, licences=notices.licences(packages))
    version = version_of(stages | {"shell": shell | {"index.html": _render(index, **page)}})
    stages["shell"] = shell | {"index.html": _render(index, **page, version=version)}

    # A first visit has no service worker yet, and gets these from the host as they are.
    plain = stages["shell"] | {"about.html": stages["app"]["about.html"], "sw.js": service_worker}
    return pack(stages, version) | plain | {"source.zip": notices.source_zip()}


def _static_files() -> Files:
    files = read_folder(shared_folder("static")) | {name: styles.joined(name) for name in styles.JOINED}
    for feature, folder in own_folders("static").items():
        files |= read_folder(folder, f"{feature}/")
    return files


def _programs(packages: dict[str, Package], static_version: str) -> dict[Stage, Files]:
    pyodide = packages["pyodide"].files(_PYODIDE.__contains__)
    phones.require_ios_guard(pyodide)
    app = {f"pyodide/{name}": data for name, data in pyodide.items()}
    app |= python_files.archives(packages, pyodide, static_version)
    runtime = packages["onnxruntime-web"].files(_ONNXRUNTIME.__contains__)
    runtime[_ONNXRUNTIME_LOADER] = phones.with_less_memory(runtime[_ONNXRUNTIME_LOADER])
    reader = {path.replace("dist/", "onnxruntime/"): data for path, data in runtime.items()}
    networks = sorted(default_folder().glob("*.onnx"))
    reader |= {f"models/{path.name}": fastest_form(path).read_bytes() for path in networks}
    reader["python/numpy.tar"] = app.pop("python/numpy.tar")
    return {"app": app, "reader": reader}


def _render(template: bytes, **values: object) -> bytes:
    return Environment(autoescape=True).from_string(template.decode()).render(values).encode()


def _manifest(icons: Files) -> bytes:
    def sizes(path: str) -> str:
        return "{}x{}".format(*struct.unpack(">II", icons[path][16:24])) if path.endswith(".png") else "any"

    manifest = {
        "name": "meldcam",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _COLOUR,
        "theme_color": _COLOUR,
        "icons": [{"src": path, "sizes": sizes(path)} for path in icons],
    }
    return json.dumps(manifest).encode()

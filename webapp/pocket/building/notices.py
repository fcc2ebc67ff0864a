"""The site's licences and its source."""

import io
import re
import zipfile
from importlib.metadata import distribution
from importlib.resources import files as package_files
from pathlib import Path

from vision.marks.networks import default_folder
from vision.shipped import SAMPLE_IMAGES
from webapp.pocket.building.folders import CODE, read_folder
from webapp.pocket.building.packages import Files, Package

_LICENCE_FILE = re.compile(r"(.*/)?(LICEN[CS]E|COPYING)[^/]*(?<!\.py)")
_PYODIDE = """Its source is at https://github.com/pyodide/pyodide. It holds CPython (below), Emscripten's
runtime (MIT) and SQLite (public domain), and is used unchanged.

"""
_OF_A_CHECKOUT = ("pyproject.toml", "start.py", "README.md", "house-rules.toml")
_IS_CHECKOUT = (CODE / "start.py").exists() and (CODE / "pyproject.toml").exists()


def _own_licence() -> str:
    if _IS_CHECKOUT:
        return (CODE / "LICENSE").read_text("utf-8")
    return distribution("meldcam").read_text("licenses/LICENSE") or ""


def licences(packages: dict[str, Package]) -> dict[str, str]:
    """Texts by title."""
    kept = read_folder(Path(__file__).with_name("licences"))
    # npm's package has no notices. The Python package is built from the same source, and has them.
    runtime = (package_files("onnxruntime") / name for name in ("LICENSE", "ThirdPartyNotices.txt"))
    texts = {
        "meldcam": _own_licence(),
        "meldcam's networks and their training data": _joined(read_folder(default_folder(), "", "*.md")),
        packages["pyodide"].pin: _PYODIDE + kept["Pyodide.txt"].decode(),
        "CPython": kept["Python.txt"].decode(),
        packages["onnxruntime-web"].pin: "\n\n".join(path.read_text("utf-8") for path in runtime),
    }
    wheels = (package for package in packages.values() if package.is_wheel)
    return texts | {wheel.pin: _joined(wheel.files(_LICENCE_FILE.fullmatch)) for wheel in wheels}


def _joined(files: Files) -> str:
    return "\n\n".join(f"{path}\n\n{data.decode(errors='replace')}" for path, data in files.items())


def source_zip() -> bytes:
    """The files that this site was built from, laid out as in the repository."""
    files = read_folder(default_folder(), "models/") | read_folder(SAMPLE_IMAGES, "sample_images/")
    files |= {"LICENSE": _own_licence().encode()}
    files |= {f"meldcam/{path.name}": path.read_bytes() for path in (CODE / "meldcam").glob("*.py")}
    for name in ("scorer", "vision", "webapp", *(("tests", "benchmarks", "docs") if _IS_CHECKOUT else ())):
        files |= read_folder(CODE / name, f"{name}/")
    if _IS_CHECKOUT:
        files |= {name: (CODE / name).read_bytes() for name in _OF_A_CHECKOUT}
    else:
        files["METADATA"] = (distribution("meldcam").read_text("METADATA") or "").encode()
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for path, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(f"meldcam/{path}"), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()

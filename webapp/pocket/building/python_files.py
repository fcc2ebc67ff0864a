"""Chooses the files that Python has in the browser, and compiles those that it starts with."""

import io
import re
import tarfile
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from vision.marks.networks import default_folder
from vision.shipped import SAMPLE_IMAGES
from webapp.pocket.building.folders import CODE, read_folder, write_folder
from webapp.pocket.building.packages import Files, Package
from webapp.pocket.building.tools import node_program, run
from webapp.web.language import LANGUAGES

STDLIB = "python_stdlib.zip"

_STAND_INS = {
    "vision/pixels.py": "pixels.py",
    "vision/decoding.py": "decoding.py",
    "onnxruntime.py": "onnxruntime.py",
}
_NOT_FOR_PYTHON = re.compile(
    r"vision/training/|webapp/(app\.py|cli/|server/|pocket/building/|pocket/site/|web/(\w+/)?static/)"
)
_LOCALES = "|".join({"root", *LANGUAGES, *(language[:2] for language in LANGUAGES)})
_NEEDED = re.compile(rf".*\.py|.*emscripten\.so|babel/global\.dat|babel/locale-data/({_LOCALES})\.dat")
_NEVER_IMPORTED = re.compile(
    r".*/tests/|.*_tests\.|numpy/(f2py|distutils|testing|random|fft|polynomial|_pyinstaller)/|werkzeug/debug/"
)
_IDLE_STDLIB = re.compile(
    r"_pyrepl/|unittest/|multiprocessing/|xmlrpc/|pdb|pydoc|doctest|encodings/(cp(?!437|1252)|mac_|iso)"
)


def archives(packages: dict[str, Package], pyodide: Files, static_version: str) -> Files:
    """A tar file for each of "meldcam", "libraries" and "numpy", the standard library, and the timer."""
    wheels = {name: package.files(_is_needed) for name, package in packages.items() if package.is_wheel}
    groups = {"meldcam": _own_files(), "numpy": wheels.pop("numpy")}
    groups["meldcam"]["webapp/pocket/static_version.txt"] = static_version.encode()
    groups["libraries"] = {path: data for files in wheels.values() for path, data in files.items()}
    compiled = _compile({path: data for files in groups.values() for path, data in files.items()}, pyodide)
    groups["meldcam"] |= compiled["templates"]
    tars = {f"python/{name}.tar": _tar(_swap(files, compiled["modules"])) for name, files in groups.items()}
    return tars | compiled["pages"] | {f"pyodide/{STDLIB}": _stdlib(pyodide[STDLIB], compiled["stdlib"])}


def _is_needed(path: str) -> bool:
    return bool(_NEEDED.fullmatch(path)) and not _NEVER_IMPORTED.match(path)


def _own_files() -> Files:
    files = read_folder(SAMPLE_IMAGES, "sample_images/") | read_folder(default_folder(), "models/", "*.json")
    for package in ("scorer", "vision", "webapp"):
        files |= read_folder(CODE / package, f"{package}/")
    files |= {path: files[f"webapp/pocket/stand_ins/{name}"] for path, name in _STAND_INS.items()}
    return {path: data for path, data in files.items() if not _NOT_FOR_PYTHON.match(path)}


def _compile(files: Files, pyodide: Files) -> dict[str, Files]:
    """Bytecode belongs to one version of Python, so Pyodide itself makes it, under Node.js."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_folder(folder / "meldcam", files)
        write_folder(folder / "pyodide", pyodide)
        command = [node_program("node"), str(Path(__file__).with_name("rehearse.mjs"))]
        run(command, folder, "The app did not start in Pyodide. Node.js must be 20 or later. It said:")
        return {part: read_folder(folder / part) for part in ("modules", "templates", "stdlib", "pages")}


def _swap(files: Files, compiled: Files) -> Files:
    """With bytecode in the place of its source."""
    return dict(
        (f"{path}c", compiled[f"{path}c"]) if f"{path}c" in compiled else (path, data)
        for path, data in sorted(files.items())
    )


def _tar(files: Files) -> bytes:
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for path, data in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return file.getvalue()


def _stdlib(original: bytes, compiled: Files) -> bytes:
    with zipfile.ZipFile(io.BytesIO(original)) as source:
        files = _swap({path: source.read(path) for path in source.namelist()}, compiled)
    files = {path: data for path, data in files.items() if path in compiled or not _IDLE_STDLIB.match(path)}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for path, data in files.items():
            packing = zipfile.ZIP_STORED if path in compiled else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(path), data, packing)
    return file.getvalue()

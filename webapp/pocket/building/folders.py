"""Folders as dictionaries of files."""

from pathlib import Path

from webapp.pocket.building.packages import Files

CODE = Path(__file__).parents[3]
"""The checkout, or the folder that meldcam's packages are installed in."""


def read_folder(folder: Path, prefix: str = "", pattern: str = "*") -> Files:
    """Without hidden files and Python's caches."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob(pattern) if path.is_file()}
    return {
        prefix + name: path.read_bytes()
        for name, path in sorted(paths.items())
        if "__pycache__" not in name and "/." not in f"/{name}"
    }


def write_folder(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)

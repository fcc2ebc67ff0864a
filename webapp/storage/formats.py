"""The formats that the file has had, and the way from each to the next."""

import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

from webapp.storage.format_1 import Format1

FORMAT = 3


def upgrade(connection: sqlite3.Connection, found: int, path: Path | None = None) -> None:
    """Take a database from format `found` to FORMAT, whole or not at all. Its rows must be sqlite3.Row.

    If it is the file at `path`, a copy of it as it was is first left beside it.
    """
    if found == FORMAT:
        return
    old = Format1(connection) if found == 1 else None
    copy = _leave_copy(connection, path, found) if found and path else None
    steps = (Path(__file__).with_name(f"schema_{n}.sql") for n in range(max(found, 1) + 1, FORMAT + 1))
    schema = "".join(step.read_text("utf-8") for step in steps)
    # Dropping a table must not take the photos with it.
    connection.execute("PRAGMA foreign_keys = OFF")
    try:
        with connection:
            connection.executescript(f"BEGIN; {old.DROP if old else ''} {schema}")
            if old:
                old.write_as_format_2()
            connection.execute(f"PRAGMA user_version = {FORMAT}")
    except Exception:
        if copy:  # The file is as it was, and each new try would leave another.
            copy.unlink()
        raise
    connection.execute("PRAGMA foreign_keys = ON")


def _leave_copy(connection: sqlite3.Connection, path: Path, found: int) -> Path:
    names = (f"{path.stem}.format-{found}{f'.{n}' if n > 1 else ''}{path.suffix}" for n in count(1))
    free = next(other for other in map(path.with_name, names) if not other.exists())
    unfinished = path.with_suffix(".copying")
    unfinished.unlink(missing_ok=True)
    with closing(sqlite3.connect(unfinished)) as copy:
        connection.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
    return unfinished.replace(free)

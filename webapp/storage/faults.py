"""What can be wrong with the database's file, each with its way out."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec

from webapp.storage.formats import FORMAT

Fault = Literal["busy", "read_only", "disk", "foreign", "damaged", "newer"]

_IN_EVERY_FORMAT = {"settings", "matches", "checks"}
_MOVE_ASIDE = "Move it out of that folder and start again"
_SENTENCES: dict[Fault, str] = {
    "busy": "another meldcam is using it. Stop that one, or choose another --data folder.",
    "read_only": "it or its folder is read-only. Allow writing to both, or choose another --data folder.",
    "disk": "the disk is full or cannot be written. Free some space, or choose another --data folder.",
    "foreign": f"it is not a database of meldcam's, or it is damaged. {_MOVE_ASIDE}; the history page can "
    "then restore a backup.",
    "damaged": f"the file is damaged. {_MOVE_ASIDE}; the history page can then restore a backup.",
    "newer": f"it is from a newer meldcam; this one reads up to format {FORMAT}. The file was not changed. "
    "Upgrade meldcam, or choose another --data folder.",
}
_BY_CODE: dict[int, Fault] = {
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_CANTOPEN: "read_only",
    sqlite3.SQLITE_PERM: "read_only",
    sqlite3.SQLITE_FULL: "disk",
    sqlite3.SQLITE_IOERR: "disk",  # How a quota or a file-size limit shows.
    sqlite3.SQLITE_NOTADB: "foreign",
}


class StorageError(OSError):
    """The database cannot be used. The message names the file, the cause and the way out."""

    def __init__(self, path: Path, fault: Fault) -> None:
        super().__init__(f"cannot open {path}: {_SENTENCES[fault]}")
        self.fault = fault


class DiskFullError(OSError):
    """A change could not be written, and was rolled back whole."""


def fault_of(error: Exception) -> Fault:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return _BY_CODE.get(primary_code, "damaged")


def is_damage(error: sqlite3.DatabaseError) -> bool:
    """As against a mistake in a query. Text that is not UTF-8 is found by Python, and so has no code."""
    if not hasattr(error, "sqlite_errorcode"):
        return isinstance(error, sqlite3.OperationalError)
    return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def tables_in(connection: sqlite3.Connection) -> set[str]:
    sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return {name for (name,) in connection.execute(sql)}


def checked_format(connection: sqlite3.Connection, path: Path) -> int:
    """0 for an empty database. Raises StorageError for one that this meldcam must leave alone."""
    found, tables = connection.execute("PRAGMA user_version").fetchone()[0], tables_in(connection)
    if (found or tables) and not (found > 0 and tables >= _IN_EVERY_FORMAT):
        raise StorageError(path, "foreign")
    if found > FORMAT:
        raise StorageError(path, "newer")
    if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise StorageError(path, "damaged")
    return found


@contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    """Around the reading of stored values. Damage inside one passes SQLite's own check, and shows here."""
    try:
        yield
    except (sqlite3.Error, msgspec.MsgspecError, ValueError, LookupError, TypeError) as error:
        raise StorageError(path, fault_of(error)) from error

"""The SQLite file: its format version, transactions and settings."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from webapp.storage.formats import FORMAT, upgrade

FILE_NAME = "meldcam.sqlite3"

_REMEMBERED_TAPS = 10_000


class StorageError(OSError):
    """The database cannot be opened. The message names the file and the cause."""


class DiskFullError(OSError):
    """A change could not be written, and was rolled back whole."""


def to_json(value: object) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()


class Database:
    """One connection that all threads share, one at a time."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.RLock()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._connection = sqlite3.connect(self.path, 1, isolation_level=None, check_same_thread=False)
            self._connection.row_factory = sqlite3.Row
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise
        except sqlite3.Error as error:
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            cause = "another meldcam is using it" if busy else error
            raise StorageError(f"cannot open {self.path}: {cause}") from error

    def _prepare(self) -> None:
        # Keeps a second server out, which would take this one's running clocks for those of a crash.
        self.run("PRAGMA locking_mode = EXCLUSIVE")
        found = self.value("PRAGMA user_version")
        if found > FORMAT:
            raise StorageError(
                f"{self.path} has format {found}, from a newer meldcam; this one reads up to format "
                f"{FORMAT}. The file was not changed. Upgrade meldcam, or choose another --data folder."
            )
        if not found:
            self.run("PRAGMA auto_vacuum = FULL")
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            self.run(f"PRAGMA {pragma}")
        upgrade(self._connection, found, self.path)

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """When this returns, all of the changes are on the disk; when it raises, none is."""
        with self._lock:
            try:
                with self._connection:
                    self.run("BEGIN IMMEDIATE")
                    yield
            except sqlite3.OperationalError as error:
                # A quota or a file-size limit shows as an I/O error. The low byte is the primary code.
                if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                    raise DiskFullError(f"cannot write {self.path}: {error}") from error
                raise

    def run(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self._lock:
            return self._connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None when there is no row."""
        rows = self.run(sql, *values)
        return rows[0][0] if rows else None

    def insert(self, table: str, **columns: object) -> int:
        marks = ", ".join("?" * len(columns))
        with self._lock:
            self.run(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", *columns.values())
            return int(self.value("SELECT last_insert_rowid()"))

    def setting(self, name: str) -> Any:
        return self.value("SELECT value FROM settings WHERE name = ?", name)

    def set_setting(self, name: str, value: str | float) -> None:
        self.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)

    def answer_to_tap(self, token: str) -> str | None:
        location: str | None = self.value("SELECT location FROM taps WHERE token = ?", token)
        return location

    def record_tap(self, token: str, location: str) -> None:
        newest = self.insert("taps", token=token, location=location)
        self.run("DELETE FROM taps WHERE id <= ?", newest - _REMEMBERED_TAPS)

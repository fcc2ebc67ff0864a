"""The SQLite file: its format version, transactions and settings."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from webapp.storage.faults import DiskFullError as DiskFullError
from webapp.storage.faults import StorageError as StorageError
from webapp.storage.faults import checked_format, fault_of, is_damage, naming_faults, tables_in
from webapp.storage.formats import upgrade

FILE_NAME = "meldcam.sqlite3"

_REMEMBERED_TAPS = 10_000
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # On macOS a plain fsync leaves the data in the drive's cache.
    "journal_size_limit = 16000000",  # Or the log would stay as large as a restored backup.
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
)


class Database:
    """One connection that all threads share, one at a time."""

    def __init__(self, folder: Path) -> None:
        """Raises StorageError, and then leaves the file as it was."""
        self.path = folder / FILE_NAME
        self._lock = threading.RLock()
        self._deleted = False
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # SQLite would open these for reading, and fail later with "disk I/O error".
        for path in (folder, self.path, folder / f"{FILE_NAME}-wal"):
            if path.exists() and not os.access(path, os.W_OK):
                raise StorageError(path, "read_only")
        with naming_faults(self.path):
            self._connection = sqlite3.connect(
                self.path, timeout=1, isolation_level=None, check_same_thread=False
            )
            self._connection.row_factory = sqlite3.Row
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise

    def _prepare(self) -> None:
        # Keeps a second server out, which would take this one's running clocks for those of a crash.
        self.run("PRAGMA locking_mode = EXCLUSIVE")
        found = checked_format(self._connection, self.path)
        if not found:
            self.run("PRAGMA auto_vacuum = FULL")
        for pragma in _PRAGMAS:
            self.run(f"PRAGMA {pragma}")
        upgrade(self._connection, found, self.path)
        self._connection.create_function("note_deletion", 0, lambda: setattr(self, "_deleted", True))
        for number, table in enumerate(tables_in(self._connection) - {"taps"}):
            self.run(
                f'CREATE TEMP TRIGGER deletion_{number} AFTER DELETE ON "{table}" '
                "BEGIN SELECT note_deletion(); END"
            )
        self._deleted = True  # A server that was killed may have left a log.
        self.checkpoint()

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
                if fault_of(error) in ("disk", "read_only"):
                    raise DiskFullError(f"cannot write {self.path}: {error}") from error
                raise
            if self._deleted:
                self.checkpoint()

    def checkpoint(self) -> None:
        """Make the file whole without its log. After a deletion, also empty the log of the old pages."""
        # On a full disk the log still has everything, and the next call tries again.
        with self._lock, suppress(sqlite3.OperationalError):
            self.run(f"PRAGMA main.wal_checkpoint({'TRUNCATE' if self._deleted else 'PASSIVE'})")
            self._deleted = False

    def copy_into(self, other: sqlite3.Connection) -> None:
        with self._lock:
            self._connection.backup(other)

    def run(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self._lock:
            try:
                return self._connection.execute(sql, values).fetchall()
            except sqlite3.DatabaseError as error:
                if is_damage(error):
                    raise StorageError(self.path, "damaged") from error
                raise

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

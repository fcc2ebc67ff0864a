"""A backup is one SQLite file, made and read in memory while play goes on."""

import sqlite3
from contextlib import closing
from pathlib import Path

from webapp.storage.database import Database
from webapp.storage.faults import StorageError, checked_format, naming_faults
from webapp.storage.merging import Merged, merge

_NAME = Path("the backup")
_JOURNAL_FLAGS = slice(18, 20)
_NO_LOG = b"\x01\x01"
_SECRETS = """
    PRAGMA secure_delete = ON;
    PRAGMA foreign_keys = ON;
    DELETE FROM settings WHERE name = 'host_key';
    DELETE FROM checks WHERE question LIKE '{"ask":"hint"%';
"""


def back_up(database: Database) -> bytes:
    """Without the host's key and the racks of hints, since a backup may be given to anyone."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        database.copy_into(copy)
        copy.executescript(_SECRETS)
        return copy.serialize()


def restore(database: Database, content: bytearray) -> Merged:
    """Adds what a backup, or a database of any format, has and this one lacks. `content` is used up.

    Raises StorageError, and then changes nothing.
    """
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as other, naming_faults(_NAME):
        # SQLite opens no file in memory whose header says that it has a write-ahead log.
        content[_JOURNAL_FLAGS] = _NO_LOG
        other.deserialize(content)
        content.clear()
        if not checked_format(other, _NAME):
            raise StorageError(_NAME, "foreign")
        return merge(database, other)

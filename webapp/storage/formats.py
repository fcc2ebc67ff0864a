"""The formats that the file has had, and the way from each to the next."""

import sqlite3
from pathlib import Path

FORMAT = 1


def upgrade(connection: sqlite3.Connection, found: int, path: Path) -> None:
    """Take the database at `path` from format `found` to FORMAT. Each step happens whole or not at all."""
    if not found:
        script = Path(__file__).with_name("schema.sql").read_text("utf-8")
        connection.executescript(f"BEGIN; {script} PRAGMA user_version = 1; COMMIT;")

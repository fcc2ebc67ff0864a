"""What matches, groups and nights share: each is a row with a key, and a log of events."""

import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from datetime import datetime
from threading import Lock
from typing import Any, ClassVar, Generic

from msgspec.json import Decoder

from webapp.game.commands import BaseCommand, L, Seen, decide
from webapp.game.match.state import Moment
from webapp.game.topics import Topic
from webapp.storage.database import Database
from webapp.storage.encoding import EventRow
from webapp.storage.faults import naming_faults

_FOLDED_LOGS = 256
_UNSEEN = Seen()


def new_key() -> str:
    return secrets.token_hex(16)


class Logs(Generic[L]):
    """Whatever writes must be called inside a transaction."""

    TABLE: ClassVar[str]
    EVENTS: ClassVar[str]
    OWNER: ClassVar[str]
    """The column of `EVENTS` that names a row of `TABLE`."""
    DECODER: ClassVar[Decoder[Any]]
    SUMMED_UP: ClassVar[tuple[Topic, ...]] = ()

    def __init__(self, database: Database) -> None:
        self._db = database
        self._folded: dict[int, tuple[EventRow, L]] = {}
        self._folding = Lock()
        wanted = f"{self.OWNER} = ? AND number >= ? ORDER BY number"
        self._rows_query = f"SELECT number, now, date, event FROM {self.EVENTS} WHERE {wanted}"

    def log(self, number: int) -> L | None:
        """Only new events are read. The last one known is read too, since it may have been rolled back."""
        last, log = self._folded.get(number, (None, None))
        rows = self.rows(number, last.number if last else 1)
        if log and rows[:1] == [last]:
            return self._fold(log, rows[1:]) if rows[1:] else log
        key = self._db.value(f"SELECT key FROM {self.TABLE} WHERE id = ?", number)
        rows = self.rows(number) if last else rows
        return self._fold(self._empty(number, key), rows) if key and rows else None

    def rows(self, number: int, first: int = 1) -> list[EventRow]:
        return [EventRow(*row) for row in self._db.run(self._rows_query, number, first)]

    def rows_in(self, other: sqlite3.Connection, number: int) -> list[EventRow]:
        return [EventRow(*row) for row in other.execute(self._rows_query, (number, 1))]

    def folded(self, rows: Iterable[EventRow]) -> L:
        """Of events that need not be stored here."""
        return self._empty(0, "").extended(row.record(self.DECODER) for row in rows)

    def with_key(self, key: str) -> int | None:
        number: int | None = self._db.value(f"SELECT id FROM {self.TABLE} WHERE key = ?", key)
        return number

    def log_with_key(self, key: str | None) -> L | None:
        return self.log(self.with_key(key or "") or 0)

    def add(self, start: BaseCommand[L], now: float, key: str | None = None) -> L:
        return self.perform(self.blank(key or new_key()), start, now)

    def blank(self, key: str) -> L:
        return self._empty(self._db.insert(self.TABLE, key=key), key)

    def perform(self, log: L, command: BaseCommand[L], now: float, seen: Seen = _UNSEEN) -> L:
        """`log` must have been read in this transaction. Raises what `decide` does."""
        date = datetime.now().astimezone()
        events = enumerate(decide(log, command, seen, now), log.length + 1)
        return self.append(log, [EventRow.of(Moment(number, now, date), event) for number, event in events])

    def append(self, log: L, rows: Sequence[EventRow]) -> L:
        if not rows:
            return log
        longer = self._fold(log, rows)
        self._insert(longer.state.id, rows)
        self._sum_up(longer.state, whole=longer.stamp(*self.SUMMED_UP) > log.length)
        return longer

    def rewrite(self, state: Any, rows: Sequence[EventRow]) -> None:
        """Puts other events in place of the stored ones. They fold to `state`."""
        self._db.run(f"DELETE FROM {self.EVENTS} WHERE {self.OWNER} = ?", state.id)
        self._insert(state.id, rows)
        self._sum_up(state, whole=True)

    def delete(self, number: int) -> None:
        self._db.run(f"DELETE FROM {self.TABLE} WHERE id = ?", number)

    def _empty(self, number: int, key: str) -> L:
        raise NotImplementedError

    def _sum_up(self, state: Any, whole: bool) -> None:
        """Brings up to date whatever repeats the log. `whole` is whether a topic in `SUMMED_UP` changed."""

    def _insert(self, number: int, rows: Iterable[EventRow]) -> None:
        for row in rows:
            self._db.run(f"INSERT INTO {self.EVENTS} VALUES (?, ?, ?, ?, ?)", number, *row)

    def _fold(self, log: L, rows: Sequence[EventRow]) -> L:
        with naming_faults(self._db.path):
            log = log.extended(row.record(self.DECODER) for row in rows)
        with self._folding:
            self._folded.pop(log.state.id, None)
            self._folded[log.state.id] = rows[-1], log
            if len(self._folded) > _FOLDED_LOGS:
                del self._folded[next(iter(self._folded))]
        return log

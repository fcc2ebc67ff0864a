"""Matches, each stored as its log of events."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from threading import Lock

from msgspec.json import decode

from scorer import RuleSet
from webapp.game.commands import Command, Seen, decide
from webapp.game.log import Log
from webapp.game.match.commands.course import StartMatch
from webapp.game.match.commands.turns import StopForDowntime
from webapp.game.match.scorecard import Scorecard
from webapp.game.match.state import Match, Moment
from webapp.game.match.terms import Player, Terms
from webapp.game.topics import GAME, RESULTS, TERMS
from webapp.storage.database import Database
from webapp.storage.encoding import EventRow, summary
from webapp.storage.faults import naming_faults

_FOLDED_LOGS = 256
_UNSEEN = Seen()


def new_key() -> str:
    return secrets.token_hex(16)


class Matches:
    """Whatever writes must be called inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self._folded: dict[int, tuple[EventRow, Log]] = {}
        self._folding = Lock()

    def log(self, match_id: int) -> Log | None:
        """Only new events are read. The last one known is read too, since it may have been rolled back."""
        last, log = self._folded.get(match_id, (None, None))
        rows = self.rows(match_id, last.number if last else 1)
        if log and rows[:1] == [last]:
            return self._fold(log, rows[1:]) if rows[1:] else log
        key = self._db.value("SELECT key FROM matches WHERE id = ?", match_id)
        rows = self.rows(match_id) if last else rows
        return self._fold(Log(Match(match_id, key)), rows) if key and rows else None

    def rows(self, match_id: int, first: int = 1) -> list[EventRow]:
        sql = "SELECT number, now, date, event FROM events WHERE match_id = ? AND number >= ? ORDER BY number"
        return [EventRow(*row) for row in self._db.run(sql, match_id, first)]

    def with_key(self, key: str) -> int | None:
        match_id: int | None = self._db.value("SELECT id FROM matches WHERE key = ?", key)
        return match_id

    def add(self, start: StartMatch, now: float) -> Log:
        return self.perform(self.blank(new_key()), start, now)

    def blank(self, key: str) -> Log:
        return Log(Match(self._db.insert("matches", key=key), key))

    def practice(self, rules: RuleSet, now: float) -> Log:
        """The match that holds the checks made under these rules outside any match. Made on first use."""
        found = (card.id for card in self._scorecards("practice") if card.rules == rules)
        start = StartMatch((Player("1"), Player("2")), Terms(rules), 0, practice=True)
        return self.log(next(found, 0)) or self.add(start, now)

    def perform(self, log: Log, command: Command, now: float, seen: Seen = _UNSEEN) -> Log:
        """`log` must have been read in this transaction. Raises what `decide` does."""
        date = datetime.now().astimezone()
        events = enumerate(decide(log, command, seen, now), log.length + 1)
        return self.append(log, [EventRow.of(Moment(number, now, date), event) for number, event in events])

    def append(self, log: Log, rows: Sequence[EventRow]) -> Log:
        if not rows:
            return log
        longer = self._fold(log, rows)
        self._write(longer.match, rows, summed_up=longer.stamp(GAME, TERMS, RESULTS) > log.length)
        return longer

    def rewrite(self, match: Match, rows: Sequence[EventRow]) -> None:
        """Gives a match another log, which folds to `match`."""
        self._db.run("DELETE FROM events WHERE match_id = ?", match.id)
        self._write(match, rows, summed_up=True)

    def _write(self, match: Match, rows: Sequence[EventRow], summed_up: bool) -> None:
        for row in rows:
            self._db.run("INSERT INTO events VALUES (?, ?, ?, ?, ?)", match.id, *row)
        columns = {"watched_until": match.game.watched_until, **(summary(match) if summed_up else {})}
        changes = ", ".join(f"{name} = ?" for name in columns)
        self._db.run(f"UPDATE matches SET {changes} WHERE id = ?", *columns.values(), match.id)

    def delete(self, match_id: int) -> None:
        self._db.run("DELETE FROM matches WHERE id = ?", match_id)

    def played(self, most: int = -1) -> list[Scorecard]:
        """Newest first."""
        return self._scorecards("NOT practice ORDER BY started DESC, id DESC LIMIT ?", most)

    def stop_clocks(self, moment: float) -> list[int]:
        """Pause every running clock as it stood at `moment`. Returns the ids of their matches."""
        running = [row["id"] for row in self._db.run("SELECT id FROM matches WHERE watched_until NOT NULL")]
        for log in filter(None, map(self.log, running)):
            self.perform(log, StopForDowntime(), moment)
        return running

    def any_deadline_after(self, moment: float) -> bool:
        return bool(self._db.value("SELECT 1 FROM matches WHERE watched_until > ? LIMIT 1", moment))

    def _fold(self, log: Log, rows: Sequence[EventRow]) -> Log:
        with naming_faults(self._db.path):
            log = log.extended(row.record() for row in rows)
        with self._folding:
            self._folded.pop(log.match.id, None)
            self._folded[log.match.id] = rows[-1], log
            if len(self._folded) > _FOLDED_LOGS:
                del self._folded[next(iter(self._folded))]
        return log

    def _scorecards(self, condition: str, *values: object) -> list[Scorecard]:
        rows = self._db.run(f"SELECT scorecard, key, copy_of FROM matches WHERE {condition}", *values)
        with naming_faults(self._db.path):
            return [
                replace(decode(card, type=Scorecard), first_key=copy_of or key, is_copy=bool(copy_of))
                for card, key, copy_of in rows
            ]

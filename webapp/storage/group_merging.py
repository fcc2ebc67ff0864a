"""Takes another database's groups and nights into this one, after its matches. Each is known by its key.

They hold no scores, only the keys of matches, so nothing here can count a game twice.
"""

import sqlite3
from dataclasses import replace
from typing import Any, NamedTuple

from webapp.game.groups.group_commands import AbsorbCopy
from webapp.game.groups.night import Night
from webapp.storage.database import Database
from webapp.storage.encoding import EventRow, in_common
from webapp.storage.groups import Groups, Nights
from webapp.storage.logs import Logs
from webapp.storage.matches import Matches


class _Incoming(NamedTuple):
    key: str
    rows: list[EventRow]
    state: Any


class GroupMerger:
    def __init__(self, database: Database, other: sqlite3.Connection) -> None:
        """Reads them all, so that damage fails now, and not on a page."""
        self._groups, self._nights, self._matches = Groups(database), Nights(database), Matches(database)
        self._their_groups, self._their_nights = _read(self._groups, other), _read(self._nights, other)

    def take_all(self) -> int:
        """Inside a transaction. Returns how many gained something."""
        return sum(map(self._take_group, self._their_groups)) + sum(map(self._take_night, self._their_nights))

    def _take_group(self, theirs: _Incoming) -> bool:
        log = self._groups.log_with_key(theirs.key) or self._groups.blank(theirs.key)
        common = in_common(self._groups.rows(log.state.id), theirs.rows)
        if common == log.length:
            longer = self._groups.append(log, theirs.rows[common:])
        else:
            parted = self._groups.folded(theirs.rows[:common]).state
            longer = self._groups.perform(log, AbsorbCopy(theirs.state, parted), now=0)
        return longer.length > log.length

    def _take_night(self, theirs: _Incoming) -> bool:
        """The one that is further on holds, unless that would take a played table out of the night here."""
        log = self._nights.log_with_key(theirs.key) or self._nights.blank(theirs.key)
        ours: Night = log.state
        common = in_common(self._nights.rows(ours.id), theirs.rows)
        is_further = common == log.length or len(theirs.state.rounds) > len(ours.rounds)
        dropped = (self._matches.log_with_key(key) for key in ours.keys - theirs.state.keys)
        matches = [each.match for each in dropped if each]
        if common == len(theirs.rows) or not is_further or any(match.has_been_played for match in matches):
            return False
        for match in matches:
            self._matches.delete(match.id)
        self._nights.rewrite(replace(theirs.state, id=ours.id, key=ours.key), theirs.rows)
        return True


def _read(logs: Logs[Any], other: sqlite3.Connection) -> list[_Incoming]:
    incoming = []
    for number, key in other.execute(f"SELECT id, key FROM {logs.TABLE} ORDER BY id").fetchall():
        if not (rows := logs.rows_in(other, number)):
            raise ValueError("a log has no events")
        incoming.append(_Incoming(key, rows, logs.folded(rows).state))
    return incoming

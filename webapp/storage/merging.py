"""Takes another meldcam database into this one, and loses nothing of either.

A match is known by its key. If one file has it further on, that one holds. If it went on differently in
each, both are kept, as two matches.
"""

import sqlite3
from collections.abc import Sequence
from itertools import takewhile

from webapp.game.checks.commands import ShowRuling
from webapp.game.log import Log
from webapp.game.match.commands.turns import StopForDowntime
from webapp.game.match.state import Match
from webapp.storage.checks import Checks, check_in
from webapp.storage.database import Database
from webapp.storage.encoding import EDIT_LIST, EventRow
from webapp.storage.format_1 import IMPORTED
from webapp.storage.formats import upgrade
from webapp.storage.matches import Matches, new_key
from webapp.storage.sightings import Sightings

Rows = Sequence[EventRow]
_NO_GAME = 0


def merge(database: Database, other: sqlite3.Connection) -> list[int]:
    """Returns the ids of the matches that gained something. `other`, of any format, is upgraded in place.

    It is one transaction, and doing it again changes nothing. This database's settings stay.
    """
    other.row_factory = sqlite3.Row
    upgrade(other, other.execute("PRAGMA user_version").fetchone()[0])
    with database.transaction():
        merger = _Merger(database, other)
        gained = [merger.take(match) for match in other.execute("SELECT * FROM matches ORDER BY id")]
    return [match_id for match_id in gained if match_id]


class _Merger:
    def __init__(self, database: Database, other: sqlite3.Connection) -> None:
        self._db, self._other = database, other
        self._matches, self._checks = Matches(database), Checks(database)
        self._sightings = Sightings(database)
        self._alive = dict(other.execute("SELECT name, value FROM settings").fetchall()).get("alive", 0)

    def take(self, stored: sqlite3.Row) -> int | None:
        sql = "SELECT number, now, date, event FROM events WHERE match_id = ? ORDER BY number"
        theirs = [EventRow(*row) for row in self._other.execute(sql, [stored["id"]])]
        log, ours = self._counterpart(stored, theirs)
        grows = not (ours and _holds_all_of(ours, theirs))
        if grows:
            log = self._replace_log(log.match, ours, theirs)
        took = self._take_checks(stored, log.match, len(theirs) if grows else _common(ours, theirs))
        return log.match.id if (grows or took) and not log.match.practice else None

    def _counterpart(self, stored: sqlite3.Row, theirs: Rows) -> tuple[Log, Rows]:
        """The match here that is a later state of theirs, or else an earlier one, or else a blank one."""
        first_key = stored["copy_of"] or stored["key"]
        kin = self._db.run("SELECT id FROM matches WHERE coalesce(copy_of, key) = ?", first_key)
        states = [
            (log, self._matches.rows(row["id"])) for row in kin if (log := self._matches.log(row["id"]))
        ]
        later = [(log, ours) for log, ours in states if _holds_all_of(ours, theirs)]
        if found := later or [(log, ours) for log, ours in states if _holds_all_of(theirs, ours)]:
            return found[0]
        log = self._matches.blank(new_key() if self._matches.with_key(stored["key"]) else stored["key"])
        if log.match.key != first_key:
            self._db.run("UPDATE matches SET copy_of = ? WHERE id = ?", first_key, log.match.id)
        return log, []

    def _replace_log(self, match: Match, ours: Rows, theirs: Rows) -> Log:
        sql = "UPDATE checks SET game = ? WHERE match_id = ? AND game > ?"
        self._db.run(sql, _NO_GAME, match.id, _common(ours, theirs))
        self._db.run("DELETE FROM events WHERE match_id = ?", match.id)
        log = self._matches.append(Log(Match(match.id, match.key)), theirs)
        if ours and log.match.is_playing:  # Here, that number may be another check's: even a rack's.
            log = self._matches.perform(log, ShowRuling(None), self._alive)
        self._checks.delete_outlived(log.match)
        self._sightings.delete_after(log.match, _common(ours, theirs))
        self._sightings.delete_outlived(log.match)
        return self._matches.perform(log, StopForDowntime(), self._alive)

    def _take_checks(self, stored: sqlite3.Row, match: Match, common: int) -> bool:
        """`common` events are the same in both logs, so a later stamp names no game here."""
        sql = "UPDATE matches SET checks_made = max(checks_made, ?) WHERE id = ?"
        self._db.run(sql, stored["checks_made"], match.id)
        sql = "SELECT * FROM checks LEFT JOIN photos ON check_id = id WHERE match_id = ? ORDER BY id"
        took = False
        for row in self._other.execute(sql, [stored["id"]]):
            game = row["game"] if row["game"] <= common else _NO_GAME
            if row["kept"] or (game == match.game.stamp and not match.finished):
                took |= self._take_check(row, match.id, game)
        sql = "SELECT * FROM sightings WHERE match_id = ? AND game = ? AND ended <= ? AND NOT ?"
        for row in self._other.execute(sql, [stored["id"], match.game.stamp, common, match.finished]):
            took |= self._sightings.take(match, row)
        return took

    def _take_check(self, row: sqlite3.Row, match_id: int, game: int) -> bool:
        check_in(row)  # A damaged one must fail now, and not on a page.
        same = "SELECT id, edits FROM checks WHERE match_id = ? AND made = ? AND device = ? AND draft = ?"
        edits = EDIT_LIST.decode(row["edits"])
        for twin in self._db.run(same, match_id, row["made"], row["device"], row["draft"]):
            known = EDIT_LIST.decode(twin["edits"])
            if known[: len(edits)] == edits:
                return False
            if edits[: len(known)] == known:
                sql = "UPDATE checks SET edits = ?, kept = max(kept, ?) WHERE id = ?"
                self._db.run(sql, row["edits"], row["kept"], twin["id"])
                return True
        taken = self._db.value(
            "SELECT 1 FROM checks WHERE match_id = ? AND number = ?", match_id, row["number"]
        )
        check_id = self._db.insert(
            "checks",
            match_id=match_id,
            number=self._checks.next_number(match_id) if taken else row["number"],
            game=game,
            **{name: row[name] for name in ("made", "device", "kept", "rules", "question", "draft", "edits")},
        )
        if row["jpeg"]:
            self._db.insert("photos", check_id=check_id, jpeg=row["jpeg"])
        return True


def _common(ours: Rows, theirs: Rows) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False)))


def _holds_all_of(log: Rows, other: Rows) -> bool:
    """Whether `other` adds no step to `log`: at most a pause, or the like."""
    common = _common(log, other)
    steps, own_steps = ([row for row in rows[common:] if row.record()[1].is_step] for rows in (other, log))
    if not steps:
        return bool(own_steps) or len(log) >= len(other)
    if any(row.now != IMPORTED for row in steps):
        return False
    # Format 1 forgot its steps, so of two states of one match, the later is known only by being further on.
    later, earlier = (Log(Match(0, "")).extended(row.record() for row in rows).match for rows in (log, other))
    has_results = later.results[: len(earlier.results)] == earlier.results
    return has_results and _progress(later) >= _progress(earlier)


def _progress(match: Match) -> tuple[int, ...]:
    entered = sum(entry.total is not None for entry in match.game.sheet.entries)
    return len(match.results), match.finished, len(match.games), match.game.position.turn, entered

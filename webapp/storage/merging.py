"""Takes another meldcam database into this one, and loses no score of either.

A match is known by its key. Where one file's scored games hold the other's, that one holds. Where each has
scored what the other lacks, both are kept, and the newcomer is marked as a copy.
"""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from webapp.game.checks.commands import ShowRuling
from webapp.game.log import Log
from webapp.game.match.commands.turns import StopForDowntime
from webapp.game.match.state import Match
from webapp.storage.checks import Checks, check_in
from webapp.storage.database import Database
from webapp.storage.encoding import EDIT_LIST, EventRow, in_common
from webapp.storage.format_1 import IMPORTED
from webapp.storage.formats import upgrade
from webapp.storage.group_merging import GroupMerger
from webapp.storage.logs import new_key
from webapp.storage.matches import Matches
from webapp.storage.sightings import Sightings

Rows = Sequence[EventRow]
_NO_GAME = 0


class Merged(NamedTuple):
    gained: list[int]
    """The ids of the matches that gained something."""
    copies: int
    """How many of them are new copies of a match that went on differently here."""
    groups: int
    """How many groups and nights gained something."""


class _Incoming(NamedTuple):
    stored: sqlite3.Row
    rows: Rows
    match: Match


def merge(database: Database, other: sqlite3.Connection) -> Merged:
    """`other`, of any format, is upgraded in place. This database's settings stay.

    All is read and checked while play goes on. What is new is then written in one transaction, and doing it
    again changes nothing.
    """
    other.row_factory = sqlite3.Row
    upgrade(other, other.execute("PRAGMA user_version").fetchone()[0])
    merger = _Merger(database, other)
    incoming = map(merger.read, other.execute("SELECT * FROM matches ORDER BY id"))
    news = list(filter(merger.may_add_something, incoming))
    groups = GroupMerger(database, other)
    with database.transaction():
        gained = list(filter(None, map(merger.take, news)))
        return Merged(gained, merger.copies, groups.take_all())


class _Merger:
    def __init__(self, database: Database, other: sqlite3.Connection) -> None:
        self._db, self._other = database, other
        self._matches, self._checks = Matches(database), Checks(database)
        self._sightings = Sightings(database)
        self._alive = dict(other.execute("SELECT name, value FROM settings").fetchall()).get("alive", 0)
        self.copies = 0

    def read(self, stored: sqlite3.Row) -> _Incoming:
        """Damage must fail now, and not on a page."""
        rows = self._matches.rows_in(self._other, stored["id"])
        match = _folded(rows)
        match.require_whole()
        for row in self._other.execute("SELECT * FROM checks WHERE match_id = ?", [stored["id"]]):
            check_in(row)
        return _Incoming(stored, rows, match)

    def may_add_something(self, theirs: _Incoming) -> bool:
        same = self._matches.with_key(theirs.stored["key"])
        sql = "SELECT 1 FROM checks WHERE match_id = ?1 UNION SELECT 1 FROM sightings WHERE match_id = ?1"
        has_pictures = self._other.execute(sql, [theirs.stored["id"]]).fetchone()
        return bool(has_pictures) or not same or self._matches.rows(same) != theirs.rows

    def take(self, theirs: _Incoming) -> int | None:
        match, ours = self._counterpart(theirs)
        common = in_common(ours, theirs.rows)
        grows = not (ours and _holds_all_of(ours, theirs.rows))
        if grows:
            match = self._replace_log(match, ours, theirs)
        took = self._take_checks(theirs.stored, match, len(theirs.rows) if grows else common)
        return match.id if (grows or took) and not match.practice else None

    def _counterpart(self, theirs: _Incoming) -> tuple[Match, Rows]:
        """The match here that is a later state of theirs, or else an earlier one, or else a blank one."""
        key = theirs.stored["key"]
        first_key = theirs.stored["copy_of"] or key
        kin = self._db.run("SELECT id, key FROM matches WHERE coalesce(copy_of, key) = ?", first_key)
        states = [(row, self._matches.rows(row["id"])) for row in kin]
        later = [(row, ours) for row, ours in states if _holds_all_of(ours, theirs.rows)]
        for row, ours in later or [(row, ours) for row, ours in states if _holds_all_of(theirs.rows, ours)]:
            match = theirs.match if ours == theirs.rows else _folded(ours)
            return replace(match, id=row["id"], key=row["key"]), ours
        match = self._matches.blank(new_key() if self._matches.with_key(key) else key).match
        if match.key != first_key:
            self._db.run("UPDATE matches SET copy_of = ? WHERE id = ?", first_key, match.id)
        self.copies += bool(kin)
        return match, []

    def _replace_log(self, old: Match, ours: Rows, theirs: _Incoming) -> Match:
        common, match = in_common(ours, theirs.rows), replace(theirs.match, id=old.id, key=old.key)
        self._db.run("UPDATE checks SET game = ? WHERE match_id = ? AND game > ?", _NO_GAME, match.id, common)
        self._matches.rewrite(match, theirs.rows)
        self._checks.delete_outlived(match)
        self._sightings.delete_after(match, common)
        self._sightings.delete_outlived(match)
        if match.is_playing and (log := self._matches.log(match.id)):
            if ours:  # Here, that number may be another check's: even a rack's.
                log = self._matches.perform(log, ShowRuling(None), self._alive)
            self._matches.perform(log, StopForDowntime(), self._alive)
        return match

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
        sql = "SELECT * FROM sightings WHERE match_id = ? AND game = ? AND ended <= ?"
        for row in self._other.execute(sql, [stored["id"], match.game.stamp, common]):
            took |= self._sightings.take(match, row)
        return took

    def _take_check(self, row: sqlite3.Row, match_id: int, game: int) -> bool:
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


def _folded(rows: Rows) -> Match:
    return Log(Match(0, "")).extended(row.record() for row in rows).match


def _holds_all_of(log: Rows, other: Rows) -> bool:
    """Whether `log` has every game that `other` scored since they parted, and is no less far on."""
    common = in_common(log, other)
    steps, own_steps = ([row for row in rows[common:] if row.record()[1].is_step] for rows in (other, log))
    if not steps:
        return bool(own_steps) or len(log) >= len(other)
    # Format 1 forgot its steps, so of two states of one match, the later is known only by being further on.
    if not own_steps and any(row.now != IMPORTED for row in steps):
        return False
    own, others, shared = _folded(log), _folded(other), _scores(_folded(log[:common]))
    if not _scores(others) - shared <= _scores(own):
        return False
    return not _scores(own) - shared <= _scores(others) or _progress(own) >= _progress(others)


def _scores(match: Match) -> set[tuple[int, ...]]:
    return {(game.number, *game.result.scores.values()) for game in match.games if game.result}


def _progress(match: Match) -> tuple[int, ...]:
    entered = sum(entry.total is not None for entry in match.game.sheet.entries)
    return len(match.results), match.finished, len(match.games), match.game.position.turn, entered

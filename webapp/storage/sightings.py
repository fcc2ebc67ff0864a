"""What the table camera saw of each turn, with one picture. They last only as long as their game."""

import sqlite3
from collections.abc import Callable
from datetime import datetime

from msgspec.json import decode

from webapp.game.camera.sightings import Sighting
from webapp.game.match.state import Match
from webapp.storage.database import Database
from webapp.storage.encoding import to_json

_ONE = "match_id = ? AND ended = ?"


class Sightings:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, match: Match, sighting: Sighting, jpeg: bytes) -> None:
        """To the match's latest game, in place of an earlier sighting of that turn."""
        made = datetime.now().astimezone().isoformat()
        values = match.id, sighting.turn, sighting.ended, match.game.stamp, made, to_json(sighting), jpeg
        self._db.run("INSERT OR REPLACE INTO sightings VALUES (?, ?, ?, ?, ?, ?, ?)", *values)

    def take(self, match: Match, row: sqlite3.Row) -> bool:
        """From another file. Returns whether it was new."""
        decode(row["sighting"], type=Sighting)  # A damaged one must fail now, and not on a page.
        sql = "INSERT OR IGNORE INTO sightings VALUES (?, ?, ?, ?, ?, ?, ?)"
        values = (row[name] for name in ("turn", "ended", "game", "made", "sighting", "jpeg"))
        self._db.run(sql, match.id, *values)
        return bool(self._db.value("SELECT changes()"))

    def save(self, match: Match, sighting: Sighting) -> None:
        sql = f"UPDATE sightings SET sighting = ? WHERE {_ONE}"
        self._db.run(sql, to_json(sighting), match.id, sighting.ended)

    def get(self, match: Match, ended: int) -> Sighting | None:
        """Of the turn before the one with this stamp."""
        stored = self._db.value(f"SELECT sighting FROM sightings WHERE {_ONE}", match.id, ended)
        return decode(stored, type=Sighting) if stored else None

    def any_in(self, match: Match) -> bool:
        return bool(self._db.value("SELECT 1 FROM sightings WHERE match_id = ?", match.id))

    def latest_fault(self, match: Match, is_in_play: Callable[[int], bool]) -> Sighting | None:
        """Among the turns whose ending stamps pass that test. The others were undone."""
        sql = "SELECT ended FROM sightings WHERE match_id = ? AND instr(sighting, ?) ORDER BY ended DESC"
        faults = (row["ended"] for row in self._db.run(sql, match.id, '"outcome":"fault"'))
        return next((self.get(match, ended) for ended in faults if is_in_play(ended)), None)

    def picture(self, match: Match, ended: int) -> bytes | None:
        jpeg: bytes | None = self._db.value(f"SELECT jpeg FROM sightings WHERE {_ONE}", match.id, ended)
        return jpeg

    def delete_after(self, match: Match, length: int) -> None:
        """Those of turns that ended after so many events."""
        self._db.run("DELETE FROM sightings WHERE match_id = ? AND ended > ?", match.id, length)

    def delete_outlived(self, match: Match) -> None:
        """Those of games before the latest. The last game's go two days after they were made."""
        self._db.run("DELETE FROM sightings WHERE match_id = ? AND game != ?", match.id, match.game.stamp)

    def delete_abandoned(self) -> None:
        self._db.run("DELETE FROM sightings WHERE datetime(made) < datetime('now', '-2 days')")

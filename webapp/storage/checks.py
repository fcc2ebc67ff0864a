"""Checked tables and racks, and their photos. Unless kept, they last only as long as their game."""

import sqlite3
from datetime import datetime
from functools import reduce

from msgspec.json import decode

from scorer import RuleSet
from webapp.game.checks.check import Check, Question
from webapp.game.checks.corrections import AddPhoto, Corrections
from webapp.game.checks.draft import Draft
from webapp.game.match.state import Match
from webapp.storage.database import Database
from webapp.storage.encoding import EDIT_LIST, to_json
from webapp.storage.faults import naming_faults

MOST_PER_GAME = 40
_KEEP_PHOTOS = "keep_photos"
_ONE = "match_id = ? AND number = ?"


def check_in(row: sqlite3.Row) -> Check:
    unedited = Corrections(decode(row["draft"], type=Draft))
    return Check(
        id=row["number"],
        match_id=row["match_id"],
        game=row["game"],
        device=row["device"],
        rules=decode(row["rules"], type=RuleSet),
        question=decode(row["question"], type=Question),
        corrections=reduce(Corrections.after, EDIT_LIST.decode(row["edits"]), unedited),
    )


class Checks:
    def __init__(self, database: Database) -> None:
        self._db = database

    @property
    def keep_photos(self) -> bool:
        return bool(self._db.setting(_KEEP_PHOTOS))

    @keep_photos.setter
    def keep_photos(self, keep: bool) -> None:
        self._db.set_setting(_KEEP_PHOTOS, keep)

    def add(self, match: Match, device: str, question: Question, draft: Draft, jpeg: bytes | None) -> Check:
        """To the match's latest game."""
        game, number = match.game, self.next_number(match.id)
        row_id = self._db.insert(
            "checks",
            match_id=match.id,
            number=number,
            game=game.stamp,
            made=datetime.now().astimezone().isoformat(),
            device=device,
            rules=to_json(game.rules),
            question=to_json(question),
            draft=to_json(draft),
        )
        if jpeg:
            self._db.insert("photos", check_id=row_id, jpeg=jpeg)
        oldest = "SELECT id FROM checks WHERE match_id = ? AND NOT kept ORDER BY id DESC LIMIT -1 OFFSET ?"
        self._db.run(f"DELETE FROM checks WHERE id IN ({oldest})", match.id, MOST_PER_GAME)
        return Check(number, match.id, game.stamp, device, game.rules, question, Corrections(draft))

    def next_number(self, match_id: int) -> int:
        self._db.run("UPDATE matches SET checks_made = checks_made + 1 WHERE id = ?", match_id)
        return int(self._db.value("SELECT checks_made FROM matches WHERE id = ?", match_id))

    def get(self, match: Match, check_id: int) -> Check | None:
        return next(iter(self._where(_ONE, match.id, check_id)), None)

    def of_device(self, match: Match, device: str) -> list[Check]:
        """In the latest game, newest first."""
        condition = "match_id = ? AND game = ? AND device = ? ORDER BY id DESC"
        return self._where(condition, match.id, match.game.stamp, device)

    def photo(self, check: Check) -> bytes | None:
        sql = f"SELECT jpeg FROM photos JOIN checks ON check_id = id WHERE {_ONE}"
        jpeg: bytes | None = self._db.value(sql, check.match_id, check.id)
        return jpeg

    def save_question(self, check: Check, question: Question) -> None:
        sql = f"UPDATE checks SET question = ? WHERE {_ONE}"
        self._db.run(sql, to_json(question), check.match_id, check.id)

    def save_corrections(self, check: Check, corrections: Corrections) -> None:
        draft = corrections.draft
        kept = self.keep_photos and draft.corrected and bool(draft.size) and not check.question.sample
        # Pieces that only an added photo shows would be false labels on the first.
        kept = kept and not any(isinstance(step.edit, AddPhoto) for step in corrections.done)
        sql = f"UPDATE checks SET edits = ?, kept = ? WHERE {_ONE}"
        self._db.run(sql, to_json(corrections.edits), kept, check.match_id, check.id)

    def kept(self) -> list[Check]:
        return self._where("kept ORDER BY id")

    def delete_kept(self) -> None:
        self._db.run("DELETE FROM checks WHERE kept")

    def delete_outlived(self, match: Match) -> None:
        """Those of games before the latest, and all once the match has ended."""
        sql = "DELETE FROM checks WHERE match_id = ? AND NOT kept AND (game != ? OR ?)"
        self._db.run(sql, match.id, match.game.stamp, match.finished)

    def delete_abandoned(self) -> None:
        """Those of games that were left unfinished, and those made outside any match."""
        self._db.run("DELETE FROM checks WHERE NOT kept AND datetime(made) < datetime('now', '-2 days')")
        # Every edit lengthens a practice match's log, and it never ends.
        self._db.run("DELETE FROM matches WHERE practice AND id NOT IN (SELECT match_id FROM checks)")

    def _where(self, condition: str, *values: object) -> list[Check]:
        rows = self._db.run(f"SELECT * FROM checks WHERE {condition}", *values)
        with naming_faults(self._db.path):
            return [check_in(row) for row in rows]

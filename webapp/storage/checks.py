"""Checked tables and racks, and their photos. Unless kept, they last only as long as their game."""

import sqlite3

from msgspec.json import decode

from webapp.game.draft import Draft
from webapp.game.match import Check, Game, Match, Question
from webapp.storage.database import Database, to_json

MOST_PER_GAME = 40
_KEEP_PHOTOS = "keep_photos"


def _check(row: sqlite3.Row) -> Check:
    return Check(
        id=row["id"],
        game_id=row["game_id"],
        device=row["device"],
        question=decode(row["question"], type=Question),
        draft=decode(row["draft"], type=Draft),
        earlier_draft=row["earlier_draft"] and decode(row["earlier_draft"], type=Draft),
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

    def add(self, game: Game, device: str, question: Question, draft: Draft, jpeg: bytes | None) -> int:
        check_id = self._db.insert(
            "checks", game_id=game.id, device=device, question=to_json(question), draft=to_json(draft)
        )
        if jpeg:
            self._db.insert("photos", check_id=check_id, jpeg=jpeg)
        oldest = "SELECT id FROM checks WHERE game_id = ? AND NOT kept ORDER BY id DESC LIMIT -1 OFFSET ?"
        self._db.run(f"DELETE FROM checks WHERE id IN ({oldest})", game.id, MOST_PER_GAME)
        return check_id

    def get(self, match: Match, check_id: int) -> Check | None:
        found = self._where(
            "id = ? AND game_id IN (SELECT id FROM games WHERE match_id = ?)", check_id, match.id
        )
        return next(iter(found), None)

    def of_device(self, game: Game, device: str) -> list[Check]:
        """Newest first."""
        return self._where("game_id = ? AND device = ? ORDER BY id DESC", game.id, device)

    def photo(self, check: Check) -> bytes | None:
        jpeg: bytes | None = self._db.value("SELECT jpeg FROM photos WHERE check_id = ?", check.id)
        return jpeg

    def save_question(self, check: Check, question: Question) -> None:
        self._db.run("UPDATE checks SET question = ? WHERE id = ?", to_json(question), check.id)

    def save_draft(self, check: Check, draft: Draft) -> None:
        kept = self.keep_photos and draft.corrected and bool(draft.size) and not check.question.sample
        sql = "UPDATE checks SET earlier_draft = draft, draft = ?, kept = ? WHERE id = ?"
        self._db.run(sql, to_json(draft), kept, check.id)

    def kept(self) -> list[tuple[int, Check]]:
        """Each with the id of its match."""
        sql = "SELECT checks.*, match_id FROM checks JOIN games ON games.id = game_id WHERE kept"
        return [(row["match_id"], _check(row)) for row in self._db.run(sql)]

    def delete_kept(self) -> None:
        self._db.run("DELETE FROM checks WHERE kept")

    def delete_unkept(self, game: Game) -> None:
        self._db.run("DELETE FROM checks WHERE game_id = ? AND NOT kept", game.id)

    def delete_abandoned(self) -> None:
        """Those of games that were left unfinished."""
        old_games = "SELECT id FROM games WHERE datetime(started) < datetime('now', '-2 days')"
        self._db.run(f"DELETE FROM checks WHERE NOT kept AND game_id IN ({old_games})")

    def _where(self, condition: str, *values: object) -> list[Check]:
        return [_check(row) for row in self._db.run(f"SELECT * FROM checks WHERE {condition}", *values)]

"""Matches and their games."""

import json
import secrets
import sqlite3
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from msgspec.json import decode

from scorer import GameScore, RuleSet, rules_from_dict
from webapp.game.clock import Clock
from webapp.game.match import Game, Match
from webapp.game.play import Play
from webapp.game.score_sheet import Entry, Sheet
from webapp.storage.database import Database, to_json


def new_key() -> str:
    return secrets.token_hex(16)


def _timestamp() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


@lru_cache(maxsize=64)
def _rules(text: str) -> RuleSet:
    return rules_from_dict(json.loads(text))


def _match(row: sqlite3.Row) -> Match:
    return Match(
        id=row["id"],
        key=row["key"],
        started=datetime.fromisoformat(row["started"]),
        players=decode(row["players"], type=tuple[str, ...]),
        rules=_rules(row["rules"]),
        hints=bool(row["hints"]),
        practice=bool(row["practice"]),
        finished=bool(row["finished"]),
    )


def _game(row: sqlite3.Row) -> Game:
    return Game(
        id=row["id"],
        match_id=row["match_id"],
        number=row["number"],
        started=datetime.fromisoformat(row["started"]),
        play=decode(row["play"], type=Play),
        sheet=decode(row["sheet"], type=Sheet),
        result=row["result"] and decode(row["result"], type=GameScore),
    )


class Matches:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(
        self, players: tuple[str, ...], rules: RuleSet, starter: int, hints: bool, practice: bool = False
    ) -> Match:
        match_id = self._db.insert(
            "matches",
            key=new_key(),
            started=_timestamp(),
            players=to_json(players),
            rules=to_json(rules.to_dict()),
            hints=hints,
            practice=practice,
        )
        (match,) = self._where("id = ?", match_id)
        self.add_game(match, 1, starter)
        return match

    def get(self, match_id: int) -> Match | None:
        return next(iter(self._where("id = ?", match_id)), None)

    def played(self, most: int = -1) -> list[Match]:
        """Newest first."""
        return self._where("NOT practice ORDER BY id DESC LIMIT ?", most)

    def practice(self, rules: RuleSet) -> Match | None:
        return next((match for match in self._where("practice") if match.rules == rules), None)

    def set_finished(self, match: Match, finished: bool) -> None:
        self._db.run("UPDATE matches SET finished = ? WHERE id = ?", finished, match.id)

    def delete(self, match: Match) -> None:
        self._db.run("DELETE FROM matches WHERE id = ?", match.id)

    def add_game(self, match: Match, number: int, starter: int) -> None:
        self._db.insert(
            "games",
            match_id=match.id,
            number=number,
            started=_timestamp(),
            play=to_json(Play(starter, Clock(match.rules.turn_seconds))),
            sheet=to_json(Sheet((Entry(),) * len(match.players))),
        )

    def games(self, match: Match) -> list[Game]:
        return self._games_where("match_id = ? ORDER BY number", match.id)

    def current_game(self, match: Match) -> Game:
        return self._games_where("match_id = ? ORDER BY number DESC LIMIT 1", match.id)[0]

    def stop_clocks(self, moment: float) -> list[int]:
        """Pause every running clock as it stood at `moment`. Returns the ids of their matches."""
        games = self._games_where("deadline IS NOT NULL")
        for game in games:
            clock = replace(game.play.clock.paused(moment), interrupted=True)
            self.save_play(game, replace(game.play, clock=clock))
        return [game.match_id for game in games]

    def any_deadline_after(self, moment: float) -> bool:
        return bool(self._db.value("SELECT 1 FROM games WHERE deadline > ? LIMIT 1", moment))

    def delete_game(self, game: Game) -> None:
        self._db.run("DELETE FROM games WHERE id = ?", game.id)

    def save_play(self, game: Game, play: Play) -> None:
        sql = "UPDATE games SET play = ?, deadline = ? WHERE id = ?"
        self._db.run(sql, to_json(play), play.clock.deadline, game.id)

    def save_undoably(self, game: Game, play: Play, now: float) -> None:
        self._db.insert("earlier_plays", game_id=game.id, play=to_json(game.play.paused(now)))
        self.save_play(game, play)

    def last_step(self, game: Game) -> int | None:
        """Names what Undo would take back."""
        step: int | None = self._db.value("SELECT max(id) FROM earlier_plays WHERE game_id = ?", game.id)
        return step

    def undo(self, game: Game, now: float) -> None:
        step = self.last_step(game)
        earlier = decode(self._db.value("SELECT play FROM earlier_plays WHERE id = ?", step), type=Play)
        self._db.run("DELETE FROM earlier_plays WHERE id = ?", step)
        self.save_play(game, game.play.undone(earlier, now))

    def save_sheet(self, game: Game, sheet: Sheet) -> None:
        self._db.run("UPDATE games SET sheet = ? WHERE id = ?", to_json(sheet), game.id)

    def save_result(self, game: Game, result: GameScore) -> None:
        self._db.run("UPDATE games SET result = ? WHERE id = ?", to_json(result), game.id)
        self._db.run("DELETE FROM earlier_plays WHERE game_id = ?", game.id)

    def _where(self, condition: str, *values: object) -> list[Match]:
        return [_match(row) for row in self._db.run(f"SELECT * FROM matches WHERE {condition}", *values)]

    def _games_where(self, condition: str, *values: object) -> list[Game]:
        return [_game(row) for row in self._db.run(f"SELECT * FROM games WHERE {condition}", *values)]

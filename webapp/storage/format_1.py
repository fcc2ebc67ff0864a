"""Reads format 1, which stored each game's position, and tells it again as events."""

import json
import sqlite3
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import Any

from msgspec import convert

from scorer import GameScore, RuleSet, rules_from_dict
from webapp.game.checks.check import Question
from webapp.game.checks.corrections import Replace
from webapp.game.checks.draft import Draft
from webapp.game.event_log import Record
from webapp.game.events import Event
from webapp.game.log import Log
from webapp.game.match import events
from webapp.game.match.clock import Clock
from webapp.game.match.game import Game
from webapp.game.match.position import KeptTable
from webapp.game.match.score_sheet import Entry
from webapp.game.match.state import Match, Moment
from webapp.game.match.terms import Player, Terms
from webapp.storage.encoding import EventRow, summary, to_json

IMPORTED = -1.0
"""The host's time of every event that is made here."""


class Format1:
    """Made while the old tables are there, and written out once the new ones are."""

    DROP = "DROP TABLE checks; DROP TABLE earlier_plays; DROP TABLE games; DROP TABLE matches;"

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._matches = connection.execute("SELECT * FROM matches").fetchall()
        self._games = self._grouped("games", "match_id", "number")
        self._plays = self._grouped("earlier_plays", "game_id", "id")
        self._checks = self._grouped("checks", "game_id", "id")
        self._last_ids = {name: last for name, last in connection.execute("SELECT * FROM sqlite_sequence")}

    def write_as_format_2(self) -> None:
        for name in self._last_ids.keys() & {"matches", "checks"}:
            self._insert("sqlite_sequence", name=name, seq=self._last_ids[name])
        for old in self._matches:
            records: list[Record] = [
                (Moment(number, IMPORTED, datetime.fromisoformat(date)), event)
                for number, (date, event) in enumerate(self._events(old), 1)
            ]
            match = Log(Match(old["id"], old["key"])).extended(records).match
            self._write_match(match, records)
            for stored, game in zip(self._games[match.id], match.games, strict=True):
                for check in self._checks.get(stored["id"], ()):
                    self._write_check(check, match, game)

    def _events(self, old: sqlite3.Row) -> Iterator[tuple[str, Event]]:
        names, rules = json.loads(old["players"]), rules_from_dict(json.loads(old["rules"]))
        players, terms = tuple(map(Player, names)), Terms(rules, bool(old["hints"]))
        for game in self._games[old["id"]]:
            date, play = game["started"], json.loads(game["play"])
            if game["number"] > 1:
                yield date, events.GameDealt(names[play["starter"]])
            else:
                starter, practice = names[play["starter"]], bool(old["practice"])
                yield old["started"], events.MatchStarted(players, terms, starter, practice)
                if date != old["started"]:  # Dealing it again gives the game its own date.
                    yield date, events.MatchRevised(players, terms)
            yield from ((date, event) for event in self._course_of(game, rules))
        if old["finished"]:
            yield date, events.MatchEnded()

    def _course_of(self, game: sqlite3.Row, rules: RuleSet) -> Iterator[Event]:
        for seat, held in enumerate(json.loads(game["sheet"])["entries"]):
            entry = convert({**held, "counted": bool(held["pieces"])}, Entry)
            if entry != Entry():
                yield events.RackEntered(game["number"], seat, entry)
        for row in (*self._plays.get(game["id"], ()), game):
            play = json.loads(row["play"])
            if any(play[name] for name in ("begun", "added", "opened", "shown")):
                yield _position(play, rules)
        if game["result"]:
            yield events.GameScored(game["number"], convert(json.loads(game["result"]), GameScore))

    def _write_match(self, match: Match, records: list[Record]) -> None:
        self._insert(
            "matches",
            id=match.id,
            key=match.key,
            checks_made=self._last_ids.get("checks", 0),
            watched_until=match.game.watched_until,
            **summary(match),
        )
        for record in records:
            self._insert("events", match_id=match.id, **EventRow.of(*record)._asdict())

    def _write_check(self, old: sqlite3.Row, match: Match, game: Game) -> None:
        asked = json.loads(old["question"])
        asked["player"] = game.players[asked["seat"]]
        asked["stamp"] = game.position.stamp if asked["turn"] == game.position.turn else 0
        if asked["turn"] > 1 and not asked["late"]:
            asked["previous_seat"] = (asked["seat"] - 1) % len(game.players)
        first, *later = (_draft(text) for text in (old["earlier_draft"], old["draft"]) if text)
        self._insert(
            "checks",
            id=old["id"],
            match_id=match.id,
            number=old["id"],
            game=game.stamp,
            made=game.started.isoformat(),
            device=old["device"],
            kept=old["kept"],
            rules=to_json(game.rules),
            question=to_json(convert(asked, Question)),
            draft=to_json(first),
            edits=to_json([Replace(draft) for draft in later]),
        )

    def _grouped(self, table: str, by: str, order: str) -> dict[int, list[sqlite3.Row]]:
        rows = self._connection.execute(f"SELECT * FROM {table} ORDER BY {by}, {order}")
        return {key: list(group) for key, group in groupby(rows, lambda row: row[by])}

    def _insert(self, table: str, **columns: object) -> None:
        names, marks = ", ".join(columns), ", ".join("?" * len(columns))
        self._connection.execute(f"INSERT INTO {table} ({names}) VALUES ({marks})", [*columns.values()])


def _position(play: dict[str, Any], rules: RuleSet) -> Event:
    old, added = play["clock"], float(play["added"])
    allowance = rules.turn_seconds + added
    if old["deadline"] is None:
        clock = Clock(allowance - old["banked"], None, added, "downtime" if old["interrupted"] else "pause")
    else:
        clock = Clock(0.0, old["deadline"] - allowance, added)
    table = convert(play["table"], KeptTable)
    return events.PositionImported(
        play["begun"], play["turn"], clock, tuple(play["opened"]), table, play["shown"]
    )


def _draft(text: str) -> Draft:
    """There, a caution's `meld` was the number of one piece of its row."""
    old = json.loads(text)
    old["cautions"] = [
        {
            "caution": {**caution, "meld": None},
            "numbers": next((row for row in old["rows"] if caution["meld"] in row), []),
        }
        for caution in old["cautions"]
    ]
    return convert(old, Draft)

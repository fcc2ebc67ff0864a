"""Kills the server with SIGKILL during play, again and again, and looks for acknowledged taps that were lost.

    python benchmarks/crash.py [--rounds 200]

Several matches are played at once, as fast as the server answers: turns, racks, scores, Undo, Redo and
corrections, and in every fourth round photos. The files that a kill leaves must hold every tap that was
acknowledged, and at most the one tap that was still unanswered. The server is started on them, and that tap
is sent again: it must count exactly once. Exits 1 on any difference.
"""

import argparse
import http.client
import io
import random
import secrets
import shutil
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image
from serving import Device, Server

from vision.shipped import SAMPLE_IMAGES
from webapp.storage.checks import Checks
from webapp.storage.database import Database
from webapp.storage.matches import Matches

MATCHES = 3
PLAYERS = 4
PHOTO_ROUNDS = 4


@dataclass(frozen=True)
class Score:
    """What Undo takes back."""

    turn: int = 1
    added: int = 0
    totals: tuple[int | None, ...] = (None,) * PLAYERS
    is_over: bool = False
    wins: tuple[int, ...] = ()
    on_sheet: bool = False


@dataclass(frozen=True)
class State:
    score: Score = Score()
    checks: int = 0
    edits: int | None = None
    """Of the latest check, while its game is the latest."""
    has_photo: bool = False


@dataclass(frozen=True)
class Tap:
    kind: str
    path: str
    form: dict[str, object]
    leads_to: State
    token: str = field(default_factory=lambda: secrets.token_hex(8))


class Table:
    """One match, and what must be stored of it."""

    def __init__(self, invitation: str, seed: int, jpeg: bytes) -> None:
        self.device, self.random, self.jpeg = Device(invitation), random.Random(seed), jpeg
        self.id = int(urlsplit(invitation).path.split("/")[2])
        self.state, self.acknowledged = State(), Counter[str]()
        self.done: list[Score] = []
        self.undone: list[Score] = []
        self.unanswered: Tap | None = None

    def steps(self) -> Iterator[tuple[str, str, dict[str, object], Score]]:
        score = self.state.score
        game, seat = len(score.wins) + (not score.is_over), self.random.randrange(1, PLAYERS)
        if self.done:
            yield "undo", "undo", {}, self.done[-1]
        if self.undone:
            yield "undo", "redo", {}, self.undone[-1]
        if score.is_over:
            yield "scoring", "games", {"after": game}, Score(wins=score.wins)
            return
        turn = {"turn": self.device.get().turn}
        totals = score.totals if score.on_sheet else Score().totals
        ended = replace(score, turn=score.turn + 1, added=0, totals=totals, on_sheet=False)
        yield "clock", "clock", {"do": "end", **turn}, ended
        yield "clock", "clock", {"do": "extend", **turn}, replace(score, added=score.added + 30)
        seat, total = (0, 0) if score.totals[0] is None else (seat, (score.totals[seat] or 0) % 99 + 1)
        entered = replace(
            score, totals=(*score.totals[:seat], total, *score.totals[seat + 1 :]), on_sheet=True
        )
        yield "scoring", f"games/{game}/total", {"seat": seat, "total": total}, entered
        if None not in score.totals:
            losses = [-(total or 0) for total in score.totals[1:]]
            figures = " ".join(map(str, [-sum(losses), *losses]))
            scored = replace(score, is_over=True, wins=(*score.wins, -sum(losses)))
            yield "scoring", f"games/{game}/confirm", {"figures": figures}, scored

    def next_tap(self, with_photos: bool) -> Tap:
        state, taps = self.state, []
        if with_photos and self.random.random() < 0.5:
            return Tap("photo", "checks", {}, State(state.score, state.checks + 1, 0, has_photo=True))
        for kind, path, form, score in self.steps():
            same_game = len(score.wins) - score.is_over == len(state.score.wins) - state.score.is_over
            leads_to = replace(state, score=score) if same_game else State(score, state.checks)
            taps.append(Tap(kind, path, form, leads_to))
        if state.edits is None or state.edits > 20:
            taps.append(
                Tap("correction", "checks", {"ask": "melds"}, State(state.score, state.checks + 1, 0))
            )
        else:
            edit, edited = {"edit": "type", "piece": "r7"}, replace(state, edits=state.edits + 1)
            taps.append(Tap("correction", f"checks/{state.checks}/edit", edit, edited))
        return self.random.choice(taps)

    def send(self, tap: Tap) -> None:
        self.unanswered = tap
        if tap.kind == "photo":
            reply = self.device.upload(self.jpeg, tap.token)
        else:
            reply = self.device.post(tap.path, tap.token, **tap.form)
        if reply.status != 303:
            raise RuntimeError(f"{tap} was refused with status {reply.status}: {reply.text}")
        if tap.kind == "undo":
            back, forth = (self.done, self.undone) if tap.path == "undo" else (self.undone, self.done)
            back.pop()
            forth.append(self.state.score)
        elif tap.leads_to.score != self.state.score:
            self.done.append(self.state.score)
            self.undone.clear()
        self.state, self.unanswered = tap.leads_to, None
        self.acknowledged[tap.kind] += 1

    def play_until_killed(self, playing: threading.Event, with_photos: bool) -> None:
        try:
            while True:
                self.send(tap := self.next_tap(with_photos))
                if tap.kind == "photo" or not with_photos:
                    playing.set()
        except (OSError, http.client.HTTPException):
            pass

    def stored(self, database: Database) -> State:
        log, checks = Matches(database).log(self.id), Checks(database)
        assert log
        game = log.match.game
        wins = tuple(max(result.scores.values()) for result in log.match.results)
        totals = tuple(entry.total for entry in game.sheet.entries)
        score = Score(
            game.position.turn, round(game.clock.added), totals, game.is_over, wins, game.position.scoring
        )
        made = database.value("SELECT checks_made FROM matches WHERE id = ?", self.id)
        if not (check := checks.get(log.match, made)):
            return State(score, made)
        if jpeg := checks.photo(check):
            Image.open(io.BytesIO(jpeg)).load()
        return State(score, made, len(check.corrections.edits), has_photo=bool(jpeg))

    def verify(self, database: Database) -> bool:
        """Returns whether a tap had been stored but not yet answered."""
        stored = self.stored(database)
        if stored not in (self.state, self.unanswered and self.unanswered.leads_to):
            sys.exit(f"LOST OR MISCOUNTED: acknowledged {self.state}, but the files hold {stored}")
        return stored != self.state


@contextmanager
def copy_of(data: str) -> Iterator[Database]:
    """The server itself must be the first to open what the kill left."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(data, folder, dirs_exist_ok=True)
        with closing(Database(Path(folder))) as database:
            yield database


def small_photo() -> bytes:
    image, jpeg = Image.open(SAMPLE_IMAGES / "opening-27.jpg"), io.BytesIO()
    image.thumbnail((900, 900))
    image.save(jpeg, "JPEG")
    return jpeg.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=200)
    rounds, dice, unanswered, stored = parser.parse_args().rounds, random.Random(0), 0, 0
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
        host, jpeg = Device(server.url), small_photo()
        tables = [Table(host.set_up_match(turn_seconds=3600), seed, jpeg) for seed in range(MATCHES)]
        for number in range(1, rounds + 1):
            with ThreadPoolExecutor(MATCHES) as pool:
                playing, photographer = [threading.Event() for _ in tables], number % (PHOTO_ROUNDS * MATCHES)
                games = [
                    pool.submit(table.play_until_killed, playing[n], photographer == n * PHOTO_ROUNDS)
                    for n, table in enumerate(tables)
                ]
                for each in playing:
                    each.wait(60)
                time.sleep(dice.uniform(0.02, 0.25))
                server.kill()
            for game in games:
                game.result()
            with copy_of(data) as database:
                stored += sum(table.verify(database) for table in tables)
            server.start()
            for table in tables:
                if table.unanswered:
                    unanswered += 1
                    table.send(table.unanswered)
            if number % 20 == 0:
                print(f"round {number}", file=sys.stderr)
        server.kill()
        with copy_of(data) as database:
            for table in tables:
                table.verify(database)
            integrity = database.value("PRAGMA integrity_check")
    kinds = sum((table.acknowledged for table in tables), Counter[str]())
    print(f"{rounds} kills, {kinds.total()} acknowledged taps, none lost: {dict(kinds.most_common())}")
    print(f"{unanswered} taps were cut off, {stored} of them after being stored; each retry counted once")
    print(f"SQLite's integrity check: {integrity}")
    sys.exit(integrity != "ok")


if __name__ == "__main__":
    main()

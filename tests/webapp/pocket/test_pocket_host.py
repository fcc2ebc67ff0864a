"""The browser's host, with this test in the place of the workers' JavaScript."""

import io
import json
import re
import time
from types import SimpleNamespace
from urllib.parse import urljoin

import pytest
from werkzeug.datastructures import FileStorage, Headers
from werkzeug.test import encode_multipart

from vision.shipped import SAMPLE_IMAGES
from webapp.pocket import side
from webapp.pocket.host import Host
from webapp.pocket.hosting import Date

ROOT = "https://example.org/one's%20site/app"


def buffer(data):
    return SimpleNamespace(to_bytes=lambda: data)


class Worker:
    def __init__(self, folder):
        self.folder, self.jobs = folder, 0
        self.host = Host(str(folder), ROOT, "pl-PL,en")

    def restart(self):
        self.host.close()
        self.__init__(self.folder)

    def receive(self, path, form=None, headers=()):
        boundary, body = encode_multipart(form or {})
        headers = [*headers, ("Content-Type", f'multipart/form-data; boundary="{boundary}"')]
        return self.host.receive(
            "POST" if form else "GET", urljoin(f"{ROOT}/", path), json.dumps(headers), buffer(body)
        )

    def attempt(self, exchange):
        outcome = self.host.attempt(exchange)
        if work := outcome.get("work"):
            self.jobs += 1
            exchange.worked(buffer(side.run(buffer(work))["result"]))
        return outcome

    def finish(self, exchange):
        while "work" in (outcome := self.attempt(exchange)):
            pass
        reply = outcome["reply"]
        page = SimpleNamespace(status=reply["status"], headers=Headers(reply["headers"]), body=reply["body"])
        if location := page.headers.get("Location"):
            page = self.ask(location)
            page.url = urljoin(ROOT, location)
        return page

    def ask(self, path, headers=(), **form):
        return self.finish(self.receive(path, form, headers))

    def set_up(self, preset="classic"):
        return self.ask("matches", player=["Ana", "Ben"], preset=preset, starter=0, hints="on")

    def tap(self, path, **form):
        seen = re.search(rb'data-seen="(\d+)"', self.ask("m/1/").body)[1].decode()
        return self.ask(f"m/1/{path}", seen=seen, **form)


@pytest.fixture
def worker(tmp_path):
    worker = Worker(tmp_path)
    yield worker
    worker.host.close()


def test_a_match_needs_no_key_and_stays_under_the_sub_path(worker):
    page = worker.set_up()
    assert page.status == 200 and page.url.replace("%27", "'") == f"{ROOT}/m/1/"
    assert "frame-ancestors 'self'" in page.headers["Content-Security-Policy"]
    assert "Set-Cookie" not in page.headers


def test_the_language_is_the_browsers_until_another_is_chosen(worker):
    assert b'<html lang="pl"' in worker.ask("history").body
    worker.ask("history?lang=pt")
    worker.restart()
    assert b'<html lang="pt-BR"' in worker.ask("history").body


def test_a_photo_is_read_aside_once_and_its_check_outlasts_a_restart(worker):
    worker.set_up()
    upload = worker.receive("m/1/checks", {"ask": "melds", "sample": "valid-table"})
    assert set(worker.host.attempt(upload)) == {"work"}
    assert worker.tap("clock", do="start").headers["X-Clock"].startswith("running")
    page = worker.finish(upload)
    assert (page.status, worker.jobs) == (200, 1) and page.url.endswith("/checks/1")
    worker.restart()
    assert worker.ask(page.url).status == 200


def test_a_photo_belongs_to_the_turn_in_which_it_was_sent(worker):
    worker.set_up()
    worker.tap("clock", do="start")
    upload = worker.receive("m/1/checks", {"ask": "opening", "sample": "opening-27"})
    worker.host.attempt(upload)
    worker.tap("clock", do="end")
    worker.finish(upload)
    services = worker.host.app.extensions["meldcam"]
    match = services.matches.log(1).match
    assert (services.checks.get(match, 1).question.seat, match.game.position.seat) == (0, 1)


def test_a_camera_frame_of_an_earlier_game_is_not_taken_for_this_ones(worker):
    def frame():
        photo = FileStorage(io.BytesIO((SAMPLE_IMAGES / "valid-table.jpg").read_bytes()), "camera.jpg")
        return worker.receive("m/1/camera/frames", {"frame": 1, "turn": 0, "rested_at": 0, "photo": photo})

    worker.set_up()
    worker.tap("camera/start")
    worker.tap("clock", do="start")
    assert worker.finish(frame()).status == 200
    late = frame()
    assert "work" in worker.attempt(late) and "work" in worker.attempt(late)
    worker.tap("abandon")
    worker.tap("games", after=1)
    assert worker.finish(late).status == 503


def test_the_readers_refusal_reaches_the_page(worker):
    worker.set_up("cards")
    assert worker.ask("m/1/checks", ask="melds", sample="valid-table").status == 422


def test_a_hint_is_solved_aside_once(worker):
    worker.set_up()
    page = worker.ask("m/1/checks", ask="hint", sample="rack", seat=0)
    assert worker.ask(page.url).status == 200
    assert worker.jobs == 2


def test_a_waiting_page_is_put_aside_until_the_match_changes(worker):
    version = worker.set_up().headers["X-Version"]
    worker.host.news()
    waiting = worker.receive("m/1/", headers=[("X-Seen", version), ("X-Wait", "yes")])
    assert 0 < worker.host.attempt(waiting)["seconds"] <= 5
    assert not worker.host.news()["changed"]
    worker.tap("clock", do="start")
    assert worker.host.news()["changed"]
    assert worker.finish(waiting).headers["X-Version"] != version


def test_choosing_a_box_loads_its_networks_behind_the_page(worker):
    worker.set_up("cards")
    [work] = worker.host.news()["background"]
    assert b"french" in work


def test_a_game_is_under_way_from_its_first_turn_to_its_end(worker):
    worker.set_up()
    assert not worker.host.is_in_mid_game()
    worker.tap("clock", do="start")
    worker.restart()
    assert worker.host.is_in_mid_game()
    worker.tap("abandon")
    assert not worker.host.is_in_mid_game()


def test_the_clock_runs_while_the_page_is_suspended_and_stops_when_it_is_closed(worker, monkeypatch):
    def clock():
        phase, left, _ = worker.ask("m/1/").headers["X-Clock"].split()
        return phase, round(float(left))

    date = time.time() + 100
    monkeypatch.setattr(time, "time", lambda: date)
    worker.set_up()
    worker.tap("clock", do="start")
    date += 25
    worker.host.beat()
    assert clock() == ("running", 35)
    date += 3600
    worker.restart()
    assert clock() == ("paused", 35)


def test_setting_the_date_back_does_not_turn_the_clock_back(monkeypatch):
    dates = iter([100, 110, 50, 55])
    monkeypatch.setattr("webapp.pocket.hosting.time", SimpleNamespace(time=lambda: next(dates)))
    now = Date()
    assert [now(), now(), now()] == [110, 110, 115]

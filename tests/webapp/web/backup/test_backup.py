"""Back up and Restore on the history page."""

import io
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from webapp.storage.database import FILE_NAME
from webapp.web.backup import views as backup

FORMATS = Path(__file__).parents[2] / "storage" / "formats"


@pytest.fixture
def elsewhere(evening, tmp_path_factory):
    """Another laptop."""
    other = type(evening)(tmp_path_factory.mktemp("other"), evening.reading_of, evening.compiled_templates)
    yield other
    other.services.close()


@pytest.fixture
def saved(evening, phone):
    """The backup of a match with one game scored, and a photo in the second."""
    phone.score(0, 7, 35)
    phone.post("games", after=1)
    phone.photograph("r4 r5 r6")
    return back_up(evening)


def back_up(evening):
    return evening.host.client.get("/history/backup").data


def restore(evening, content):
    return evening.host.post("/history/restore", backup=(io.BytesIO(content), "meldcam.sqlite3"))


def scores(evening):
    return evening.host.client.get("/history/scores.json").json["matches"]


def contents(evening):
    tables = ("matches", "events", "checks", "photos", "settings")
    return [[tuple(row) for row in evening.services.database.run(f"SELECT * FROM {name}")] for name in tables]


def edited(content, script):
    with closing(sqlite3.connect(":memory:")) as file:
        file.deserialize(content[:18] + b"\1\1" + content[20:])
        file.executescript(script)
        return file.serialize()


def test_a_backup_is_a_dated_download_that_opens_as_the_database_itself(evening, saved, elsewhere):
    response = evening.host.client.get("/history/backup")
    assert response.headers["Content-Disposition"].startswith("attachment; filename=meldcam-20")
    assert "no-store" in response.headers["Cache-Control"]
    assert evening.services.host_key.encode() not in saved

    elsewhere.services.close()
    (elsewhere.folder / FILE_NAME).write_bytes(saved)
    elsewhere.restart(clock_reads=5)
    elsewhere.host.get(f"/?key={elsewhere.services.host_key}")
    assert scores(elsewhere) == scores(evening) != []


def test_restoring_adds_a_match_with_its_key_and_photo_and_keeps_what_is_there(evening, saved, elsewhere):
    theirs = elsewhere.match(players=["Zoë", "Yan"])
    theirs.score(0, 9)
    theirs.post("games", after=1)
    theirs.tap("start")
    assert "Matches added or brought up to date: 1." in restore(elsewhere, saved).text
    assert [match["games"][0]["scores"] for match in scores(elsewhere)] == [
        {"Ana": 42, "Ben": -7, "Cal": -35},
        {"Zoë": 9, "Yan": -9},
    ]
    assert theirs.get().clock[0] == "running"
    assert elsewhere.stranger().get(evening.invitation.replace("/m/1/", "/m/2/")).status == 200
    assert [row[1] for row in contents(elsewhere)[3]] == [row[1] for row in contents(evening)[3]] != []


def test_an_older_backup_takes_nothing_back(evening, phone, saved):
    phone.score(3, 0, 4, game=2)
    before = scores(evening)
    restore(evening, saved)
    assert scores(evening) == before
    assert "is here already" in restore(evening, saved).text


def test_a_deleted_match_comes_back(evening, saved):
    before = scores(evening)[0]["games"]
    evening.host.post("/history/1/delete")
    assert scores(evening) == []
    restore(evening, saved)
    assert scores(evening)[0]["games"] == before


def test_open_pages_learn_of_a_match_that_was_brought_up_to_date(evening, phone, elsewhere):
    restore(elsewhere, back_up(evening))
    version = elsewhere.services.hosting.changes.version(1)
    phone.tap("end")
    evening.wait(10)
    restore(elsewhere, back_up(evening))
    assert elsewhere.services.hosting.changes.version(1) != version
    clock = elsewhere.host.get("/m/1/")
    assert (clock.player, clock.clock) == ("Ben", ("paused", 50))


@pytest.mark.parametrize("dump", sorted(FORMATS.glob("*.sql")), ids=lambda path: path.stem)
def test_a_database_of_any_format_can_be_restored(evening, tmp_path_factory, dump):
    path = tmp_path_factory.mktemp("old") / FILE_NAME
    with closing(sqlite3.connect(path)) as old:
        old.executescript(f"PRAGMA journal_mode = WAL; {dump.read_text('utf-8')}")
    assert "Restored." in restore(evening, path.read_bytes()).text
    assert scores(evening)[0]["games"]
    assert "is here already" in restore(evening, path.read_bytes()).text


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"", "not a backup"),
        (lambda content: b"Ana,42\nBen,-7\n" * 100, "not a backup"),
        (lambda content: edited(content, "ALTER TABLE matches RENAME TO recipes"), "not a backup"),
        (lambda content: edited(content, "PRAGMA user_version = 99"), "newer meldcam"),
        (lambda content: content[: len(content) // 2], "damaged or cut off"),
        (lambda content: edited(content, "DROP TABLE photos"), "damaged"),
        (lambda content: edited(content, "UPDATE events SET event = '{' WHERE number = 3"), "damaged"),
        (lambda content: edited(content, "UPDATE checks SET draft = '[]'"), "damaged"),
    ],
    ids=["empty", "text", "another program's", "newer", "cut off", "a table", "an event", "a ruling"],
)
def test_a_file_that_cannot_be_used_is_refused_whole_with_the_cause(saved, elsewhere, spoil, cause):
    elsewhere.match()
    before = contents(elsewhere)
    page = restore(elsewhere, spoil(saved))
    assert (page.status, cause in page.text, contents(elsewhere)) == (422, True, before)


def test_no_stray_byte_in_a_backup_breaks_a_page(saved, elsewhere):
    dice, outcomes = random.Random(0), set()
    filled = [place for place, byte in enumerate(saved) if byte]
    for _ in range(100):
        content = bytearray(saved)
        content[dice.choice(filled)] = dice.randrange(256)
        outcomes.add(restore(elsewhere, content).status)
        for card in elsewhere.services.matches.played():
            assert elsewhere.host.get(f"/m/{card.id}/").status == 200
            elsewhere.host.post(f"/history/{card.id}/delete")
    assert outcomes == {200, 422}


def test_a_backup_may_be_larger_than_a_photo_but_has_a_limit(evening, saved, monkeypatch):
    evening.app.config["MAX_CONTENT_LENGTH"] = 1000
    assert restore(evening, saved).status == 200
    monkeypatch.setattr(backup, "MOST_BACKUP_BYTES", 10**6)
    page = restore(evening, bytes(2 * 10**6))
    assert (page.status, "limit of 1 MB" in page.text) == (413, True)


def test_only_the_host_backs_up_and_restores(phone, saved):
    assert phone.client.get("/history/backup").status_code == 403
    assert phone.post("/history/restore", backup=(io.BytesIO(saved), "a.sqlite3")).status == 403

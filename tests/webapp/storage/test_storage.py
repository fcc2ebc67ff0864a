import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from webapp.app import create_app
from webapp.storage.database import FILE_NAME, Database, StorageError
from webapp.storage.formats import FORMAT

FIXTURES = Path(__file__).with_name("formats")


def test_every_format_has_a_stored_example():
    assert {path.stem for path in FIXTURES.glob("*.sql")} == {str(n + 1) for n in range(FORMAT)}


def test_a_format_1_database_opens_with_all_that_it_held(evening):
    """The example is never made anew: if this fails, add a step to FORMATS."""
    evening.services.close()
    (evening.folder / FILE_NAME).unlink()
    with closing(sqlite3.connect(evening.folder / FILE_NAME)) as old:
        old.executescript((FIXTURES / "1.sql").read_text("utf-8"))
    evening.restart(clock_reads=7)
    host = evening.host
    host.client.set_cookie("meldcam_device", "phone")
    assert host.get("/?key=host-key").status == 200

    clock = evening.stranger().get("/m/1/?key=match-key")
    assert (clock.player, clock.clock) == ("Zoë", ("paused", 78))
    assert "Ana opened" in clock.text
    assert "The table as this turn began [red 10] [red 11] [joker]" in host.get("/m/1/table").text
    assert "Seconds for a turn house rule 90" in host.get("/m/1/rules").text
    assert "Ana 1 1 0 +42" in host.get("/history/").text
    assert "Zoë 35 -35" in host.get("/m/1/games/1").text
    check = host.get("/m/1/checks/3")
    assert "Which is this? [red 5] [orange 5] Not a piece" in check.text
    assert "has a hole" in check.text
    assert (
        host.post("/m/1/clock", do="undo", turn=clock.field("turn"), step=clock.field("step")).status == 200
    )
    exported = json.loads(host.client.get("/history/scores.json").data)
    assert exported["matches"][0]["games"][0]["scores"] == {"Ana": 42, "Ben": -7, "Zoë": -35}


def test_a_newer_format_is_refused_untouched(tmp_path):
    database = Database(tmp_path)
    database.run(f"PRAGMA user_version = {FORMAT + 1}")
    database.close()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(StorageError, match="from a newer meldcam"):
        create_app(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_another_kind_of_file_is_refused_untouched(tmp_path):
    (tmp_path / FILE_NAME).write_text("a shopping list " * 20)
    with pytest.raises(StorageError, match="not a database"):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "a shopping list " * 20


def test_a_second_server_keeps_off_the_same_data(evening):
    evening.restart(clock_reads=0)
    with pytest.raises(StorageError, match="another meldcam is using it"):
        Database(evening.folder)


def test_a_full_disk_gives_a_message_and_loses_nothing(evening, phone):
    phone.tap("end")
    database = evening.services.database
    database.run(f"PRAGMA max_page_count = {database.value('PRAGMA page_count')}")
    evening.reader.next = evening.reading_of("r4 r5 r6")
    page = phone.upload(evening.jpeg((1200, 900)))
    assert page.status == 507
    assert "disk is full" in page.text
    assert database.value("SELECT count(*) FROM checks") == 0
    assert phone.get().player == "Ben"
    database.run("PRAGMA max_page_count = 100000")
    assert phone.upload(evening.jpeg((1200, 900))).state == "legal"


def test_photos_of_an_abandoned_game_go_after_two_days(evening, phone):
    page = phone.photograph("r4 r5 r6")
    evening.services.database.run("UPDATE checks SET made = '2020-01-01T20:00:00+01:00'")
    evening.restart(clock_reads=0)
    assert (phone.get(page.path).status, phone.get().player) == (404, "Ana")

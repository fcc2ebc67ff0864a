import pytest

from webapp.app import create_app
from webapp.storage.database import FILE_NAME, Database, StorageError
from webapp.storage.formats import FORMAT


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


def test_a_practice_match_goes_with_its_last_check(evening):
    page = evening.host.post("/try", preset="classic", ask="melds")
    evening.restart(clock_reads=0)
    assert evening.host.get(page.path).status == 200
    evening.services.database.run("UPDATE checks SET made = '2020-01-01T20:00:00+01:00'")
    evening.restart(clock_reads=0)
    assert evening.services.database.value("SELECT count(*) FROM events") == 0
    assert evening.host.post("/try", preset="classic", ask="melds").status == 200

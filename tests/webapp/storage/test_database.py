"""The file itself: what is left in it, and what is said when it cannot be used."""

import os
import sqlite3
from contextlib import closing

import pytest

from webapp.app import create_app
from webapp.storage.database import FILE_NAME, Database
from webapp.storage.faults import StorageError


def on_disk(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.skipif(os.name == "nt", reason="reads files that the server has locked")
def test_a_deleted_match_leaves_no_photo_or_name_in_any_file(evening):
    evening.match(players=["Bartholomew", "Ben"]).photograph("r4 r5 r6")
    for trace in (b"JFIF", b"Bartholomew"):
        assert trace in b"".join(on_disk(evening.folder).values())
    with evening.services.database.transaction():
        evening.services.database.run("DELETE FROM matches")
    for trace in (b"JFIF", b"Bartholomew"):
        assert trace not in b"".join(on_disk(evening.folder).values())
    assert on_disk(evening.folder)[f"{FILE_NAME}-wal"] == b""


def test_a_commit_goes_past_the_drives_cache_on_macos(tmp_path):
    with closing(Database(tmp_path)) as database:
        assert (database.value("PRAGMA fullfsync"), database.value("PRAGMA synchronous")) == (1, 2)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:100] + bytes(len(data) - 100),
        lambda data: data[:-8192] + b"\xff" * 8192,
        lambda data: data.replace(b"CREATE TABLE", b"CREATE \xff\xfe\xfdLE"),
        lambda data: bytes(100) + data[100:],
    ],
    ids=["cut short", "zeroed", "last pages", "schema", "header"],
)
def test_a_damaged_file_is_named_with_the_way_out_and_left_as_it_is(evening, phone, damage):
    evening.services.close()
    path = evening.folder / FILE_NAME
    path.write_bytes(damage(path.read_bytes()))
    before = on_disk(evening.folder)
    with pytest.raises(StorageError, match=rf"{FILE_NAME}: .*damaged.*Move it.*restore a backup"):
        create_app(evening.folder)
    assert on_disk(evening.folder) == before


@pytest.mark.parametrize("version", [0, 1, -1])
def test_another_programs_database_is_left_as_it_is(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.executescript(f"CREATE TABLE recipes (name); PRAGMA user_version = {version}")
    before = on_disk(tmp_path)
    with pytest.raises(StorageError, match="not a database of meldcam's"):
        Database(tmp_path)
    assert on_disk(tmp_path) == before


@pytest.mark.parametrize("name", [FILE_NAME, "."])
def test_a_read_only_file_or_folder_is_named_with_the_way_out(tmp_path, monkeypatch, name):
    Database(tmp_path).close()
    # File modes do not bind root, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda path, mode: path != tmp_path / name)
    with pytest.raises(StorageError, match=r"read-only\. Allow writing") as raised:
        Database(tmp_path)
    assert f"{tmp_path / name}:" in str(raised.value)


@pytest.mark.parametrize(
    ("damage", "page"),
    [
        ("UPDATE matches SET scorecard = '{' WHERE id = 1", "/history/"),
        ("UPDATE events SET event = CAST(x'ff' AS TEXT) WHERE match_id = 1", "/m/1/"),
        ("UPDATE events SET event = '{}' WHERE match_id = 1", "/m/1/"),
    ],
)
def test_damage_inside_an_old_match_is_named_on_its_page_and_play_goes_on(evening, damage, page):
    evening.match()
    phone = evening.match()
    evening.services.database.run(damage)
    evening.restart(clock_reads=5)
    assert "damaged. Stop meldcam, move meldcam.sqlite3" in evening.host.get(page).text
    assert phone.tap("start").clock[0] == "running"


def test_another_programs_file_is_not_taken_for_a_newer_one(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.executescript("CREATE TABLE matches (home, away); PRAGMA user_version = 70")
    with pytest.raises(StorageError) as refusal:
        Database(tmp_path)
    assert refusal.value.fault == "foreign"

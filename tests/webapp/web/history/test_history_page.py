import csv
import io
import json
import zipfile

import pytest

from webapp.storage import reserve
from webapp.storage.faults import DiskFullError

AWKWARD = ["=1+1", '<b>"Zoë",</b>', "x'); DROP TABLE games;--", "a;@b"]


def download(evening, name):
    return evening.host.client.get(f"/history/{name}").data


def data_set(evening):
    return zipfile.ZipFile(io.BytesIO(download(evening, "photos.zip")))


def test_records_add_up_over_matches(evening):
    first = evening.match(players=["ana", "Ben"])
    first.score(0, 10)
    first.post("finish")
    evening.match(players=["Ben", "Ana", "Cal"]).score(3, 0, 4)
    assert "Ana 2 2 100% 1 +17 - Cal 1 0 0% 0 -4 - Ben 2 0 0% 0 -13 -" in evening.host.get("/history/").text


def test_names_stay_text_in_pages_and_exports(evening):
    phone = evening.match(players=AWKWARD)
    pages = [
        phone.get(),
        phone.score(0, 1, 2, 3),
        phone.get("games/1"),
        evening.host.get(),
        evening.host.get("/history/"),
    ]
    assert all('<b>"Zo' not in page.html and "&lt;b&gt;" in page.html for page in pages)
    assert "<b>" not in evening.set_up(players=["<b>", "<b>"]).html

    rows = list(csv.DictReader(io.StringIO(download(evening, "scores.csv").decode("utf-8-sig"))))
    assert [row["player"] for row in rows] == ["'=1+1", AWKWARD[1], "x'); DROP TABLE games;'--", "a;'@b"]
    assert [(row["score"], row["won"]) for row in rows] == [("6", "1"), ("-1", "0"), ("-2", "0"), ("-3", "0")]
    (match,) = json.loads(download(evening, "scores.json"))["matches"]
    assert match["games"][0]["scores"] == dict(zip(AWKWARD, [6, -1, -2, -3], strict=True))
    assert "key" not in match


def test_deleting_a_match_takes_its_photos_and_its_key(evening, phone):
    phone.photograph("r4 r5 r6")
    evening.host.post("/history/1/delete")
    assert phone.get().status == 403
    assert evening.services.database.value("SELECT count(*) FROM photos") == 0


def test_only_the_host_is_offered_delete_and_only_inside_the_match(evening, phone):
    assert "Delete the match" in evening.host.get("/m/1/standings").text
    assert "Delete" not in phone.get("standings").text + evening.host.get("/history/").text


def test_photos_are_kept_only_by_choice_and_only_when_corrected(evening, phone):
    phone.edit(phone.photograph("r4 r5 r7"), "change", number=2, piece="r6")
    evening.host.post("/history/keep-photos", keep="on")
    phone.photograph("r4 r5 r6")
    phone.tap_in("r4 r5 r6")
    assert data_set(evening).namelist() == []


@pytest.fixture
def keeping(evening):
    evening.host.post("/history/keep-photos", keep="on")
    return evening


def test_kept_photos_export_as_one_yolo_data_set_for_each_box(keeping):
    tiles = keeping.match()
    page = tiles.edit(tiles.photograph("r4 r5 r7"), "change", number=2, piece="J")
    tiles.edit(page, "place", piece="r7", x=1190, y=100)
    tiles.score(0, 1, 2)
    tiles.post("finish")
    cards = keeping.match(preset="cards")
    cards.edit(cards.photograph("h4 h5 h7"), "remove", number=2)

    archive = data_set(keeping)
    assert sorted(archive.namelist()) == [
        *("french-cdhs/data.yaml", "french-cdhs/images/000002.jpg", "french-cdhs/labels/000002.txt"),
        *("tiles-kbro/data.yaml", "tiles-kbro/images/000001.jpg", "tiles-kbro/labels/000001.txt"),
    ]
    names = json.loads(archive.read("tiles-kbro/data.yaml").decode().partition("names: ")[2])
    labels = [line.split() for line in archive.read("tiles-kbro/labels/000001.txt").decode().splitlines()]
    assert [names[int(label[0])] for label in labels] == ["r4", "r5", "J", "r7"]
    corners = [75 / 1200, 65 / 900, 125 / 1200, 65 / 900, 125 / 1200, 135 / 900, 75 / 1200, 135 / 900]
    assert list(map(float, labels[0][1:])) == pytest.approx(corners, abs=1e-5)
    assert max(map(float, labels[3][1:])) == 1

    keeping.host.post("/history/delete-photos")
    assert data_set(keeping).namelist() == []


@pytest.mark.parametrize(
    ("preset", "meld"), [("classic", "k1 o1 J"), ("polish", "g1 y1 J"), ("spanish", "o1 e1 J")]
)
def test_training_reads_the_export(keeping, tmp_path, preset, meld):
    datasets = pytest.importorskip(
        "vision.training.data.datasets", exc_type=ImportError, reason="needs the train extra"
    )
    phone = keeping.match(preset=preset)
    phone.edit(phone.photograph(meld), "vouch")
    data_set(keeping).extractall(tmp_path / "export")
    (folder,) = (tmp_path / "export").iterdir()
    exported = datasets.Dataset(folder)
    assert exported.rules.preset == preset
    assert [str(label.piece) for label in exported.open(exported.paths[0])[1]] == meld.split()


def test_a_photo_that_is_not_fully_labelled_is_not_exported(keeping):
    phone = keeping.match()
    phone.edit(phone.photograph("r4 r5"), "append", number=1, piece="r6")
    phone.edit(phone.photograph("k5 r5?o5 b7"), "change", number=2, piece="b5")
    assert "Kept: 2. Ready to export: 0." in keeping.host.get("/history/photos").text


def test_a_rack_is_not_exported_while_its_game_is_played(keeping):
    phone = keeping.match()
    phone.edit(phone.photograph("rack r4 k9", "hint"), "change", number=1, piece="k6")
    assert data_set(keeping).namelist() == []
    phone.score(0, 1, 2)
    assert len(data_set(keeping).namelist()) == 3


def test_thinking_time_is_the_mean_of_a_player_s_turns(evening, phone):
    for seconds in (10, 5, 5, 40):
        evening.wait(seconds)
        phone.tap("end")
    phone.score(0, 1, 2)
    assert "Ana 1 1 100% 0 +3 0:25 Ben 1 0 0% 0 -1 0:05" in evening.host.get("/history/").text


@pytest.mark.parametrize(
    ("seen", "ask", "edit", "reason"),
    [
        ("r4 k9?k6 b1", "melds", "change", "as a piece or a warning is still unsettled: 1"),
        ("r4 r5", "melds", "append", "not by tapping its place in the photo: 1"),
        ("r4", "melds", "remove", "as every piece was removed: 1"),
        ("rack r4", "hint", "change", "until its game is over, as it shows a rack: 1"),
    ],
)
def test_a_kept_photo_that_cannot_be_exported_says_why(evening, phone, seen, ask, edit, reason):
    evening.host.post("/history/keep-photos", keep="on")
    phone.edit(phone.photograph(seen, ask), edit, number=0, piece="r3")
    page = evening.host.get("/history/photos").text
    assert "Kept: 1. Ready to export: 0." in page
    assert reason in page


def test_a_match_can_be_deleted_on_a_full_disk(evening, phone, monkeypatch):
    reserve.set_aside(evening.folder)
    (kept_free,), run = evening.folder.glob("reserve*"), evening.services.database.run

    def on_a_full_disk(sql, *values):
        if sql.startswith(("DELETE", "INSERT")) and kept_free.exists():
            raise DiskFullError
        return run(sql, *values)

    monkeypatch.setattr(evening.services.database, "run", on_a_full_disk)
    assert phone.tap("end").status == 507
    assert evening.host.post("/history/1/delete").status == 200
    assert (evening.services.matches.played(), kept_free.exists()) == ([], True)

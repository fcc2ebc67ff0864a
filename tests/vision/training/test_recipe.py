import io
import shutil
import zipfile
from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the `train` extra")

import onnx
from onnx.numpy_helper import to_array

from scorer import PRESETS, Piece
from vision.boxes import BOXES
from vision.marks.networks import default_folder
from vision.reader import read_photo
from vision.shipped import SAMPLE_IMAGES
from vision.training import recipe
from vision.training.artwork.outside import Art
from vision.training.data.datasets import Dataset, DatasetError
from vision.training.data.real_photos import adopt
from webapp.game.checks.draft import Draft
from webapp.web.history.dataset import to_zip

SAMPLE = SAMPLE_IMAGES / "invalid-meld.jpg"


def write_dataset(folder, names, lines):
    for part in ("images", "labels"):
        (folder / part).mkdir(parents=True)
    shutil.copy(SAMPLE, folder / "images/one.jpg")
    (folder / "data.yaml").write_text(f"names: {names}\r\n", encoding="utf-8-sig")
    (folder / "labels/one.txt").write_text("\r\n".join([*lines, ""]))
    return Dataset(folder)


@pytest.fixture
def dataset(tmp_path):
    reading = read_photo(SAMPLE)
    names = sorted({str(seen.piece) for seen in reading.pieces})
    lines = [
        f"{names.index(str(seen.piece))} " + " ".join(f"{x / 1600} {y / 1200}" for x, y in seen.outline)
        for seen in reading.pieces
    ]
    return write_dataset(tmp_path / "photos", names, lines)


def test_a_labelled_photo_becomes_posed_marks(dataset):
    windows = adopt(dataset, dataset.paths[0], default_folder())
    assert {rank for window in windows for rank in window.marks["rank"]} == {2, 3, 4, 5, 7, 8, 9, 10, 13}


def test_a_box_label_names_its_piece_and_box(tmp_path):
    dataset = write_dataset(tmp_path, {0: "back", 1: "QH"}, ["0 0.1 0.1 0.1 0.1", "1 0.5 0.5 0.5 0.5"])
    (label,) = dataset.open(dataset.paths[0])[1]
    assert (dataset.rules.box, label.piece, label.outline[0].tolist()) == (
        "french",
        Piece("h", 12),
        [400, 300],
    )


@pytest.mark.parametrize(
    ("names", "line", "cause"),
    [(["r1", "teapot"], "", "teapot"), (["r1"], "7 0.5 0.5 0.1 0.1", "one.txt, line 1")],
)
def test_a_bad_data_set_is_refused_by_name(tmp_path, names, line, cause):
    with pytest.raises(DatasetError, match=cause):
        write_dataset(tmp_path, names, [line]).open(tmp_path / "images/one.jpg")


def pieces_in_sample(models):
    return sorted(seen.piece for seen in read_photo(SAMPLE, models=models).pieces)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_recipe_runs_from_nothing(tmp_path):
    recipe.Recipe(tmp_path / "work", Art(), effort=0.0002).run(tmp_path / "models")
    assert sorted(path.stem for path in (tmp_path / "models").iterdir()) == sorted(recipe.NETWORKS)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_recipe_goes_on_from_the_shipped_models_and_resumes(tmp_path, dataset, capsys):
    tiny = recipe.Recipe(tmp_path / "work", Art(), [dataset], effort=0.0004, start=default_folder())
    tiny.run(tmp_path / "models")
    assert "detector 5/5" in capsys.readouterr().out
    assert pieces_in_sample(tmp_path / "models") == pieces_in_sample(default_folder())

    tiny.run(tmp_path / "again", only=["placer"])
    assert "placer" not in capsys.readouterr().out
    assert (tmp_path / "again/placer.onnx").read_bytes() == (tmp_path / "models/placer.onnx").read_bytes()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_training_again_heeds_what_changed(tmp_path, dataset):
    shutil.copy(SAMPLE, dataset.folder / "images/two.jpg")
    shutil.copy(dataset.folder / "labels/one.txt", dataset.folder / "labels/two.txt")
    tiny = recipe.Recipe(tmp_path / "work", Art(), effort=0.0001, start=default_folder())

    def trained(**changes):
        replace(tiny, datasets=[Dataset(dataset.folder)], **changes).run(tmp_path / "models", only=["tiles"])
        return (tmp_path / "models/tiles.onnx").read_bytes()

    both, one = trained(), trained(held_out=["two.*"])
    assert one != both
    (dataset.folder / "labels/two.txt").write_text("")
    assert trained(held_out=["two.*"]) == one
    assert trained() not in (both, one)
    assert trained(held_out=["two.*"], seed=1) != one
    assert {path.name for path in tmp_path.glob("work/scenes/*/*")} == {"tiles"}

    files = (default_folder() / "tiles.onnx").read_bytes(), trained(), trained(share=0.25)
    start, end, between = (to_array(onnx.load_from_string(file).graph.initializer[-2]) for file in files)
    assert np.abs(end - start).max() > 1e-4
    assert np.allclose(between, 0.75 * start + 0.25 * end, atol=1e-6)


def test_an_incomplete_start_is_refused_at_once(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"detector\.onnx"):
        recipe.Recipe(tmp_path / "work", Art(), start=tmp_path).run(tmp_path / "models")
    assert not (tmp_path / "work").exists()


@pytest.mark.parametrize(("sample", "preset"), [("invalid-meld", "classic"), ("cards-table", "cards")])
def test_the_apps_export_teaches_the_pieces_that_it_shows(tmp_path, sample, preset):
    photo, rules = SAMPLE_IMAGES / f"{sample}.jpg", PRESETS[preset]
    reading, box = read_photo(photo, rules), BOXES[rules.box]
    archive = to_zip([(rules, 1, Draft.of_photo(reading, "table", rules), photo.read_bytes())])
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path)
    (exported,) = map(Dataset, tmp_path.iterdir())
    marks = np.concatenate([window.marks for window in adopt(exported, *exported.paths, default_folder())])
    shown = [seen.piece for seen in reading.pieces if not seen.piece.is_joker]
    assert len(shown) > 8
    assert set(marks[marks["rank"] > 0][["rank", "suit"]].tolist()) == {
        (piece.rank, box.suit_class(piece.suit)) for piece in shown
    }

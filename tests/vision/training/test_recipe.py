import shutil
from pathlib import Path

import pytest

pytest.importorskip("torch", reason="needs the `train` extra")

import sample_images
from scorer import Piece
from vision.marks.networks import default_folder
from vision.reader import read_photo
from vision.training import recipe
from vision.training.artwork.outside import Art
from vision.training.data.datasets import Dataset, DatasetError
from vision.training.data.real_photos import adopt

SAMPLE = Path(sample_images.__file__).with_name("invalid-meld.jpg")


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

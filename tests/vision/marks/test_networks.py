import shutil

import pytest

from vision.marks.networks import fastest_form
from vision.shipped import MODELS


def test_every_shipped_8_bit_copy_is_of_a_shipped_network():
    in_use = {fastest_form(path) for path in MODELS.glob("*.onnx")}
    assert set((MODELS / "int8").iterdir()) == in_use - {MODELS / "detector.onnx"}


def test_a_retrained_network_is_never_replaced_by_a_copy_of_the_old_one(tmp_path):
    own = shutil.copytree(MODELS, tmp_path / "models")
    assert fastest_form(own / "tiles.onnx").parent.name == "int8"
    shutil.copy(own / "french.onnx", own / "tiles.onnx")
    assert fastest_form(own / "tiles.onnx") == own / "tiles.onnx"


def test_8_bit_copies_read_a_photo_as_their_networks_do(tmp_path, monkeypatch):
    pytest.importorskip("onnx")
    from vision.reader import read_photo
    from vision.shipped import SAMPLE_IMAGES
    from vision.training import quantize

    own = shutil.copytree(MODELS, tmp_path / "models", ignore=shutil.ignore_patterns("int8"))
    monkeypatch.setattr(quantize, "BOXES", {"tiles": quantize.BOXES["tiles"]})
    quantize.quantize(own, quantize.Art(), 2)
    assert fastest_form(own / "tiles.onnx").stat().st_size < (own / "tiles.onnx").stat().st_size / 3
    shipped = read_photo(SAMPLE_IMAGES / "opening-27.jpg")
    monkeypatch.setenv("MELDCAM_MODELS", str(own))
    again = read_photo(SAMPLE_IMAGES / "opening-27.jpg")
    assert [seen.piece for seen in again.pieces] == [seen.piece for seen in shipped.pieces]

import json
import shutil

import numpy as np
import pytest

from vision.marks.calibration import FILE_NAME, load_calibration
from vision.marks.networks import softmax
from vision.shipped import MODELS
from vision.training.artwork.outside import Art
from vision.training.calibration.__main__ import calibrate
from vision.training.calibration.regression import Case, fitted


def test_the_weights_behind_the_answers_are_found():
    rng = np.random.default_rng(0)
    signs = rng.normal(0, 1, (4000, 2))
    answers = rng.random(4000) < 1 / (1 + np.exp(-signs @ (2, -0.5)))
    cases = [Case({"a": a, "b": b}, answer) for (a, b), answer in zip(signs, answers, strict=True)]
    expected = {"a": 2, "b": -0.5, "unseen": 7}
    assert fitted({"a": 1, "unseen": 7}, cases) == pytest.approx(expected, abs=0.15)


def test_a_reader_that_is_twice_too_sure_is_halved():
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 2, (3000, 4))
    cases = [Case({"bias": 1}, rng.choice(4, p=softmax(own)), softmax(2 * own)) for own in logits]
    assert np.exp(fitted({"bias": 0}, cases)["bias"]) == pytest.approx(0.5, abs=0.03)


def test_a_few_freak_errors_do_not_dull_a_good_reader():
    clear = softmax(np.array([9.0, 0, 0, 0]))
    cases = [Case({"bias": 1}, int(number < 3), clear) for number in range(3000)]
    assert np.exp(fitted({"bias": 0}, cases)["bias"]) > 0.85


def test_a_weight_that_may_not_be_positive_stops_at_zero():
    cases = [Case({"bias": 1, "joker": n % 2}, n % 4 > 0) for n in range(400)]
    weights = fitted({"bias": 0, "joker": 1}, cases, never_positive=["joker"])
    assert weights == pytest.approx({"bias": np.log(3), "joker": 0}, abs=0.15)


def test_a_folder_uses_the_shipped_calibration_until_it_gets_its_own(tmp_path):
    for path in MODELS.glob("*.onnx"):
        shutil.copy(path, tmp_path)
    shipped = load_calibration(MODELS, "tiles")
    assert load_calibration(tmp_path, "tiles") == shipped
    calibrate(tmp_path, Art(), 2, ["tiles"])
    assert load_calibration(tmp_path, "tiles") != shipped
    assert (
        json.loads((tmp_path / FILE_NAME).read_text())["french"] == load_calibration(MODELS, "french").weights
    )

import numpy as np
import pytest

from scorer import PRESETS, check_table
from vision.boxes import BOXES, SPANISH
from vision.training.artwork.outside import Art
from vision.training.data.store import READABLE, example_of
from vision.training.scenes.cuts import training_scene
from vision.training.scenes.tables import FAULTS, faulty_table, valid_table


@pytest.mark.parametrize("box", BOXES.values(), ids=BOXES)
def test_a_seed_fixes_the_scene(box):
    first, again, other = (training_scene([seed], Art(), box).pixels for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("preset", PRESETS)
def test_tables_hold_just_the_planted_fault(preset):
    rules, rng = PRESETS[preset], np.random.default_rng(0)
    assert check_table(valid_table(rng, rules, 60), rules).legal
    for fault in FAULTS:
        table = faulty_table(rng, rules, 20, fault)
        assert check_table(table, rules, opening=fault == "opening_too_low").reason == fault


def test_spanish_cuts_hold_many_indices_of_every_suit():
    marks = np.concatenate(
        [example_of(training_scene([seed], Art(), SPANISH), SPANISH).marks for seed in range(6)]
    )
    assert np.bincount(marks["suit"][(marks["visible"] >= READABLE) & (marks["rank"] >= 10)]).min() >= 5

import numpy as np
import pytest

from vision.marks.crops import Pyramid, square_poses
from vision.marks.inks import compare_inks
from vision.marks.mark_reader import Mark

RED, ORANGE = (170, 30, 35), (200, 105, 25)
SURELY_RED, SURELY_ORANGE, EITHER = (0, 0, 1, 0), (0, 0, 0, 1), (0, 0, 0.6, 0.4)


def judged(*tiles):
    image, marks = np.full((60, 60 * len(tiles), 3), (220, 205, 170), np.uint8), []
    for place, (ink, suits) in enumerate(tiles):
        image[18:42, 60 * place + 25 : 60 * place + 35] = ink
        pose = square_poses(np.array([[60.0 * place + 30, 30]]), np.array([56.0]))[0]
        marks.append(Mark(pose, 1, np.eye(14)[1], np.array(suits, float)))
    return compare_inks(Pyramid(image), marks)[-1].suits


@pytest.mark.parametrize(("ink", "suit"), [(RED, 2), (ORANGE, 3)])
def test_an_open_colour_follows_the_tiles_that_it_matches(ink, suit):
    assert judged((RED, SURELY_RED), (ORANGE, SURELY_ORANGE), (ink, EITHER))[suit] > 0.85


def test_a_clear_colour_is_never_changed():
    assert judged((RED, SURELY_RED), (RED, SURELY_RED), (RED, SURELY_ORANGE)).tolist() == list(SURELY_ORANGE)

import colorsys

import numpy as np
import pytest

from vision.marks.crops import Pyramid, square_poses
from vision.marks.inks import name_inks
from vision.marks.mark import Mark

PLASTIC = np.array([220, 205, 170])
SUITS = "kbro"


def ink(hue, saturation=0.8, value=0.8):
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value))


def read_as(suit, other, chance=0.999):
    return np.array([chance if s == suit else 1 - chance if s == other else 0 for s in SUITS])


def named(*tiles, lamp=(1, 1, 1)):
    """Each tile is its ink over the plastic, what the reader made of it, and perhaps its rack odds."""
    image, marks = np.tile(PLASTIC, (60, 60 * len(tiles), 1)).astype(float), []
    for place, (colour, suits, *odds) in enumerate(tiles):
        image[18:42, 60 * place + 25 : 60 * place + 35] *= colour
        pose = square_poses(np.array([[60.0 * place + 30, 30]]), np.array([56.0]))[0]
        marks.append(Mark(pose, 1, np.eye(14)[1], suits, rack_odds=sum(odds)))
    return name_inks(Pyramid((image * lamp).astype(np.uint8)), marks, SUITS)


def letters(marks):
    """A capital is sure."""
    return "".join((str.upper if m.suits.max() > 0.95 else str)(SUITS[m.suits.argmax()]) for m in marks)


@pytest.mark.parametrize("lamp", [(1, 1, 1), (1, 0.8, 0.5), (0.3, 0.3, 0.35)])
@pytest.mark.parametrize(("red", "orange", "as_read"), [(20, 46, "or"), (-8, 9, "ro"), (2, 35, "or")])
def test_the_order_of_two_inks_names_them_whatever_the_reader_thought(red, orange, as_read, lamp):
    tiles = [(ink(hue + off), read_as(*as_read)) for hue in (red, orange) for off in (-1, 0, 1, 2)]
    assert letters(named(*tiles, lamp=lamp)) == "RRRROOOO"


def test_a_dark_teal_is_told_from_the_black_beside_it():
    teal, black = (ink(185, 0.35, 0.3), read_as("k", "b", 0.9)), (ink(0, 0, 0.15), read_as("k", "b"))
    assert letters(named(*[teal] * 4, *[black] * 4)) == "BBBBKKKK"


def test_a_rack_has_a_light_of_its_own():
    hues = {-5: (22, 46), 5: (9, 33)}
    tiles = [(ink(hue), read_as("o", "r", 0.9), odds) for odds in hues for hue in hues[odds] * 3]
    assert letters(named(*tiles)) == "RO" * 6


def test_a_lone_ink_in_the_overlap_is_one_doubt_however_many_tiles_have_it():
    marks = named(*[(ink(13), read_as("o", "r", 0.9))] * 9)
    assert letters(marks).islower()
    [(suits, _, seconds)] = {(m.ink.suits, m.ink.namings, tuple(map(round, m.ink.second))) for m in marks}
    assert (suits, set(seconds)) == (("r", "o"), {0, 1})


@pytest.mark.parametrize(("hue", "as_read"), [(-3, "ro"), (38, "or")])
def test_a_lone_ink_outside_the_overlap_is_sure(hue, as_read):
    assert letters(named(*[(ink(hue), read_as(*as_read))] * 3)) == as_read[0].upper() * 3


def test_a_tile_between_two_inks_is_doubtful():
    black, orange = (ink(0, 0, 0.15), read_as("k", "o")), (ink(30), read_as("o", "k"))
    glinting = (ink(30, 0.35, 0.55), read_as("o", "k"))
    assert letters(named(black, black, orange, orange, glinting)) == "KKOOo"

from dataclasses import replace

import pytest

from scorer import CLASSIC, PRESETS
from vision.belief import nearest_rack as racks


def nearest_rack(reading, rules):
    on_racks = [reading.melds.index(meld) for meld in reading.melds_in("rack")]
    return racks.nearest_rack(reading, on_racks, rules)


def turned(reading, angle):
    def point(x, y):
        moved = complex(x, y) * 1j ** (angle / 90)
        return round(moved.real), round(moved.imag)

    pieces = []
    for seen in reading.pieces:
        x, y = point(seen.x, seen.y)
        pieces.append(replace(seen, x=x, y=y, outline=tuple(point(*corner) for corner in seen.outline)))
    return replace(reading, pieces=tuple(pieces))


@pytest.mark.parametrize("angle", [0, 35, 90, 180])
@pytest.mark.parametrize(
    ("photo", "rows"),
    [
        ("r1 r2 r3 | k5", [0, 1]),
        ("r1 r2 r3 | rack k5", [1]),
        ("rack@100,700,56 r1 r2 | rack@100,780,64 k5 k6", [0, 1]),
        ("rack@100,700,60 r1 r2 | rack@700,780,60 k5 k6", [0, 1]),
        ("rack@100,700,90 r1 | rack@400,700,68 r2 | rack@650,700,50 r3", [0, 1, 2]),
        ("rack@100,100,30 b1 b2 b3 b4 | rack@100,700,60 r1 | rack@100,780,60 k5", [1, 2]),
    ],
)
def test_the_tiers_and_groups_of_the_nearest_rack(reading_of, photo, rows, angle):
    assert nearest_rack(turned(reading_of(photo), angle), CLASSIC) == (rows, [])


def test_of_racks_equally_near_the_lowest_is_taken_and_the_other_named(reading_of):
    photo = reading_of("rack@100,800,50 r1 | rack@100,100,54 k5")
    assert nearest_rack(photo, CLASSIC) == ([0], [1])


def test_a_hand_held_in_two_rows_is_one_hand(reading_of):
    rules = PRESETS["cards"]
    photo = reading_of("rack@100,600,30 h1 h2 | rack@100,760,30 s5 s6", rules=rules)
    assert nearest_rack(photo, rules) == ([0, 1], [])


def test_a_row_that_was_tapped_in_joins_the_nearest_rack(reading_of):
    photo = reading_of("rack@100,100,30 b1 | rack@100,700,60 r1 | rack@0,0,0 k5")
    assert nearest_rack(photo, CLASSIC) == ([1, 2], [])

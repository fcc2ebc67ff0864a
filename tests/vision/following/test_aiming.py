from dataclasses import replace

import pytest
from drawn_tables import draw_table

from vision.following.aiming import aiming_advice
from vision.tracking import View


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        ("r1 r2 r3", ()),
        ("", ("no_pieces",)),
        ("rack r1 r2 r3", ("no_pieces",)),
        ("@100,100,20 r1 r2 r3", ("closer",)),
        ("@100,100,20 r1 r2 r3 !cut_off", ("further",)),
        ("r1 r2 r3 !glare", ("glare",)),
    ],
)
def test_the_reading_says_what_would_help(reading_of, table, advice):
    assert aiming_advice(View(reading_of(table))) == advice


def test_a_dim_picture_wants_more_light(reading_of):
    reading = reading_of("r1 r2 r3")
    assert aiming_advice(View.of(reading, draw_table(reading) // 4)) == ("more_light",)


def test_foreshortened_pieces_want_a_higher_camera(reading_of):
    reading = reading_of("r1 r2 r3")
    flat = [replace(s, y=s.y // 3, outline=tuple((x, y // 3) for x, y in s.outline)) for s in reading.pieces]
    assert aiming_advice(View(replace(reading, pieces=tuple(flat)))) == ("higher",)

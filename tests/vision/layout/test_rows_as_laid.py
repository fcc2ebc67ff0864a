"""Rows as people lay them. Marks are given, so the networks play no part."""

from dataclasses import replace

import numpy as np
import pytest
from test_geometry import mark, tiles

from scorer import CLASSIC, format_pieces, parse_piece
from vision import referee
from vision.boxes import TILES
from vision.layout.merging import pieces_of
from vision.marks.calibration import load_calibration
from vision.marks.crops import Pyramid
from vision.reader import reading_of_pieces
from vision.shipped import MODELS

TABLE_TOP = Pyramid(np.full((1500, 2000, 3), (40, 90, 50), np.uint8))


def read(marks):
    shifted = [
        replace(one, pose=one.pose + np.array([[0, 0, 400], [0, 0, 400]]), rack_odds=-7) for one in marks
    ]
    found = pieces_of(shifted, TILES)
    return reading_of_pieces(found, [], TABLE_TOP, (2000, 1500), load_calibration(MODELS, "tiles"), CLASSIC)


def rows(marks):
    reading = read(marks)
    seen = ([reading.pieces[i] for i in meld] for meld in reading.melds)
    return sorted(" ".join(f"{each.piece}{'?' * each.doubtful}" for each in row) for row in seen)


def unsure(one, ranks):
    return replace(one, ranks=np.array([ranks.get(rank, 0) for rank in range(14)]))


@pytest.mark.parametrize(
    "lie",
    [
        pytest.param([(0, 0, 0), (1.03, 0.3, 0), (2.06, -0.1, 0), (3.09, 0.3, 0)], id="staggered"),
        pytest.param([(0, 0, -18), (1.15, -0.24, -6), (2.32, -0.24, 6), (3.47, 0, 18)], id="curved"),
        pytest.param([(0, 0, 0), (1.25, 0, 25), (2.5, 0, 0), (3.53, 0, 0)], id="askew"),
        pytest.param([(0, 0, 0), (1.03, 0, 0), (2.33, 0, 0), (3.36, 0, 0)], id="loose"),
    ],
)
def test_a_messy_meld_is_one_row(lie):
    marks = [mark(TILES, f"b{n}", (x, y), turn) for n, (x, y, turn) in enumerate(lie, 1)]
    assert rows(marks) == ["b1 b2 b3 b4"]


def test_two_melds_part_at_a_narrow_gap():
    assert rows(tiles("b13 o13 r13") + tiles("r13 k13 b13", 3.09 + 0.22)) == ["b13 o13 r13", "r13 k13 b13"]


def test_a_valid_meld_is_freed_from_a_bad_one_beside_it():
    assert rows(tiles("r1 r2 r3") + tiles("k5 b5 b5", 3.33)) == ["k5 b5 b5", "r1 r2 r3"]


@pytest.mark.parametrize(
    ("laid", "melds"),
    [
        ("r1 r2 r3 k7 b7 o7", "r1 r2 r3 | k7 b7 o7"),
        ("r1 r2 r3 k7 b7 o7 b1 b2 b3", "r1 r2 r3 | k7 b7 o7 | b1 b2 b3"),
        ("r1 r2 r3 r5 r6 r7", "r1 r2 r3 | r5 r6 r7"),
        ("r1 r2 r3 r4 r5 r6", "r1 r2 r3 r4 r5 r6"),
    ],
)
def test_a_row_that_parts_into_melds_is_valid_as_those(laid, melds):
    answer = referee.check(read(tiles(laid)))
    assert answer.sure
    assert answer.value.legal
    assert " | ".join(format_pieces(meld.pieces) for meld in answer.value.melds) == melds


def test_a_row_that_is_invalid_in_every_way_comes_back_as_it_lies():
    assert rows(tiles("r1 k5 b9") + tiles("o2 r7 k13", 3.33)) == ["r1 k5 b9 o2 r7 k13"]


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        pytest.param(tiles("r1 r2") + tiles("r3 r4", 2.8), ["r1 r2 r3 r4"], id="in line"),
        pytest.param(tiles("r1 r2") + tiles("r3", 2.3, 0, 80), ["r1 r2 r3"], id="turned"),
        pytest.param(tiles("r1 r2 r3") + tiles("r4", 3.9), ["r1 r2 r3 r4"], id="beside a meld"),
        pytest.param(tiles("r1 r2") + tiles("k3 k4", 2.8), ["k3 k4", "r1 r2"], id="no meld together"),
        pytest.param(tiles("r1 r2") + tiles("r3 r4", 6), ["r1 r2", "r3 r4"], id="far apart"),
    ],
)
def test_scraps_that_lie_near_and_make_a_meld_are_one(marks, expected):
    assert rows(marks) == expected


@pytest.mark.parametrize(
    ("ranks", "chosen", "ruling"),
    [
        ({3: 0.9, 8: 0.1}, "r1 r2 r3", "legal"),
        ({8: 0.7, 3: 0.3}, "r1 r2 r3", "unsure"),
        ({8: 0.97, 3: 0.03}, "r1 r2 r3?", "unsure"),
        ({8: 0.97, 9: 0.03}, "r1 r2 r8", "gap"),
        ({8: 0.999, 3: 0.001}, "r1 r2 r8", "gap"),
    ],
)
def test_a_meld_settles_a_doubt_by_as_much_as_the_odds_allow(ranks, chosen, ruling):
    *clear, last = tiles("r1 r2 r3")
    marks = [*clear, unsure(last, ranks)]
    answer = referee.check(read(marks))
    assert (rows(marks), (answer.value.reason or "legal") if answer.sure else "unsure") == ([chosen], ruling)


def test_a_faint_mark_is_a_piece_where_a_meld_needs_it_and_none_elsewhere():
    *clear, last = tiles("r1 r2 r3")
    faint = [replace(last, presence=0.4), replace(mark(TILES, "k9", (0, 6)), presence=0.4)]
    assert [row.replace("?", "") for row in rows([*clear, *faint])] == ["r1 r2 r3"]


def test_the_box_changes_only_a_doubtful_copy():
    twins = tiles("r5 k5 b5") + tiles("r5 k5 b5", 0, 3)
    third = replace(mark(TILES, "r5", (0, 6)), suits=np.array([0, 0, 0.7, 0.3]))
    others = tiles("k9 b2", 1.03, 6)
    assert "o5 k9 b2" in [row.replace("?", "") for row in rows([*twins, third, *others])]
    assert "r5? k9 b2" in rows([*twins, mark(TILES, "r5", (0, 6)), *others])


def test_a_piece_offers_its_three_likeliest_other_readings():
    smudge = unsure(mark(TILES, "r8", (0, 0)), {8: 0.3, 3: 0.2, 6: 0.15, 9: 0.13, 5: 0.12, 2: 0.1})
    assert read([smudge]).pieces[0].alternatives == tuple(parse_piece(name) for name in ("r3", "r6", "r9"))

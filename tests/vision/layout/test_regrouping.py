"""Rows as people lay them. Marks are given, so the networks play no part."""

from dataclasses import replace

import numpy as np
import pytest
from test_geometry import laid_out, mark, tiles
from vision.layout.guesses import Guess, as_a_meld, within_the_box
from vision.layout.regrouping import part_at_seams, row_questions

from scorer import CLASSIC, parse_piece
from vision.boxes import TILES
from vision.layout.merging import pieces_of

NAMES = TILES.pieces(CLASSIC.suits)


def regrouped(marks):
    """The rows, and the questions about them."""
    pieces = pieces_of(marks, TILES)
    guesses = [Guess.of(piece, NAMES, CLASSIC) for piece in pieces]
    laid = part_at_seams(laid_out(pieces, TILES), guesses, CLASSIC)
    asked = {
        f"{question.code} " + " ".join(sorted(str(guesses[i].piece) for i in question.between))
        for question in row_questions(laid.rows, laid.near, guesses, CLASSIC)
    }
    return sorted(" ".join(str(guesses[i].piece) for i in row) for row in laid.rows), sorted(asked)


def unsure(one, ranks):
    return replace(one, ranks=np.array([ranks.get(rank, 0) for rank in range(14)]))


def guess(name, ranks=None):
    one = mark(TILES, name, (0, 0))
    return Guess.of(pieces_of([unsure(one, ranks) if ranks else one], TILES)[0], NAMES, CLASSIC)


def names(guesses):
    return " ".join(f"{each.piece}{'?' * bool(each.alternatives)}" for each in guesses)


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
    assert regrouped(marks) == (["b1 b2 b3 b4"], [])


@pytest.mark.parametrize(("x", "y"), [(3.09 + 0.22, 0), (3.09, 0.3)], ids=["gap", "step"])
def test_two_melds_part_at_the_rows_largest_seam(x, y):
    assert regrouped(tiles("b13 o13 r13") + tiles("r13 k13 b13", x, y)) == (
        ["b13 o13 r13", "r13 k13 b13"],
        [],
    )


def test_a_valid_meld_is_freed_from_a_bad_one_beside_it():
    assert regrouped(tiles("r1 r2 r3") + tiles("k5 b5 b5", 3.33)) == (["k5 b5 b5", "r1 r2 r3"], [])


@pytest.mark.parametrize(
    ("laid", "asked"),
    [
        ("r1 r2 r3 k7 b7 o7", ["two_melds k7 r3"]),
        ("r1 r2 r3 k7 b7 o7 b1 b2 b3", ["two_melds b1 o7", "two_melds k7 r3"]),
        ("r1 r2 r3 k7 b7", []),
        ("r1 r2 r3 r4 r5 r6", []),
    ],
)
def test_where_nothing_shows_a_row_that_cuts_into_melds_is_a_question(laid, asked):
    assert regrouped(tiles(laid)) == ([laid], asked)


def test_a_row_that_is_invalid_in_every_way_comes_back_as_it_lies():
    assert regrouped(tiles("r1 k5 b9") + tiles("o2 r7 k13", 3.33)) == (["r1 k5 b9 o2 r7 k13"], [])


@pytest.mark.parametrize(
    ("marks", "asked"),
    [
        pytest.param(tiles("r1 r2") + tiles("r3 r4", 2.8), ["one_meld r2 r3"], id="in line"),
        pytest.param(tiles("r1 r2") + tiles("r3", 2.3, 0, 80), ["one_meld r2 r3"], id="turned"),
        pytest.param(tiles("r1 r2 r3") + tiles("r4", 3.9), ["one_meld r3 r4"], id="beside a meld"),
        pytest.param(tiles("r1 r2") + tiles("k3 k4", 2.8), [], id="no meld together"),
        pytest.param(tiles("r1 r2") + tiles("r3 r4", 6), [], id="far apart"),
        pytest.param(tiles("r1 r2 r3 k7") + tiles("b7 o7", 4.9), ["unclear_row b7 k7"], id="cut and joined"),
    ],
)
def test_scraps_that_would_join_are_a_question(marks, asked):
    assert regrouped(marks)[1] == asked


def test_a_doubtful_piece_may_be_what_makes_two_melds():
    *clear, last = tiles("r1 r2 r3 k7 b7 o1")
    assert regrouped([*clear, unsure(last, {1: 0.8, 7: 0.2})])[1] == ["two_melds k7 r3"]


@pytest.mark.parametrize(
    ("ranks", "chosen"),
    [
        ({8: 0.7, 3: 0.3}, "r1 r2 r3?"),
        ({8: 0.7, 9: 0.3}, "r1 r2 r8?"),
        ({8: 0.97, 3: 0.03}, "r1 r2 r8?"),
        ({8: 0.97, 9: 0.03}, "r1 r2 r8"),
        ({8: 0.999, 3: 0.001}, "r1 r2 r8"),
    ],
)
def test_a_meld_chooses_only_among_open_readings_and_leaves_them_doubtful(ranks, chosen):
    assert names(as_a_meld([guess("r1"), guess("r2"), guess("r8", ranks)], CLASSIC)) == chosen


def test_the_box_changes_only_a_doubtful_copy():
    twins = [guess("r5"), guess("r5")]
    assert names(within_the_box([guess("r5", {5: 0.8, 6: 0.2}), *twins], CLASSIC)) == "r6? r5 r5"
    assert names(within_the_box([guess("r5"), *twins], CLASSIC)) == "r5 r5 r5"


def test_a_piece_offers_its_three_likeliest_other_readings():
    smudge = guess("r8", {8: 0.3, 3: 0.2, 6: 0.15, 9: 0.13, 5: 0.12, 2: 0.1})
    assert smudge.alternatives == tuple(parse_piece(name) for name in ("r3", "r6", "r9"))

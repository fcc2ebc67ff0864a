"""Marks are given here, so that merging and rows are tested apart from the networks."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from scorer import PRESETS, parse_piece
from vision.boxes import FRENCH, TILES
from vision.layout.merging import pieces_of
from vision.layout.overlaps import weigh_by_cover
from vision.layout.rack_or_table import rack_signs
from vision.layout.rows import lay_out, link_chances
from vision.marks.calibration import load_calibration
from vision.marks.crops import make_poses, rotations
from vision.marks.mark import Mark
from vision.marks.neighbours import settle_way_up, unread_places_in_line
from vision.marks.wrong_box import require_box
from vision.reading import WrongBoxError
from vision.shipped import MODELS

UNIT = 40
TILE_DROP = 0.25
CARD_REACH = (2.2, 2.9)
CARD_WIDTH, CARD_HEIGHT = 5.16, 7.16
PRESET = {TILES: "classic", FRENCH: "cards"}


def mark(box, name, centre, degrees=0, right=False, size=1, odds=-4):
    rules = PRESETS[PRESET[box]]
    piece = parse_piece(name, rules)
    reach = (0, TILE_DROP) if box is TILES else CARD_REACH
    axes = rotations(np.radians([degrees])) * UNIT * size
    at = np.array(centre) * UNIT - axes[0] @ (np.array(reach) * (-1 if right else 1, 1))
    ranks, suits = np.eye(14)[piece.rank], np.eye(4)[0 if piece.is_joker else rules.suits.index(piece.suit)]
    return Mark(make_poses(axes, at[None])[0], 0.999, ranks, suits, right, reach, odds)


def tiles(text, x=0, y=0, degrees=0):
    """A row; `.` leaves room for a tile and `^` turns one upside down."""
    along = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]) * 1.03
    return [
        mark(TILES, word.strip("^"), (x, y) + along * place, degrees + 180 * ("^" in word))
        for place, word in enumerate(text.split())
        if word != "."
    ]


def card(name, centre, degrees=0, corners=2, **options):
    sides = (False, True) if corners == 4 else (False,)
    turns = (0,) if corners == 1 else (0, 180)
    return [mark(FRENCH, name, centre, degrees + turn, right, **options) for turn in turns for right in sides]


def overlapped(text, step, x=0, y=0, **options):
    *under, top = text.split()
    start = np.array((x, y))
    marks = [card(name, np.multiply(step, i) + start, corners=1, **options) for i, name in enumerate(under)]
    return [m for own in marks for m in own] + card(top, np.multiply(step, len(under)) + start, **options)


def laid_out(pieces, box):
    return lay_out(pieces, box, load_calibration(MODELS, box.name))


def way_up(marks):
    return settle_way_up(marks, load_calibration(MODELS, "tiles"))


def rows(marks, box):
    shuffled = [marks[i] for i in np.random.default_rng(0).permutation(len(marks))]
    pieces = pieces_of(shuffled, box)
    names = box.pieces(PRESETS[PRESET[box]].suits)
    laid = laid_out(pieces, box).rows
    return sorted(" ".join(str(names[pieces[i].chances.argmax()]) for i in row) for row in laid)


@pytest.mark.parametrize("degrees", [0, 35, 90, 180, 250])
def test_a_row_comes_back_in_laid_order_from_any_side(degrees):
    assert rows(tiles("J r9 k2 r10", degrees=degrees), TILES) == ["J r9 k2 r10"]


def test_an_upside_down_tile_stays_in_its_row():
    assert rows(tiles("r5 r6^ r7 r8"), TILES) == ["r5 r6 r7 r8"]


def test_rows_pushed_together_stay_apart():
    assert rows(tiles("r1 r2 r3") + tiles("b1 b2 b3", y=1.42), TILES) == ["b1 b2 b3", "r1 r2 r3"]


def test_two_melds_that_touch_are_one_row():
    assert rows(tiles("r1 r2 r3 k7 b7 o7"), TILES) == ["r1 r2 r3 k7 b7 o7"]


@pytest.mark.parametrize(("text", "holes"), [("r1 r2 . r4 r5", 1), ("r1 r2 . . r4 r5", 0)])
def test_only_room_for_one_tile_is_a_hole(text, holes):
    layout = laid_out(pieces_of(tiles(text), TILES), TILES)
    assert (len(layout.rows), len(layout.holes)) == (2, holes)


@pytest.mark.parametrize("corners", [1, 2, 4])
def test_the_indices_of_a_card_are_one_piece(corners):
    assert rows(card("h7", (0, 0), 20, corners), FRENCH) == ["h7"]


@pytest.mark.parametrize("corners", [2, 4])
def test_twins_side_by_side_are_two_cards(corners):
    twins = card("h7", (0, 0), corners=corners) + card("h7", (CARD_WIDTH * 1.03, 0), corners=corners)
    assert rows(twins, FRENCH) == ["h7 h7"]


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda one: [replace(one, reach=(0.1, 0.2))], id="a wild guess at the card's size"),
        pytest.param(lambda one: [replace(one, on_right=False)], id="taken for a left index"),
        pytest.param(lambda one: [one, replace(one, pose=one.pose + np.eye(2, 3, 2) * 12)], id="found twice"),
    ],
)
def test_one_badly_seen_index_makes_no_second_card(spoil):
    left, right, *lower = card("c10", (0, 0), corners=4)
    assert rows([left, *spoil(right), *lower], FRENCH) == ["c10"]


def four_cornered_row(text, step, y=0):
    """Each covered card shows the two indices of its free edge, and the reader takes both for left ones."""
    *under, top = text.split()
    centres = np.outer(range(len(under) + 1), step) + np.array((0, y))
    marks = card(top, centres[-1], corners=4)
    for name, centre in zip(under, centres, strict=False):
        free = (one for one in card(name, centre, corners=4) if (one.at / UNIT - centre) @ step < 0)
        marks += [replace(one, on_right=False) for one in free]
    return marks


@pytest.mark.parametrize("step", [(1, 0), (-1, 0), (2, 0), (3, 0), (0, 1.6)])
@pytest.mark.parametrize("text", ["d4 d5 d6 d7", "s9 h9 d9 c9", "h2 h3 h3"])
def test_a_covered_card_of_a_four_corner_pack_counts_once(text, step):
    (row,) = rows(four_cornered_row(text, step), FRENCH)
    assert row.split() in (text.split(), text.split()[::-1])


def test_a_covered_card_lies_towards_the_top_card_of_its_own_row():
    marks = four_cornered_row("d4 d5 d6", (1.5, 0)) + four_cornered_row("s1 s2 s3", (-1.5, 0), y=8)
    centres = sorted(tuple((piece.centre / UNIT).round(1)) for piece in pieces_of(marks, FRENCH))
    assert centres == [(-3, 8), (-1.5, 8), (0, 0), (0, 8), (1.5, 0), (3, 0)]


def test_twins_of_a_two_corner_pack_are_never_one_edge():
    marks = overlapped("h7 h7 s7", (2 * CARD_REACH[0], 0)) + card("J", (0, 20), corners=4)
    assert rows(marks, FRENCH) == ["J", "h7 h7 s7"]


def test_whole_cards_correct_a_wrong_guess_at_their_size():
    marks = [m for place, name in enumerate(["h7", "s7"]) for m in card(name, (place * CARD_WIDTH * 1.03, 0))]
    guessed = [replace(one, reach=(1.8, 2.4)) for one in marks]
    widths = [np.linalg.norm(piece.axes[:, 0]) / UNIT for piece in pieces_of(guessed, FRENCH)]
    assert widths == pytest.approx([CARD_WIDTH] * 2)


def test_cards_far_larger_than_guessed_are_not_counted_twice():
    marks = card("h7", (0, 0)) + card("s2", (20, 0), 30)
    assert rows([replace(one, reach=(1.5, 2.0)) for one in marks], FRENCH) == ["h7", "s2"]


def test_a_missing_index_is_sought_between_its_neighbours_and_beyond_them():
    first, *row = (card("h7", (1.5 * place, 0), corners=1)[0] for place in range(5))
    sought = unread_places_in_line([row[0], row[1], row[3]])[:, :, 2]
    for lost in (first, row[2]):
        assert np.linalg.norm(sought - lost.at, axis=1).min() < 1


@pytest.mark.parametrize("step", [(1, 0), (2.5, 0.3), (0, 1.6), (1.2, 1.2)])
def test_overlapped_cards_are_a_row_twins_included(step):
    assert rows(overlapped("s4 h7 c9 c9", step), FRENCH) == ["s4 h7 c9 c9"]


def test_a_careless_spread_that_zigzags_is_one_row():
    names, centres = ["s4", "h7", "c9", "d2", "d5"], [(0, 0), (1.2, 0.2), (1.9, 1.6), (3.2, 0.6), (4.4, 0.8)]
    marks = [m for name, at in zip(names, centres, strict=True) for m in card(name, at, corners=1)]
    assert rows(marks, FRENCH) == [" ".join(names)]


def test_columns_side_by_side_stay_apart():
    columns = overlapped("s4 s5 s6", (0, 1.6)) + overlapped("h4 h5 h6", (0, 1.6), x=CARD_WIDTH * 1.1)
    assert rows(columns, FRENCH) == ["h4 h5 h6", "s4 s5 s6"]


@pytest.mark.parametrize(("apart", "touching"), [(1.3, True), (3.5, False)])
def test_rows_of_cards_that_nearly_touch_may_be_one(apart, touching):
    marks = overlapped("s4 s5", (1, 0), 9, 9) + overlapped("s7 s8", (1, 0), 10 + CARD_WIDTH * apart, 9)
    pieces = pieces_of(marks, FRENCH)
    laid = laid_out(pieces, FRENCH)
    links = link_chances(laid, pieces, FRENCH, load_calibration(MODELS, "french"))
    assert any((one in laid.rows[0]) != (other in laid.rows[0]) for one, other in links) == touching


def test_a_fan_is_a_row():
    names, marks = ["c3", "d6", "h9", "s12", "s1"], []
    for place, name in enumerate(names):
        degrees = 12 * place - 24
        centre = rotations(np.radians([degrees]))[0] @ (1, -CARD_HEIGHT / 2)
        marks += card(name, centre, degrees, corners=2 if name == names[-1] else 1)
    assert rows(marks, FRENCH) == [" ".join(names)]


def test_cards_held_close_to_the_camera_are_a_hand():
    marks = overlapped("s4 s5 s6", (1, 0), odds=-2) + overlapped(
        "h4 d9 c2", (1.8, 0), y=25, size=1.8, odds=-2
    )
    pieces = pieces_of(marks, FRENCH)
    signs = rack_signs(laid_out(pieces, FRENCH).rows, pieces, [])
    assert [load_calibration(MODELS, "french").weigh("rack", own) > 0 for own in signs] == [False, True]


def test_many_clear_indices_outweigh_a_first_guess_at_another_box():
    reader = SimpleNamespace(box=FRENCH, box_votes={"tiles": 3.0, "french": 1.0})
    require_box("photo", reader, card("h7", (0, 0)) * 4, "cdhs")
    with pytest.raises(WrongBoxError):
        require_box("photo", reader, card("h7", (0, 0)), "cdhs")


def weak(marks):
    return [replace(one, presence=0.8) for one in marks]


@pytest.mark.parametrize(
    ("marks", "cards"),
    [
        pytest.param(card("h7", (0, 0)) + weak(card("s1", (1.5, 2.5), corners=1)), 1, id="on a whole card"),
        pytest.param(weak(card("s1", (0, 0), corners=1)), 0, id="alone, with no second corner"),
        pytest.param(weak(card("s1", (0, 0), corners=1)) + card("h7", (1, 0)), 2, id="under the next card"),
    ],
)
def test_a_weak_index_counts_only_where_its_card_could_lie(marks, cards):
    shifted = [replace(one, pose=one.pose + np.array([[0, 0, 500], [0, 0, 500]])) for one in marks]
    weighed = weigh_by_cover(pieces_of(shifted, FRENCH), np.array([1000, 1000]))
    assert sum(piece.presence > 0.5 for piece in weighed) == cards


@pytest.mark.parametrize(("laid", "rank"), [("r5 r6 r7", 6), ("r5 r6^ r7", 6), ("r5 r9^ r7", 9)])
def test_a_six_or_nine_goes_by_how_its_tile_lies_and_not_by_the_run(laid, rank):
    left, true, right = tiles(laid)
    ranks = np.zeros(14)
    ranks[[rank, 15 - rank]] = 0.4, 0.6
    settled = way_up([left, replace(true, ranks=ranks, pose=true.pose * (-1, -1, 1)), right])[1]
    assert settled.ranks.argmax() == rank
    assert settled.pose == pytest.approx(true.pose)


def test_a_six_or_nine_leans_further_where_all_tiles_lie_the_same_way_up():
    def chance_of_six(others):
        left, six, right = tiles("r5 r6 r7")
        unsure = replace(six, ranks=np.eye(14)[6] * 0.55 + np.eye(14)[9] * 0.45)
        return way_up([unsure, left, right, *tiles(others, y=3)])[0].ranks[6]

    assert chance_of_six("b1 b2 b3 b4 b5 b7") > chance_of_six("b1 b2^ b3 b4^ b5 b7^")

"""Several views of one table."""

from dataclasses import replace

import numpy as np
import pytest
from drawn_tables import draw_table

from scorer import format_table
from vision import referee
from vision.joining.links import melds_of
from vision.tracking import LeftOut, View, together

TABLE = "r4 r5 r6 r7 | k7 k8 k9 k10 | b1 b2 b3 | o11 k11 r11"
FROM_ACROSS = [[-0.8, 0.1, 900], [-0.05, -0.6, 700], [0, 0.0003, 1]]
CLOSE_UP = [[2, 0, 0], [0, 2, 0], [0, 0, 1]]


def seen_through(homography, reading):
    def mapped(point):
        x, y, depth = np.array(homography) @ (*point, 1)
        return round(x / depth), round(y / depth)

    def moved(seen):
        x, y = mapped((seen.x, seen.y))
        return replace(seen, x=x, y=y, outline=tuple(map(mapped, seen.outline)))

    return replace(reading, pieces=tuple(map(moved, reading.pieces)))


def text(joined):
    return format_table(melds_of(joined.reading))


@pytest.mark.parametrize("place", [FROM_ACROSS, CLOSE_UP])
def test_another_view_settles_a_doubt_and_corrects_the_likelier_reading(reading_of, place):
    first = reading_of(TABLE.replace("r5", "o5?r5"))
    joined = together([first, seen_through(place, reading_of(TABLE))])
    assert (text(joined), joined.reading.sure, joined.left_out) == (TABLE, True, ())
    assert [seen.outline for seen in joined.reading.pieces] == [seen.outline for seen in first.pieces]


def test_what_glare_hides_in_one_view_is_taken_from_another(reading_of):
    first = reading_of(TABLE.replace("k10", "!glare"))
    joined = together([first, seen_through(FROM_ACROSS, reading_of(TABLE))])
    assert (text(joined), joined.reading.sure) == (TABLE, True)


def test_repeating_a_misread_does_not_make_it_sure(reading_of):
    misread = reading_of(TABLE.replace("r5", "o5?r5"))
    trembling = [seen_through([[1, 0, shift], [0, 1, 0], [0, 0, 1]], misread) for shift in range(10)]
    twice, often = (together(views).reading.pieces[1] for views in (trembling[:2], trembling))
    assert dict(often.evidence.likelihoods) == pytest.approx(dict(twice.evidence.likelihoods))
    assert text(together([*trembling, seen_through(FROM_ACROSS, reading_of(TABLE))])) == TABLE


def test_two_clear_views_that_disagree_leave_both_readings_open(reading_of):
    other = seen_through(FROM_ACROSS, reading_of(TABLE.replace("r5", "r8")))
    seen = together([reading_of(TABLE), other]).reading.pieces[1]
    assert {str(label) for label, chance in seen.evidence.likelihoods if chance > 1e-4} == {"r5", "r8"}


@pytest.mark.parametrize(
    ("later", "why"),
    [
        (TABLE.replace(" r7", ""), "changed"),
        (TABLE.replace("b3", "b3 b4"), "changed"),
        (TABLE.replace("k8", "o2"), "changed"),
        ("o1 o2 o3 o4 o5 | b9 b10 b11 b12 | k1 k2 k3", "other_table"),
        ("o1 o2 o3", "unclear"),
    ],
)
def test_a_view_of_a_changed_or_another_table_is_left_out(reading_of, later, why):
    joined = together([View.of(each, draw_table(each)) for each in map(reading_of, (TABLE, later))])
    assert (text(joined), joined.left_out) == (TABLE, (LeftOut(1, why),))


def test_a_view_that_shares_nothing_with_the_first_is_placed_through_a_third(reading_of):
    near, middle, far = "@100,100,50 r4 r5 r6 r7", "@100,190,50 k7 k8 k9 k10", "@100,280,50 b1 b2 b3"
    views = [reading_of(near), reading_of(f"{middle} | {far}"), reading_of(f"{near} | {middle}")]
    assert text(together(views)) == "r4 r5 r6 r7 | k7 k8 k9 k10 | b1 b2 b3"


def test_a_close_up_of_a_lone_ink_does_not_recolour_its_tiles(reading_of):
    whole = reading_of("r4?o4 r5?o5 r6?o6 | k9 b9 o9 | k1 k2 k3 | b11 b12 b13")
    surer = tuple(replace(seen, confidence=0.95) for seen in whole.pieces)
    close = seen_through([[3, 0, 0], [0, 3, 0], [0, 0, 1]], reading_of("o4 o5 o6 | k9 b9 o9 | k1 k2 k3"))
    joined = together([replace(whole, pieces=surer), close])
    assert not joined.left_out and text(joined).startswith("r4 r5 r6")


def test_an_unrelated_first_photo_does_not_push_out_the_good_ones(reading_of):
    stray = reading_of("k1 b1 o1 | r11 r12 r13")
    joined = together([stray, reading_of(TABLE), seen_through(FROM_ACROSS, reading_of(TABLE))])
    assert ([each.view for each in joined.left_out], text(joined)) == ([0], TABLE)


def test_a_meld_outside_the_later_frame_is_not_missing(reading_of):
    rows = "@{},100,50 r4 r5 r6 r7 | @{},300,50 k9 b9 o9 r9"
    before = reading_of(rows.format(100, 100) + " | @900,200,50 b1 b2 b3")
    stepped_aside, same_place = (
        reading_of(rows.format(x, x) + " | @100,600,50 o1 o2 o3") for x in (600, 100)
    )
    assert referee.turn(before, stepped_aside).value.legal
    assert referee.turn(before, same_place).value.reason == "piece_missing"

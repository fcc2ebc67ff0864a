import pytest

from scorer import CLASSIC, score_game
from webapp.game.checks.draft import Draft
from webapp.web import drawing

RESULTS = [
    score_game({"Ana": 0, "Ben": 1}),
    score_game({"Ana": 0, "Ben": 1}),
    score_game({"Ana": 50, "Ben": 0}),
]


def test_the_picture_is_cropped_to_the_rows_and_stays_in_the_photo(reading_of):
    draft = Draft.of_photo(reading_of("@30,400,50 r1 r2 r3 | @900,800,50 k1 k2 k3"), "table", CLASSIC)
    assert drawing.frame(draft, draft.rows[0], margin=1) == (0, 314, 216, 172)
    assert drawing.frame(draft, ()) == (0, 0, 1200, 900)


def test_a_row_has_one_line_round_it(reading_of):
    draft = Draft.of_photo(reading_of("@100,100,50 r1 r2 r3"), "table", CLASSIC)
    assert sorted(drawing.hull(draft, draft.rows[0]).split()) == ["225,135", "225,65", "75,135", "75,65"]


@pytest.mark.parametrize(("by", "leader"), [("games", 0), ("points", 1)])
def test_the_chart_s_top_line_is_the_leader_s(by, leader):
    heights = [line[-1][1] for line in drawing.chart(["Ana", "Ben"], RESULTS, by).lines]
    assert heights.index(min(heights)) == leader


def test_the_chart_reaches_up_to_the_finish_line():
    levels = dict(drawing.chart(["Ana", "Ben"], RESULTS, "points", finish=200).levels)
    assert levels[200] == min(levels.values())

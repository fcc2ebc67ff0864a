import math
import re

import pytest

from scorer import CLASSIC, score_game
from webapp.game.checks.draft import Draft
from webapp.web import drawing

RESULTS = [
    score_game({"Ana": 0, "Ben": 1}),
    score_game({"Ana": 0, "Ben": 1}),
    score_game({"Ana": 50, "Ben": 0}),
]


@pytest.mark.parametrize(
    "table",
    [
        "@30,100,50 r1 r2 r3 | @190,100,50 k1 k2 k3 | @350,100,50 b1 b2 b3",
        "@30,40,50 r1 r2 r3 | @30,112,50 k1 k2 k3 | @30,184,50 b1 b2 b3",
    ],
)
def test_a_badge_covers_no_numeral_and_stays_in_the_photo(reading_of, table):
    draft = Draft.of_photo(reading_of(table), "table", CLASSIC)
    for transform in drawing.badges(draft, draft.rows):
        x, y, scale = map(float, re.findall(r"[\d.]+", transform))
        assert min(x, y) >= 10 * scale
        assert all(math.dist((x, y), (seen.x, seen.y)) >= 10 * scale + 25 for seen in draft.pieces)


@pytest.mark.parametrize(("by", "leader"), [("games", 0), ("points", 1)])
def test_the_chart_s_top_line_is_the_leader_s(by, leader):
    heights = [line[-1][1] for line in drawing.chart(["Ana", "Ben"], RESULTS, by).lines]
    assert heights.index(min(heights)) == leader


def test_the_chart_reaches_up_to_the_finish_line():
    levels = dict(drawing.chart(["Ana", "Ben"], RESULTS, "points", finish=200).levels)
    assert levels[200] == min(levels.values())

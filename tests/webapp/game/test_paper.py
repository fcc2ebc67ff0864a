from datetime import datetime

import pytest

from webapp.game.commands import Seen, decide
from webapp.game.log import Log
from webapp.game.match.commands import course, scoring, turns
from webapp.game.match.commands.paper import Line, TypePaper
from webapp.game.match.state import Match, Moment
from webapp.game.match.terms import Player, Terms
from webapp.game.refusals import Refused


def after(*commands):
    """In a match of three games."""
    log = Log(Match(1, "key"))
    for command in (course.StartMatch(tuple(map(Player, "ABCD")), Terms(finish_games=3), 0), *commands):
        events = enumerate(decide(log, command, Seen(), 0), log.length + 1)
        log = log.extended((Moment(number, 0, datetime.min), event) for number, event in events)
    return log


def paper(*games):
    """A game is its figures with commas between them, and "pool" after them if that ran out."""
    lines = (Line(dict(enumerate(game.removesuffix("pool").split(","))), "pool" in game) for game in games)
    return TypePaper(dict(enumerate(lines, 1)))


def scores(log):
    return [list(result.scores.values()) for result in log.match.results]


@pytest.mark.parametrize(
    "line",
    [
        "5,0,12,22",
        "-5,0,-12,-22",
        "-5,39,-12,-22",
        "\u22125, +39 ,\u201312,- 22",
        "5,+39,12,22",
        "5,39,12,22",
        "\uff15,00,012,22",
        "5,0,12,22 pool",
    ],
)
def test_racks_and_signed_scores_come_to_the_same(line):
    log = after(paper(line))
    assert scores(log) == [[-5, 39, -12, -22]]
    assert log.match.game.preview() == log.match.game.result


@pytest.mark.parametrize(
    ("line", "expected"), [("5,39,12,22 pool", [58, -34, -7, -17]), ("-5,-5,-9,-11 pool", [5, 5, -4, -6])]
)
def test_an_empty_pool_goes_to_the_lowest_rack(line, expected):
    assert scores(after(paper(line))) == [expected]


@pytest.mark.parametrize(
    ("games", "code"),
    [
        (["5,,12,22"], "no_figure"),
        (["5,0,1.5,22"], "no_figure"),
        ([",,,", "0,1,2,3"], "no_figure"),
        (["5,7,12,22"], "no_one_winner"),
        (["0,0,12,22"], "no_one_winner"),
        (["0,+34,12,22"], "no_one_winner"),
        (["5,5,-4,-6"], "no_one_winner"),
        (["0,1,2,3", "-5,40,-12,-22"], "unbalanced"),
        (["0,1,2,9999"], "bad_total"),
    ],
)
def test_what_could_be_a_slip_is_refused(games, code):
    with pytest.raises(Refused) as refusal:
        after(paper(*games))
    assert refusal.value.code == code


def test_a_whole_paper_ends_the_match_and_is_one_step():
    whole = paper("0,1,2,3", "4,0,5,6", "7,8,0,9")
    assert (after(whole).match.finished, len(scores(after(whole)))) == (True, 3)
    assert after(whole, whole).length == after(whole).length
    undone = after(whole, course.Undo(may_reopen=True)).match
    assert (undone.finished, len(undone.games), undone.game.is_untouched) == (False, 1, True)


def test_a_correction_leaves_the_game_in_play_alone():
    playing = (paper("0,1,2,3", ",,,"), course.NextGame(1), turns.StartClock(), turns.EndTurn())
    log = after(*playing, paper("0,1,2,30", ",,,", ",,,"))
    game = log.match.game
    assert (scores(log), game.number, game.position.turn, game.clock.running) == (
        [[33, -1, -2, -30]],
        2,
        2,
        True,
    )


def test_it_carries_on_from_the_table_s_own_sheet_and_leaves_out_who_left():
    log = after(turns.StartClock(), course.Leave(3), scoring.TypeTotal(1, 1, "50"), paper("0,1,2", "3,0,4"))
    assert (scores(log), log.match.finished) == ([[3, -1, -2], [-3, 7, -4]], False)

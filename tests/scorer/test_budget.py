"""The clocks here count their own calls, so that no test depends on the machine's speed."""

from dataclasses import replace
from itertools import count
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from positions import crowded_position, examples, follow, rule_sets

from scorer import CLASSIC, PRESETS, Budget, check_turn, parse_pieces, parse_table, solve
from scorer.budget import attempt, spend
from scorer.solver import improve

HARD_POSITIONS = [
    (
        replace(CLASSIC, one_after_top=True),
        "o2 o9 b3 b8 o13 o2 k13 k4 k11 k5",
        "k10 J b10 | b2 b3 b4 b5 | o4 o5 o6 | b7 b8 b9 b10 b11 | r10 r11 r12 r13 | r5 r6 r7 | o7 b7 r7 k7"
        " | k1 r1 b1 | k1 o1 r1 b1 | b4 k4 o4 | r11 r12 r13 | r3 r4 r5 r6 | r8 r9 r10 | r8 k8 o8 | o5 o6 "
        "o7 o8 o9 o10 | J b13 o13",
        8,
    ),
    (
        replace(PRESETS["xp"], one_after_top=True),
        "o1 k4 o1 k11 J b1 b5 r2 r7 k3 r9 r13 k9 o5 o6 k7 b2 k2 b4 o12 b2 b11 o7",
        "r3 r4 r5 | b10 o10 k10 | o8 k8 r8 | o13 b13 r13 k13 | r12 k12 o12 | r7 r8 r9 | k9 J b9 | o6 o7 "
        "o8 | o10 b10 k10 | b7 b8 b9 | b5 k5 o5 r5 | r12 o12 b12 | o13 r13 b13",
        21,
    ),
    (
        replace(PRESETS["polish"], borrowed_to_new_meld=False),
        "r8 r6 b13 y1 b11 b2 b8 y1 b2 b6 r12 b3 b13 y2",
        "g1 g2 g3 g4 | g2 g3 g4 | y6 y7 y8 y9 y10 y11 | r2 r3 r4 r5 r6 r7 | b12 y12 g12 | y6 y7 y8 y9 y10"
        " y11 | g9 g10 g11 | r9 r10 J r12 | r4 r5 J | b4 b5 b6 b7 | r8 r9 r10 | g8 g9 g10 | g5 g6 g7 | y5"
        " g5 b5 | b9 b10 b11 b12 | r1 r2 r3 | y3 y4 y5",
        12,
    ),
]
FOR_EVER = 10**9


def calls(most, **limits):
    return Budget(most, count().__next__, **limits)


def position(rules, rack, table):
    return parse_pieces(rack, rules), parse_table(table, rules), rules


@pytest.mark.parametrize(("rules", "rack", "table", "most"), HARD_POSITIONS, ids=["classic", "xp", "polish"])
def test_a_hard_position_is_proved_with_little_work(rules, rack, table, most):
    rack, table, rules = position(rules, rack, table)
    with attempt(steps=400_000) as work:
        move = solve(rack, table, rules)
    assert work.finished
    assert (len(move.laid), move.exact) == (most, True)
    assert check_turn(table, move.table, rules).legal


@pytest.mark.parametrize(("time", "objects"), [(0, FOR_EVER), (FOR_EVER, -1)], ids=["time", "memory"])
def test_a_search_that_is_cut_short_gives_a_legal_move_and_says_so(time, objects):
    rack, table, rules = position(*HARD_POSITIONS[1][:3])
    with patch.object(improve, "FIRST_TRY", 0):
        move = solve(rack, table, rules, budget=calls(time, most_objects=objects))
    assert move.laid and check_turn(table, move.table, rules).legal
    assert move.to_json()["exact"] is False


def test_a_search_is_stopped_when_it_holds_too_much_and_the_next_one_is_not():
    budget, held = calls(FOR_EVER, most_objects=50_000), []
    with attempt(budget):
        while len(held) < 200_000:
            held.append(object())
            spend(1)
    assert 49_000 < len(held) < 70_000
    held.clear()
    with attempt(budget) as later:
        spend(1)
    assert later.finished


@examples(40)
@given(rule_sets(top_ranks=(8,)), st.integers(0, 10**6), st.booleans(), st.sampled_from([0, 30, 1000]))
def test_whenever_time_runs_out_the_move_is_legal_and_exact_only_if_best(rules, seed, opening, time):
    rack, table = crowded_position(replace(rules, jokers=min(2, rules.jokers)), Random(seed), 4, 7)
    with patch.object(improve, "FIRST_TRY", 0):
        move = solve(rack, table, rules, opening=opening, budget=calls(time))
    assert check_turn(table, move.table, rules, opening=opening).reason == (
        None if move.laid else "nothing_laid"
    )
    assert sorted(follow(move.steps, rack, table)[1]) == sorted(move.table)
    if move.exact:
        best = solve(rack, table, rules, opening=opening)
        assert (len(move.laid), move.points) == (len(best.laid), best.points)

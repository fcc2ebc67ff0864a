import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import chain
from random import Random
from unittest.mock import patch

import pytest
from by_brute_force import best_worth
from hypothesis import given
from hypothesis import strategies as st
from positions import crowded_position, examples, follow, rule_sets

from scorer import (
    CLASSIC,
    PRESETS,
    Piece,
    PositionError,
    check_turn,
    could_open,
    format_pieces,
    format_table,
    parse_pieces,
    parse_table,
    rack_value,
    score_game,
    solve,
)
from scorer.solver import search

CARDS, POLISH, XP = PRESETS["cards"], PRESETS["polish"], PRESETS["xp"]
LENIENT, TOURNAMENT = replace(POLISH, borrowed_to_new_meld=False), PRESETS["tournament"]
SEEDS = st.integers(0, 10**6)


def checked_move(rack, table, rules, opening=False):
    """The solver's move, once the referee has accepted it and its steps have been followed."""
    move = solve(rack, table, rules, opening=opening)
    ruling = check_turn(table, move.table, rules, opening=opening)
    assert (ruling.reason, ruling.laid) == (None if move.laid else "nothing_laid", move.laid)
    rack_after, table_after = follow(move.steps, rack, table)
    assert (rack_after, sorted(table_after)) == (Counter(rack) - Counter(move.laid), sorted(move.table))
    return move


def typed_move(rack, table="", rules=CLASSIC, opening=False):
    return checked_move(parse_pieces(rack, rules), parse_table(table, rules), rules, opening)


@pytest.mark.parametrize(
    ("rules", "rack", "table", "laid"),
    [
        (CLASSIC, "", "b1 b2 b3", ""),
        (CLASSIC, "J J", "", ""),
        (CLASSIC, "b4", "b2 b3 b4 b5 b6", "b4"),
        (CLASSIC, "k2 k3 k4 b4 r4", "", "k4 b4 r4"),
        (CLASSIC, "J", "k7 b7 r7 o7", ""),
        (CLASSIC, "J J", "k7 b7 r7 o7", "J J"),
        (CLASSIC, "k7 b7 r7 o7 J", "", "k7 b7 r7 J"),
        (CLASSIC, "J", "b1 b2 b3 b4 b5 b6 b7 b8 b9 b10 b11 b12 b13", "J"),
        (XP, "J J J J k1 r13", "", "k1 r13 J J J J"),
        (CLASSIC, "b1", "b11 b12 b13", ""),
        (replace(CLASSIC, one_after_top=True), "b1 b1 b2", "b11 b12 b13", "b1"),
        (CLASSIC, "r3 b12 b13", "r4 r5 J", "b12 b13 r3"),
        (LENIENT, "r3 b12 b13", "r4 r5 J", "r3"),
        (LENIENT, "b12 b13", "r4 r5 J | b6 g6 r6 y6", "b12 b13"),
        (LENIENT, "r7 b4 g4", "r4 r5 r6", "r7"),
        (LENIENT, "J b5 g5 b5 g5", "r4 r5 r6 r7", "b5 g5 J"),
        (LENIENT, "J b5 g5 r3", "r4 r5 r6 r7", "b5 g5 r3 J"),
        (LENIENT, "b8", "b4 b5 b6 | b7 g7 r7 y7", "b8"),
        (POLISH, "b8", "b4 b5 b6 | b7 g7 r7 y7", ""),
        (POLISH, "b8 b9", "b4 b5 b6 | b7 g7 r7 y7", "b8 b9"),
        (POLISH, "y7", "b7 g7 r7 J | r1 r2 r3", ""),
        (replace(POLISH, one_after_top=True), "b1 g1", "b11 b12 b13 | g2 g3 g4", "b1 g1"),
        (replace(POLISH, one_after_top=True), "b1 b1", "b11 b12 b13 | b2 b3 b4", "b1 b1"),
        (replace(POLISH, one_after_top=True), "b1", "b11 b12 b13 | b1 g1 r1 y1", "b1"),
        (POLISH, "g6", "g4 g5 J | r1 r2 r3", "g6"),
    ],
)
def test_lays_the_most_pieces_then_the_most_points(rules, rack, table, laid):
    move, pieces = typed_move(rack, table, rules), parse_pieces(laid, rules)
    assert (len(move.laid), move.points) == (len(pieces), rack_value(pieces, rules))


@pytest.mark.parametrize(
    ("rules", "rack", "table", "laid"),
    [
        (CLASSIC, "k1 k2 k3 b6 b7 b8", "", ""),
        (CLASSIC, "b9 b10 J r4", "r1 r2 r3", "b9 b10 J"),
        # More pieces would go down with the joker among the low ones, but they would not open.
        (CLASSIC, "k1 k2 k4 b12 b13 J", "", "b12 b13 J"),
        (CARDS, "c11 c12 c13 d4", "d1 d2 d3", "c11 c12 c13 d4"),
        (CARDS, "c12 c13 J d1 d2 d4", "c9 c10 c11", "c12 c13 d1 d2 d4 J"),
        (CARDS, "c12 c13 J d1 d2 d4", "", "c12 c13 J"),
        (replace(CLASSIC, opening_in_one_meld=True), "k3 k4 k5 k6 k7 k8 b6 r6", "", "k3 k4 k5 k6 k7 k8"),
    ],
)
def test_opening(rules, rack, table, laid):
    assert format_pieces(typed_move(rack, table, rules, opening=True).laid) == laid


@pytest.mark.parametrize(
    ("rack", "table", "laid", "exact"),
    [
        ("r6", "r4 r5 J | k1 k2 k3", "r6", True),
        ("r6 b9 b10", "r4 r5 J | k1 k2 k3", "b9 b10 r6", True),
        ("r6 k5", "r4 r5 J | k1 k2 k3", "r6", False),
        ("o7", "k7 b7 r7 J | k1 k2 k3", "", False),
    ],
)
def test_a_freed_joker_is_never_added_to_an_earlier_meld(rack, table, laid, exact):
    move = typed_move(rack, table, TOURNAMENT)
    assert (format_pieces(move.laid), move.exact) == (laid, exact)


def test_leaves_other_melds_as_they_lie_and_says_what_to_do():
    move = typed_move("k8 o8 b10", "b3 b2 b1 | b4 b5 b6 | r11 r10 r9 r8 | J o2 o1 | o10 r10 k10")
    assert (
        format_table(move.table) == "b3 b2 b1 | b4 b5 b6 | J o2 o1 | o10 r10 k10 b10 | k8 r8 o8 | r11 r10 r9"
    )
    assert move.changed == (3, 4, 5)
    assert [str(step) for step in move.steps] == [
        "Add b10 from your rack to o10 r10 k10, making o10 r10 k10 b10.",
        "Take r8 from r11 r10 r9 r8.",
        "Lay k8 r8 o8 as a new meld, with k8 o8 from your rack.",
    ]


@pytest.mark.parametrize(("rack", "table"), [("b1", "b2 b3"), ("b1 b1", "b1 b2 b3")])
def test_refuses_a_position_that_no_game_reaches(rack, table):
    with pytest.raises(PositionError):
        solve(parse_pieces(rack), parse_table(table))


def test_a_crowded_table_with_stranded_high_pieces():
    table = [tuple(Piece(suit, rank) for rank in range(1, 10)) for suit in XP.suits] * 3
    assert len(checked_move(parse_pieces("J J J k13 k13 b12 b12 r13 o11"), table, XP).laid) == 6


@examples(150)
@given(rule_sets(top_ranks=(5, 6)), SEEDS, st.booleans(), st.sampled_from([1, search.PATIENCE]))
def test_matches_brute_force(rules, seed, opening, patience):
    rng = Random(seed)
    rack, table = crowded_position(rules, rng, rng.randint(0, 2 - opening), rng.randint(2, 4) + 2 * opening)
    with patch.object(search, "PATIENCE", patience):
        move = checked_move(rack, table, rules, opening)
    assert move.exact or rules.joker_to_new_meld
    if move.exact:
        assert (len(move.laid), move.points) == best_worth(rack, table, rules, opening)
    if opening:
        assert could_open(rack, rules) == bool(move.laid)


@examples(40)
@given(rule_sets(), SEEDS)
def test_touches_no_meld_that_it_could_also_leave_alone(rules, seed):
    rules = replace(rules, joker_to_new_meld=False)
    rack, table = crowded_position(replace(rules, jokers=min(2, rules.jokers)), Random(seed), 6, 5)
    move = checked_move(rack, table, rules)
    touched = list((Counter(table) - Counter(move.table)).elements())
    for index in range(len(touched)):
        without = solve(rack, touched[:index] + touched[index + 1 :], rules)
        assert (len(without.laid), without.points) < (len(move.laid), move.points)


@examples(8)
@given(rule_sets(top_ranks=(8,)), SEEDS, st.integers(2, 4))
def test_a_whole_game_keeps_every_piece_and_sums_to_zero(rules, seed, players):
    pool = Random(seed).sample(rules.all_pieces, rules.total_pieces)
    racks = {name: [pool.pop() for _ in range(rules.dealt)] for name in "ABCD"[:players]}
    table, unopened, passes = (), set(racks), 0
    while all(racks.values()) and passes < players:
        for name, rack in racks.items():
            move = checked_move(rack, table, rules, opening=name in unopened)
            passes = 0 if move.laid or pool else passes + 1
            if move.laid:
                table, racks[name] = move.table, list((Counter(rack) - Counter(move.laid)).elements())
                unopened.discard(name)
            elif pool:
                rack.append(pool.pop())
            assert sorted(chain(pool, *racks.values(), *table)) == sorted(rules.all_pieces)
            if not racks[name]:
                break
    assert sum(score_game(racks, rules, unopened=unopened).scores.values()) == 0


def test_importing_the_scorer_loads_neither_the_search_nor_numpy():
    code = "import scorer, sys; print([m for m in ('numpy', 'scorer.solver.best') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"

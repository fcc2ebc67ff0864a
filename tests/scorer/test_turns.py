from collections import Counter
from dataclasses import replace
from itertools import chain, islice
from random import Random

import pytest
from by_brute_force import every_meld, every_table, jokers_go_to_new_melds, respects
from hypothesis import given
from hypothesis import strategies as st
from positions import crowded_position, examples, rule_sets

from scorer import CLASSIC, JOKER, PRESETS, PositionError, check_meld, check_turn, format_pieces, parse_table

CARDS, POLISH, TOURNAMENT = PRESETS["cards"], PRESETS["polish"], PRESETS["tournament"]
LENIENT = replace(POLISH, borrowed_to_new_meld=False)
FIXED, THREE = replace(POLISH, keep_three=False), replace(LENIENT, joker_fixed=False)


def turn(before, after, rules=CLASSIC, opening=False):
    return check_turn(parse_table(before, rules), parse_table(after, rules), rules, opening=opening)


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        ("b2 b3 b4 b5 b6", "b2 b3 b4 | b4 b5 b6", None),
        ("k8 k9 J", "k7 k8 k9 | J b1 b2", None),
        ("b2 b3 b4", "b2 b3 b4 b6", "gap"),
        ("b2 b3 b4", "b2 b3", "too_short"),
        ("b2 b3 b4", "b2 b3 b4 | b2 b3 b4 | b2 b3 b4", "too_many_copies"),
        ("b2 b3 b4 b5", "b2 b3 b4", "piece_missing"),
        ("k8 k9 J", "k8 k9 k10", "piece_missing"),
        ("b2 b3 b4", "b4 b3 b2", "nothing_laid"),
        ("", "", "nothing_laid"),
    ],
)
def test_ordinary_turn(before, after, reason):
    assert turn(before, after).reason == reason


def test_says_what_was_laid_and_what_is_missing():
    ruling = turn("b2 b3 b4 b5", "b3 b4 b5 J | r1 k1 o1")
    assert (format_pieces(ruling.laid), format_pieces(ruling.missing)) == ("k1 r1 o1 J", "b2")
    assert ruling.message == "Missing from the table: b2. Put b2 back on the table."


def test_an_invalid_table_before_is_bad_input():
    with pytest.raises(PositionError, match="b2 b4 b5 has a gap"):
        turn("b2 b4 b5", "b2 b3 b4 b5")


@pytest.mark.parametrize(
    ("rules", "before", "after", "reason"),
    [
        (CLASSIC, "r1 r2 r3", "r3 r2 r1 | k4 k5 k6 | b5 r5 o5", None),
        (CLASSIC, "r11 r12 r13", "r11 r12 r13 | k4 k5 k6", "opening_too_low"),
        (CLASSIC, "r1 r2 r3", "r1 r2 r3 r4 | k4 k5 k6", "table_touched"),
        (CLASSIC, "r1 r2 r3 | r4 r5 r6", "r1 r2 r3 r4 r5 r6 | k11 k12 k13", "table_touched"),
        (CLASSIC, "r1 r2 r3 | r1 r2 r3", "r1 r2 r3 | r1 r2 r3 r4 | k11 k12 k13", "table_touched"),
        # Either row may be the earlier one, unless its joker is fixed.
        (CLASSIC, "b9 b10 J", "b9 b10 J | J b9 b10", None),
        (POLISH, "J b9 b10", "b9 b10 J | J b9 b10", None),
        (POLISH, "b9 b10 J", "b9 b10 J | J b9 b10", "joker_moved"),
        (POLISH, "b4 b5 J", "J b4 b5 | g11 g12 g13", "joker_moved"),
        (CARDS, "c1 c2 c3 c4", "c1 c2 c3 | c4 d4 h4 | s11 s12 s13", None),
        (CARDS, "c9 d9 h9 | c12 d12 h12", "c9 d9 h9 s9 | c12 d12 h12 s12", "opening_too_low"),
        (CARDS, "c10 d10 h10 | s12 s13 J", "c10 d10 h10 s10 | s11 s12 s13 | J s8 s9", None),
        (CARDS, "c8 d8 h8 s8", "c8 d8 h8 | s8 s9 s10 | c1 c2 c3", "opening_too_low"),
        (CARDS, "", "J d9 d10", None),
        (CARDS, "", "d3 d4 d5 | d6 d7 d8", None),
        (CARDS, "c1 c2 c3", "c1 c2 c3 | d3 d4 d5 | h6 h7 h8", "opening_needs_one_meld"),
        (replace(CARDS, opening_in_one_meld=False), "d1 d2 d3", "d1 d2 d3 d4 d5 d6 | h4 h5 h6", None),
        (replace(CLASSIC, opening_in_one_meld=True), "", "r3 r4 r5 | r6 r7 r8", "opening_needs_one_meld"),
        (replace(CARDS, opening_points=0), "d1 d2 d3", "d1 d2 d3 d4", "opening_too_low"),
    ],
)
def test_opening_turn(rules, before, after, reason):
    assert turn(before, after, rules, opening=True).reason == reason


@pytest.mark.parametrize(
    ("before", "after", "reason"),
    [
        ("g4 g5 J", "g3 g4 g5 J", None),
        ("g4 g5 J", "J g5 g4 g3", None),
        ("g4 g5 J", "g4 g5 g6 J", None),
        ("g4 g5 J", "J g4 g5 | r1 r2 r3", "joker_moved"),
        ("g4 g5 J", "g3 g4 g5 | J r2 r3", "joker_moved"),
        ("g4 g5 J | b6 g6 r6 y6", "g4 g5 g6 | b6 r6 y6 | J r2 r3", None),
        ("g4 g5 J", "g3 g4 g5 | J r2 r3 | b6 g6 r6", "joker_moved"),
        ("g3 g4 g5 J", "g3 g4 g5 | J b6 r6", "joker_moved"),
        ("g3 g4 g5 J", "g3 g4 g5 | J g7 g8", "joker_moved"),
        ("b8 g8 J", "b8 g8 r8 | J r2 r3", None),
        ("b8 g8 J", "b8 g8 y8 J", None),
        ("b8 g8 r8 J", "b8 g8 r8 | J r2 r3", "joker_moved"),
        ("b8 g8 r8 J", "b8 g8 J | r8 r9 r10", None),
        ("g6 J J", "g6 J J g9", None),
        ("g6 J J", "g6 J J g3", None),
        ("g6 J J", "g6 J J b6", None),
        ("g6 J J", "g6 g7 J | J r2 r3", None),
        ("g6 J J", "g5 g6 J | J r2 r3", "joker_moved"),
        ("g1 g2 g3 J g5 g6", "g1 g2 g3 J | g5 g6 g7", None),
        ("g1 g2 g3 J g5 g6", "g1 g2 g3 | J g5 g6 g7", None),
        ("g1 g2 g3 g4 J", "g1 g2 g3 | g4 J g6", None),
        ("g1 g2 J g4 g5", "g1 g2 g3 | J g4 g5", None),
        ("g4 g5 J | J g7 g8", "g4 g5 J g7 g8 | J r2 r3", "joker_moved"),
        ("g4 g5 g6 g7", "g5 g6 g7 | g4 b4 r4", None),
        ("g4 g5 g6", "g5 g6 g7 | g4 b4 r4", "meld_stripped"),
        ("g4 g5 g6 g7", "g3 g4 g5 | g6 g7 g8", "meld_stripped"),
        ("g4 g5 g6 g7", "g4 J g6 g7 | g5 b5 r5", None),
        ("b8 g8 r8", "b8 g8 y8 | r8 r9 r10", "meld_stripped"),
        ("b8 g8 J", "b8 r8 J | g8 g9 g10", "meld_stripped"),
        ("g4 g5 g6 | g7 g8 g9", "g4 g5 g6 g7 g8 g9 g10", None),
        ("g4 g5 g6", "g4 g5 g6 | g6 g7 g8", None),
        # Twins cannot both claim the same three pieces.
        ("g4 g5 g6 | g4 g5 g6", "g4 g5 g6 | g5 g6 g7 | g4 b4 r4", "meld_stripped"),
        ("g3 g4 g5 g6 | g3 g4 g5", "g3 g4 g5 | g4 g5 g6 | g3 b3 r3", None),
    ],
)
def test_polish_turn(before, after, reason):
    assert turn(before, after, LENIENT).reason == reason


@pytest.mark.parametrize(
    ("rules", "before", "after", "reason"),
    [
        (FIXED, "g4 g5 J", "g5 J g7 | g4 b4 r4", None),
        (FIXED, "g4 g5 J", "g3 g4 g5 | J r2 r3", "joker_moved"),
        (THREE, "g4 g5 J", "g2 J g4 g5", None),
        (THREE, "g4 g5 J", "g4 g5 g6 | J r2 r3", None),
        (THREE, "g4 g5 J", "g3 g4 g5 | J r2 r3", "meld_stripped"),
        (THREE, "g3 g4 g5 J", "g3 g4 g5 | J r2 r3", None),
    ],
)
def test_one_polish_limit_without_the_other(rules, before, after, reason):
    assert turn(before, after, rules).reason == reason


@pytest.mark.parametrize(
    ("before", "after", "added_to"),
    [
        ("g4 g5 g6 g7 | b4 r4 y4", "g5 g6 g7 g8 | b4 r4 y4 g4", 1),
        ("g4 g5 g6 g7 | b4 r4 y4", "g5 g6 g7 | b4 r4 y4 | g4 b4 r4", None),
        # The twin from the rack may be the one in the earlier meld.
        ("g4 g5 g6 g7 | b4 r4 y4", "g5 g6 g7 | b4 r4 y4 g4 | g4 b4 r4", None),
        ("b1 b2 b3 b4 b5 b6 | b7 g7 r7 y7", "b1 b2 b3 b4 b5 b6 b7 b8 b9 | g7 r7 y7", 0),
        ("b1 b2 b3 b4 b5 b6 | b7 g7 r7 y7", "b1 b2 b3 b4 b5 b6 | b7 b8 b9 | g7 r7 y7", None),
        ("g1 g2 g3 g4 g5", "g1 g2 g3 | g3 g4 g5", None),
        ("g1 g2 g3 | g5 g6 g7", "g1 g2 g3 g4 g5 g6 g7", None),
        ("g4 g5 J", "g4 g5 g6 | J r2 r3", None),
        ("g4 g5 J", "g4 g5 g6 J", None),
        ("g4 g5 J | r1 r2 r3", "g4 g5 g6 | r1 r2 r3 J", 1),
        ("g4 g5 J | b6 g6 r6 y6", "g4 g5 g6 | b6 r6 y6 | J r2 r3", 0),
        ("g1 g2 g3 g4 J", "g1 g2 g3 | g4 J g6", None),
    ],
)
def test_borrowed_pieces_make_a_new_meld(before, after, added_to):
    assert turn(before, after, LENIENT).legal
    ruling = turn(before, after, POLISH)
    assert (ruling.reason, ruling.earlier_meld) == (None if added_to is None else "borrowed_added", added_to)


@pytest.mark.parametrize(
    ("before", "after", "left"),
    [
        ("r4 r5 J | k1 k2 k3", "r4 r5 r6 | k1 k2 k3 J", 0),
        ("r4 r5 J", "r4 r5 r6 | J b9 b10", None),
        ("r4 r5 J", "r3 r4 r5 | J b9 b10", None),
        ("r4 r5 J", "J r4 r5 r6", None),
        ("r4 r5 J | k8 k9 k10 k11", "r4 r5 r6 | k8 k9 k10 | k11 b11 J", None),
        ("r4 r5 J | k1 k2 k3 k4 k5", "r4 r5 r6 | k1 k2 k3 | k4 k5 J", None),
        ("r4 r5 J | k1 k2 k3 k4 k5 k6", "r4 r5 r6 | k1 k2 k3 | k4 k5 k6 J", 0),
        ("r3 r4 r5 J | k5 b5 o5 r5", "r3 r4 r5 | k5 b5 o5 | r5 J r7", None),
        ("k4 k5 k6 k7 | b4 r4 o4", "k5 k6 k7 k8 | b4 r4 o4 k4", None),
        # A piece of its own meld came along, so the joker has not left it.
        ("r4 r5 r6 r7 J | r9 r10 r11", "r4 r5 r6 | r7 J r9 r10 r11 r12", None),
        # The joker from the rack, or a twin from it, may be the one in the earlier meld.
        ("r4 r5 J | k1 k2 k3", "r4 r5 r6 | k1 k2 k3 J | J b9 b10", None),
        ("r4 r5 J | k1 k2 k3", "r4 r5 r6 | k1 k2 k3 J | k1 b1 r1", None),
        ("b9 b10 J | r4 r5 J | k1 k2 k3", "b9 b10 J | r4 r5 r6 | k1 k2 k3 J", 1),
        ("k1 k2 J | r4 r5 J", "k1 k2 J J | r4 r5 r6", 1),
    ],
)
def test_a_joker_that_leaves_its_meld_makes_a_new_one(before, after, left):
    assert turn(before, after).legal
    ruling = turn(before, after, TOURNAMENT)
    assert (ruling.reason, ruling.earlier_meld) == (None if left is None else "joker_moved", left)


@examples(40)
@given(st.integers(0, 10**6))
def test_a_freed_joker_is_refused_just_when_no_matching_clears_it(seed):
    rules = replace(TOURNAMENT, top_rank=6)
    rack, before = crowded_position(rules, Random(seed), melds=3, rack_size=2)
    pieces = Counter(chain(rack, *before))
    for after in islice(every_table(pieces, every_meld(pieces, rules)), 0, 60, 3):
        assert check_turn(before, after, rules).legal == jokers_go_to_new_melds(before, after)


def test_a_stripped_meld_is_named_before_a_borrowed_piece():
    assert turn("g4 g5 g6 | b4 r4 y4", "g5 g6 g7 | b4 r4 y4 g4", POLISH).reason == "meld_stripped"


def test_a_moved_joker_is_told_what_frees_it():
    ruling = turn("r1 r2 r3 | b8 g8 J", "r1 r2 r3 J | b8 b9 b10 | g8 g9 g10", POLISH)
    assert (ruling.earlier_meld, format_pieces(ruling.mend.params["pieces"])) == (1, "r8 y8")


@pytest.mark.parametrize("rules", [LENIENT, POLISH])
@pytest.mark.parametrize(("length", "reason"), [(6, None), (4, "meld_stripped")])
def test_a_table_of_twins_is_settled(rules, length, reason):
    rules = replace(rules, copies=4, jokers=4, top_rank=12)

    def runs(size):
        starts = [(suit, start) for suit in rules.suits for start in range(1, 13, size)] * rules.copies
        return " | ".join(" ".join(f"{suit}{start + n}" for n in range(size)) for suit, start in starts)

    assert turn(runs(3), runs(length) + " | J J J", rules).reason == reason


def test_a_table_of_jokers_is_settled():
    rules = replace(POLISH, jokers=8)
    assert turn("J J J J | J J J J", "J J J | J J J J J r13", rules).reason == "meld_stripped"


@examples(60)
@given(rule_sets(top_ranks=(5, 6)), st.integers(0, 10**6))
def test_a_turn_is_legal_just_when_some_matching_makes_it_so(rules, seed):
    rules, rng = replace(rules, keep_three=rules.keep_three or not rules.joker_fixed), Random(seed)
    rack, before = crowded_position(rules, rng, melds=2, rack_size=8)
    earlier = [check_meld(meld, rules).order for meld in before]
    for laid in ([piece] for piece in rack[:3]) if seed % 2 else (rack[:3], rack[3:5]):
        pieces = Counter(chain(laid, *before))
        if pieces[JOKER] < 4:
            for after in islice(every_table(pieces, every_meld(pieces, rules)), 0, 40, 5):
                assert check_turn(before, after, rules).legal == respects(earlier, after, rules)

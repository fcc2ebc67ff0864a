from collections import Counter
from itertools import combinations

import pytest

from webapp.game.groups.seating import by_standing, finalists, mixed, table_sizes


def people(count):
    return [f"P{number:02}" for number in range(count)]


def night(count, rounds, usual=4, seed=1):
    sat = []
    for done in range(rounds):
        sat.append(mixed(people(count), sat, usual, rounds - done, seed))
    return sat


def repeats(sat):
    met = Counter(frozenset(pair) for tables in sat for table in tables for pair in combinations(table, 2))
    return sum(times - 1 for times in met.values())


@pytest.mark.parametrize(
    ("count", "usual", "sizes"),
    [
        (11, 4, [4, 4, 3]),
        (9, 4, [3, 3, 3]),
        (13, 4, [4, 3, 3, 3]),
        (6, 4, [3, 3]),
        (5, 4, [3, 2]),
        (2, 4, [2]),
        (7, 2, [2, 2, 3]),
        (3, 2, [3]),
    ],
)
def test_tables_are_of_the_usual_size_or_of_three(count, usual, sizes):
    assert table_sizes(count, usual) == sizes


@pytest.mark.parametrize("usual", [4, 2])
def test_every_seating_of_7_to_64_players_is_valid(usual):
    for count in range(7, 65):
        names = people(count)
        first = mixed(names, [], usual, 1, seed=count)
        places = {name: number // 2 for number, name in enumerate(names)}
        for tables in (first, mixed(names, [first], usual, 1, count), by_standing(places, [first], usual, 1)):
            assert sorted(name for table in tables for name in table) == names
            assert {len(table) for table in tables} <= {usual, 3}
            assert sum(len(table) == 3 for table in tables) == -count % usual


@pytest.mark.parametrize(
    ("count", "rounds", "usual"), [(16, 4, 4), (16, 5, 4), (9, 4, 4), (24, 4, 4), (64, 6, 4), (8, 7, 2)]
)
def test_nobody_meets_twice_where_that_can_be(count, rounds, usual):
    assert [repeats(night(count, rounds, usual, seed)) for seed in range(2)] == [0, 0]


@pytest.mark.parametrize(("count", "rounds", "usual"), [(11, 3, 4), (13, 4, 4), (7, 3, 2)])
def test_the_tables_of_three_are_shared_out(count, rounds, usual):
    sat = night(count, rounds, usual)
    turns = Counter(name for tables in sat for table in tables if len(table) == 3 for name in table)
    assert max(turns.values()) - min(turns[name] for name in people(count)) <= 1


def test_a_swap_by_hand_and_a_late_arrival_are_planned_round():
    ((a, *first), (b, *second), *others) = mixed(people(19), [], 4, 3, seed=5)
    sat = [((b, *first), (a, *second), *others)]
    for left in (2, 1):
        sat.append(mixed(people(20), sat, 4, left, seed=5))
    assert repeats(sat) == 0


def test_the_seed_alone_decides():
    assert night(12, 1, seed=3) == night(12, 1, seed=3) != night(12, 1, seed=4)
    assert mixed(people(12)[::-1], [], 4, 1, 3) == night(12, 1, seed=3)[0]


def test_by_standing_the_leaders_sit_together_and_level_players_avoid_each_other():
    places = dict(zip("ABCDEFGH", (1, 2, 3, 4, 4, 6, 7, 8), strict=True))
    for seed in range(5):
        tables = by_standing(places, [(tuple("ABCD"), tuple("EFGH"))], 4, seed)
        assert [sorted(table) for table in tables] == [list("ABCE"), list("DFGH")]


def test_pairs_by_standing_play_the_nearest_whom_they_have_not_met():
    places = {name: place for place, name in enumerate("ABCDEF", 1)}
    tables = by_standing(places, [(("A", "B"), ("C", "F"), ("D", "E"))], 2, seed=1)
    assert [sorted(table) for table in tables] == [["A", "C"], ["B", "D"], ["E", "F"]]


def test_the_final_is_of_the_leaders_with_lots_for_its_last_seat():
    places = dict(zip("ABCDEFG", (1, 2, 3, 4, 4, 6, 7), strict=True))
    assert {finalists(places, 4, seed) for seed in range(20)} == {tuple("ABCD"), tuple("ABCE")}
    assert finalists(places, 2, seed=1) == ("A", "B")

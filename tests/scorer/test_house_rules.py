import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from positions import rule_sets

from scorer import CLASSIC, PRESETS, RulesError, check_turn, parse_table, rules_from_dict, rules_from_toml
from scorer.house_rules import KEYS, MAX_TOML_CHARACTERS

ROOT = Path(__file__).parents[2]
EXAMPLE = (ROOT / "house-rules.toml").read_text("utf-8")


def test_the_presets_hold_their_boxes():
    totals = {name: len(rules.all_pieces) for name, rules in PRESETS.items()}
    assert totals == {
        "classic": 106,
        "xp": 160,
        "polish": 106,
        "cards": 108,
        "spanish": 100,
        "tournament": 106,
    }
    assert all(
        rules.total_pieces == totals[name] and not rules.house_rules for name, rules in PRESETS.items()
    )


def test_the_example_turns_on_the_extra_rules_and_shows_classic_for_the_rest():
    extras = {"one_after_top": True, "never_opened_penalty": 100, "could_have_opened_penalty": 200}
    uncommented = re.sub(r"^# (?=\w+ = )", "", EXAMPLE, flags=re.MULTILINE)
    assert rules_from_toml(EXAMPLE).house_rules == rules_from_toml(uncommented).house_rules == extras
    assert set(re.findall(r"^(\w+) = ", uncommented, flags=re.MULTILINE)) == set(KEYS)


def test_the_rules_page_lists_every_key():
    page = (ROOT / "docs/rules.md").read_text("utf-8")
    assert [key for key in KEYS if f"`{key}`" not in page] == []


def test_windows_files_give_the_same_rules():
    assert rules_from_toml("\ufeff" + EXAMPLE.replace("\n", "\r\n")) == rules_from_toml(EXAMPLE)


def test_a_file_from_a_word_processor_gives_the_same_rules():
    typed = 'preset\xa0= \u201c\uff58p\u201d\nopening_points = "25"\none_after_top = \u2018True\u2019'
    assert rules_from_toml(typed) == replace(PRESETS["xp"], opening_points=25, one_after_top=True)


def test_a_file_may_turn_off_keeping_three_without_naming_the_rule_that_rests_on_it():
    rules = rules_from_toml('preset = "polish"\nkeep_three = false')
    before, after = (parse_table(table, rules) for table in ("g4 g5 g6 | b4 r4 y4", "g5 g6 g7 | b4 r4 y4 g4"))
    assert check_turn(before, after, rules).legal


def test_an_empty_file_is_classic():
    assert rules_from_toml("") == CLASSIC


@pytest.mark.parametrize("suits", ['["B", "g", "r"]', '"b g r"', '"b,g,r"', '"bgr"'])
def test_suits_as_people_write_them(suits):
    rules = rules_from_toml(f'preset = "Polish"\nsuits = {suits}')
    assert (rules.suits, rules.keep_three) == (("b", "g", "r"), True)


def test_another_box_brings_its_suits_and_ranks():
    changes = rules_from_toml('box = "spanish"').house_rules
    assert changes == {"box": "spanish", "suits": ["o", "c", "e", "b"], "top_rank": 12}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("openning_points = 25", "'openning_points'.*nearest.*'opening_points'"),
        ("Keep-Three = true", "'Keep-Three'.*'keep_three'"),
        ('preset = "polsh"', "'preset'.*'polsh'.*'polish'"),
        ("preset = [1]", "'preset'"),
        ('match_by = "point"', "'match_by'.*'points'"),
        ("copies = 0", "'copies'.*1 to 4"),
        ("jokers = true", "'jokers' cannot be true"),
        ("top_rank = 2", "'top_rank'"),
        ("turn_seconds = 1.5", "'turn_seconds'"),
        ('keep_three = "yes"', "'keep_three'.*true or false"),
        ('suits = ["r", "r", "b"]', "'suits'"),
        ('suits = ["h", "s", "c"]', "'suits'"),
        ("suits = []", "'suits'"),
        ("usual_players = [4, 2]", "'usual_players'"),
        ("total_pieces = 100", "'total_pieces'.*106"),
        ("copies = 1\ndealt = 30", "'dealt'.*54 pieces"),
        ('preset = "cards"\nopening_points = 92', "'opening_points'.*91"),
        ("could_have_opened_penalty = 200", "'could_have_opened_penalty'.*'never_opened_penalty'"),
        ("copies = 2\njokers = = 2", "line 2"),
        pytest.param("copies = 0x" + "f" * 5000, "not valid TOML", id="huge number"),
        pytest.param("suits = " + "[" * 5000, "not valid TOML", id="deep list"),
        pytest.param("#" * (MAX_TOML_CHARACTERS + 1), "too long", id="long text"),
    ],
)
def test_refuses_by_name(text, said):
    with pytest.raises(RulesError, match=said):
        rules_from_toml(text)


@given(rule_sets())
def test_round_trips_through_json(rules):
    assert rules_from_dict(json.loads(json.dumps(rules.to_dict()))) == rules
    assert rules_from_dict({"preset": rules.preset, **rules.house_rules}) == rules


SCALARS = st.none() | st.booleans() | st.integers(-1, 15) | st.floats() | st.text("kbr xp", max_size=4)


@given(st.dictionaries(st.sampled_from(KEYS), SCALARS | st.lists(SCALARS | st.lists(SCALARS)), max_size=2))
def test_any_settings_give_rules_or_a_refusal_that_names_a_key(settings):
    try:
        rules = rules_from_dict(settings)
    except RulesError as error:
        assert any(f"'{key}'" in str(error) for key in settings)
    else:
        assert rules.dealt * 2 < rules.total_pieces

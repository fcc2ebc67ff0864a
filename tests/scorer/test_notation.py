import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from positions import rule_sets

from scorer import PRESETS, NotationError, format_table, parse_piece, parse_pieces, parse_table
from scorer.notation import MAX_CHARACTERS, MAX_PIECES


@pytest.mark.parametrize(
    ("preset", "typed", "read"),
    [
        ("classic", "", ""),
        ("classic", " | ;\n, ", ""),
        ("classic", "B1,b2 ,  3B;j 9k\r\no13|", "b1 b2 b3 | J k9 | o13"),
        ("classic", "\ufeffr1\u00a0r2\tr03\u200b", "r1 r2 r3"),
        ("classic", "\uff52\uff11\uff0cr2", "r1 r2"),
        ("classic", "y4 4Y Joker", "o4 o4 J"),
        ("classic", "Kb kK Ar", "b13 k13 r1"),
        ("polish", "o4 y4 g4", "y4 y4 g4"),
        ("cards", "10H QD kc sA jS J", "h10 d12 c13 s1 s11 J"),
        ("cards", "2♠ ♠2 J♥\ufe0f ♦\ufe0f9 A♧ 3❤\ufe0f", "s2 s2 h11 d9 c1 h3"),
        ("spanish", "12O c1 Ae 7b", "o12 c1 e1 b7"),
        # Commas
        ("classic", "r7 r8 r9, k1 k2 k3", "r7 r8 r9 | k1 k2 k3"),
        ("classic", "r1 r2 r3, r4 r5 r6,", "r1 r2 r3 | r4 r5 r6"),
        ("classic", "r7, r8, r9", "r7 r8 r9"),
        ("classic", "r7, r8, k1", "r7 r8 k1"),
        ("classic", "r4 r5 r6, J", "r4 r5 r6 J"),
        ("classic", "r7 r8 r9, k1 k2", "r7 r8 r9 | k1 k2"),
        ("classic", "r7,r8,r9 k1,k2,k3, b1,b2,b3", "r7 r8 r9 | k1 k2 k3 | b1 b2 b3"),
        ("classic", "r4 r5 r6 / b1 b2 b3", "r4 r5 r6 | b1 b2 b3"),
        ("classic", "r4 r5 r6. b1 b2 b3.", "r4 r5 r6 | b1 b2 b3"),
        ("classic", "[r4, r5, r6] (b1 b2 b3)", "r4 r5 r6 | b1 b2 b3"),
        ("classic", "r7 r8 r9 k1 k2 k3", "r7 r8 r9 k1 k2 k3"),
        # Words
        ("classic", "Red 7 red 8 and red9.", "r7 r8 r9"),
        ("classic", "7 black, 7 blue, 7 yellow", "k7 b7 o7"),
        ("classic", "7 red blue black | red blue black 8", "r7 b7 k7 | r8 b8 k8"),
        ("classic", "red joker, curinga coringa Dżoker comodín *", "J J J J J J"),
        ("polish", "żółty 3 zielona 3 vermelho 3", "y3 g3 r3"),
        ("cards", "T of hearts, J of hearts, queen of hearts", "h10 h11 h12"),
        ("cards", "ás de copas, rei de paus, 7 pik", "h1 c13 s7"),
        ("cards", "TH JH QH J", "h10 h11 h12 J"),
        ("spanish", "sota de copas, caballo de oros, 3 bastos", "c10 o11 b3"),
        # Ranges, and a suit given once
        ("classic", "r7-9 k1\u2013k3 11..13b", "r7 r8 r9 | k1 k2 k3 | b11 b12 b13"),
        ("classic", "red 9-7 J", "r9 r8 r7 J"),
        ("classic", "r12-13-1 | k7-b7-J", "r12 r13 r1 | k7 b7 J"),
        ("classic", "r7 8 9 | J k2, 3 | b4 J 6", "r7 r8 r9 | J k2 k3 | b4 J b6"),
        ("classic", "7 8 9 red 1 2 3 blue", "r7 r8 r9 | b1 b2 b3"),
        ("classic", "red 7 8 9 J black 1 2 3", "r7 r8 r9 J | k1 k2 k3"),
        ("classic", "7r 8 9 | 1 2 3b", "r7 r8 r9 | b1 b2 b3"),
        ("cards", "♥9-J, s10-K, 7♦8♦9♦", "h9 h10 h11 | s10 s11 s12 s13 | d7 d8 d9"),
        # As meldcam prints them, and as a phone or cmd.exe quotes them
        ("classic", "\u201cr4 r5? J?\u201d", "r4 r5 J"),
        ("classic", "'r4 r5 r6'", "r4 r5 r6"),
    ],
)
def test_reads_pieces_as_people_type_them(preset, typed, read):
    assert format_table(parse_table(typed, PRESETS[preset])) == read


@pytest.mark.parametrize(
    ("preset", "word", "key"),
    [
        ("classic", "z9", "unknown_piece"),
        ("classic", "7", "unknown_piece"),
        ("classic", "?", "unknown_piece"),
        ("classic", "-", "unknown_piece"),
        ("classic", "r7-", "unknown_piece"),
        ("classic", "tr", "unknown_piece"),
        ("classic", "jr", "joker_or_eleven"),
        ("classic", "KJ", "joker_or_eleven"),
        ("classic", "Jblack", "joker_or_eleven"),
        ("classic", "r12-1", "unclear_range"),
        ("classic", "r11-14", "rank_not_in_box"),
        ("classic", "green", "suit_not_in_box"),
        ("cards", "h10-A", "unclear_range"),
        ("classic", "r0", "rank_not_in_box"),
        ("classic", "r14", "rank_not_in_box"),
        ("classic", "g5", "suit_not_in_box"),
        ("polish", "K9", "suit_not_in_box"),
        ("spanish", "y3", "suit_not_in_box"),
        ("spanish", "3♣", "suit_not_in_box"),
        ("spanish", "Ke", "rank_not_in_box"),
    ],
)
def test_names_the_piece_that_it_cannot_take(preset, word, key):
    with pytest.raises(NotationError, match=re.escape(word)) as refusal:
        parse_table(f"J {word} J", PRESETS[preset])
    assert refusal.value.messages[0].key == key


@pytest.mark.parametrize(
    ("preset", "typed", "named"),
    [
        ("classic", "r7 8 9b", "'r7'"),
        ("classic", "r1 2 3 | 5 6 7", "'5'"),
        ("classic", "red 7 7 blue black 7", "'blue'"),
        ("classic", "r7 8 blue", "'blue'"),
        ("cards", "10 J Q hearts", "joker or a jack"),
        ("cards", "h10-J-Q", "joker or a jack"),
        ("cards", "h9 10 J", "joker or a jack"),
    ],
)
def test_does_not_guess(preset, typed, named):
    with pytest.raises(NotationError, match=named):
        parse_table(typed, PRESETS[preset])


def test_the_forms_on_the_rules_page():
    page = (Path(__file__).parents[2] / "docs/rules.md").read_text("utf-8")
    forms = re.findall(
        r"^\|.*\| `(.+)` \| `(.+)` \|$", page[page.index("| Form |") :].split("\n\n")[0], re.MULTILINE
    )
    assert len(forms) > 5
    assert [format_table(parse_table(typed)) for typed, _ in forms] == [r.replace("\\", "") for _, r in forms]


def test_quotes_text_without_control_characters_and_cut_short():
    with pytest.raises(NotationError) as refusal:
        parse_table("\x1b[2J" + "x" * 500)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize(
    ("text", "limit"), [(" " * (MAX_CHARACTERS + 1), MAX_CHARACTERS), ("J " * (MAX_PIECES + 1), MAX_PIECES)]
)
def test_refuses_input_past_the_limits(text, limit):
    with pytest.raises(NotationError, match=f"the limit is {limit}"):
        parse_table(text)


def test_a_rack_is_flat_and_a_piece_is_single():
    assert parse_pieces("r1 | r2") == (parse_piece("r1"), parse_piece("2R"))
    with pytest.raises(NotationError, match="one piece"):
        parse_piece("r1 r2")


@given(rule_sets(), st.data())
def test_round_trips(rules, data):
    row = st.lists(st.sampled_from(rules.all_pieces), min_size=1).map(tuple)
    table = tuple(data.draw(st.lists(row, max_size=5)))
    assert parse_table(format_table(table), rules) == table


@given(st.text() | st.text("rkJjqa♠h0139²٣ ,|;-?\n\ufe0f{}%"), st.sampled_from(sorted(PRESETS)))
def test_any_text_gives_pieces_of_the_box_or_a_clear_error(text, preset):
    rules = PRESETS[preset]
    try:
        pieces = parse_pieces(text, rules)
    except NotationError as error:
        assert not re.search("[\x00-\x1f\u202a-\u202e]", str(error))
    else:
        assert set(pieces) <= set(rules.all_pieces)

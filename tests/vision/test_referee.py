from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import (
    CLASSIC,
    PRESETS,
    NotationError,
    PositionError,
    TooManyCopiesError,
    check_table,
    format_pieces,
    parse_piece,
    parse_pieces,
    parse_table,
)
from vision import referee
from vision.belief.judging import Risk, too_great
from vision.belief.places import with_evidence
from vision.belief.summary import settled
from vision.reading import Caution, Evidence, PhotoError

UNSURE = "unsure"
FLAT_PENALTY = replace(CLASSIC, never_opened_penalty=100)
TWO_PENALTIES = replace(FLAT_PENALTY, could_have_opened_penalty=200)


def outcome(answer):
    return (answer.value.reason or "legal") if answer.sure else UNSURE


def hangs_on(answer):
    return {doubt.source: [*doubt.pieces, *(c.code for c in doubt.cautions)] for doubt in answer.doubts}


@pytest.mark.parametrize(
    ("table", "cautions", "expected"),
    [
        ("r4 r5 r6 | k7 b7 o7", [], "legal"),
        ("r4 r5 r7", [], "gap"),
        ("r4 r5 r6 | rack k1 b9", [], "legal"),
        # A meld settles a doubt by as much as the odds allow
        ("r4 r5?o5 r6 | k1 k2 k3 | b1 b2 b3 | o1 o2 o3 | k7 b7 o7 | k8 b8 o8", [], "legal"),
        ("r4 r5?o5 r6", [], UNSURE),
        ("r4 o5?r5 r6", [], UNSURE),
        ("k7 b7 o7?r7", [], "legal"),
        ("r4 r5 r6 r7?-", [], "legal"),
        ("r4 r5 r6 | k1?-", [], UNSURE),
        ("r4 b5?k5 r9", [], "mixed"),
        ("r4 r5 r6 | rack k1?b1", [], "legal"),
        # One doubt for all the tiles of an ink
        ("r4~o r5~o r6~o | k7 b7 r7~o", [], "legal"),
        ("r4~o r5~o r6~o | o7 b7 r7~o", [], UNSURE),
        ("r4~o r5~o r7~o", [], "gap"),
        ("|".join(f"k{rank} b{rank} r{rank}~o" for rank in range(1, 14)), [], "legal"),
        # A clear fault is named, whatever else is in doubt
        ("r4 r5?o5 r6 | k1 k2 k4", [], "gap"),
        ("r4 r5 r5?r6 | k1 b2 r3", [], "mixed"),
        ("r4 r5 !cut_off | k1 b2 r3", [], "mixed"),
        ("r4 r5 r6 !hole | k1 k2 k4", [], "gap"),
        # Melds that touch
        ("r4 r5 r6 b1 b2 b3", [], "legal"),
        ("r1 r2 r3 r5 r6 r7", [], "legal"),
        ("r4 r5 r6 b1 b2", [], "mixed"),
        # Places that may hide a piece
        ("r4 r5 r6", ["glare"], UNSURE),
        ("r4 r5 !glare", [], UNSURE),
        ("r4 r5 r7 !glare", [], "gap"),
        ("k1 k2 k4 | k7 b7 o7 !hole", [], "gap"),
        ("r4 r5 r6 !hole_ | k7 b7 o7 !hole_", [], "legal"),
        ("r1 r2 !hole_ | r4 r5 r6 !hole_", [], UNSURE),
        ("r4 b5 r6 !unclear_row_ | k7 b7 o7 !unclear_row_", [], "mixed"),
        ("r4 r5", ["unread"], UNSURE),
        ("r4 b5 r6", ["unread"], "mixed"),
        ("r4 b5 r6", ["blur"], UNSURE),
        # Table or rack
        ("r4 r5 r6 | rack k1 k2 !cut_off", [], "legal"),
        ("r4 r5 r6 | rack k1 k2 !unclear_place", [], UNSURE),
        ("r4 r5 r6 | k1 k2 k4 !unclear_place", [], UNSURE),
        # No box holds a copy too many
        ("r3 r4 r5 | r3 r4 r5 | r3 k3 b3", [], UNSURE),
        ("r3 r4 r5 | r3 r4 r5 | r3?o3 k3 b3", [], "legal"),
    ],
)
def test_check(reading_of, table, cautions, expected):
    assert outcome(referee.check(reading_of(table, *cautions))) == expected


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("k10 b10 r10?o10", "legal"),
        ("k9 b9 r9?o9", "opening_too_low"),
        ("k9 b9 r9 !cut_off", UNSURE),
        ("k1 b1 r1 !hole_ | k2 b2 r2 !hole_", "opening_too_low"),
        ("k9 b9 r9 o9?-", UNSURE),
    ],
)
def test_check_an_opening(reading_of, table, expected):
    assert outcome(referee.check(reading_of(table), opening=True)) == expected


def test_an_opening_is_not_too_low_where_a_card_may_have_been_missed(reading_of):
    rules = PRESETS["cards"]
    low, enough = (
        replace(reading_of(cards, rules=rules), cautions=(Caution("too_small", mild=True),))
        for cards in ("h8 h9 h10", "h9 h10 h11")
    )
    assert hangs_on(referee.check(low, rules, opening=True)) == {"table": ["too_small"]}
    assert outcome(referee.check(enough, rules, opening=True)) == "legal"


def test_something_unread_away_from_every_row_unsettles_the_table_but_no_row(reading_of):
    table = replace(reading_of("r4 r5 r6 | k1 k2 k3"), cautions=(Caution("unread", at=(9, 9), alone=True),))
    assert referee.unsettled_rows(table) == set()
    assert outcome(referee.check(table)) == UNSURE


def test_a_doubtful_ink_is_one_question_for_all_its_tiles(reading_of):
    [asked] = referee.check(reading_of("r4~o r5~o o6 | o7 b7 r7~o")).questions
    assert (asked.kind, asked.pieces, asked.other_suit) in [("ink", (0, 1, 5), suit) for suit in "ro"]


def test_the_answer_is_for_the_likeliest_reading_and_names_only_what_matters(reading_of):
    answer = referee.check(reading_of("k7 b7 o7?r7 | rack k1?b1 | r4 o5?r5 r6"))
    assert format_pieces(answer.value.melds[1].pieces) == "r4 r5 r6"
    assert 0.9 < answer.chance < 0.99
    assert answer.rows == {"table": (0, 2)}
    assert hangs_on(answer) == {"table": [5]}


def test_the_meld_blamed_is_the_clear_one(reading_of):
    ruling = referee.check(reading_of("r4 r5 r5?r6 | k1 b2 r3")).value
    assert ruling.meld == 1
    assert ruling.message.startswith("k1 b2 r3")


def test_any_number_of_harmless_doubts_leave_a_ruling_sure(reading_of):
    groups = [f"k{rank} b{rank} o{rank}?r{rank}" for rank in range(1, 14)]
    assert outcome(referee.check(reading_of("|".join(groups)))) == "legal"
    assert outcome(referee.check(reading_of("|".join([*groups, "k1 k2"])))) == "too_short"


def test_touching_melds_are_valid_in_a_photo_and_not_when_typed(reading_of):
    answer = referee.check(reading_of("k1 k2 k3 | r4 r5 r6 k7 b7 o7"))
    assert (outcome(answer), answer.rows) == ("legal", {"table": (0, 1, 1)})
    assert [format_pieces(part) for part in answer.judged["table"][1].parts] == ["r4 r5 r6", "k7 b7 o7"]
    assert outcome(referee.check("r4 r5 r6 k7 b7 o7")) == "mixed"


def test_a_row_that_the_frame_cuts_is_not_judged_and_draws_no_question(reading_of):
    answer = referee.check(reading_of("r4 r5 r6 | k1 k2 !cut_off | b9 !cut_off | o1 o2 o3 !cut_off"))
    assert [row.state for row in answer.judged["table"]] == ["valid", "cut", "cut", "cut"]
    assert (answer.sure, answer.value.legal, answer.questions) == (False, True, ())


def test_the_pieces_of_a_cut_row_are_never_missing(reading_of):
    answer = referee.turn("k1 k2 k3 k4 | r4 r5 r6", reading_of("k1 k2 !cut_off | r4 r5 r6 r7"))
    assert (answer.sure, answer.value.missing, format_pieces(answer.value.laid)) == (False, (), "r7")


def test_small_doubts_add_up_against_a_legal_table_but_not_beside_a_cut_row():
    risks = [Risk(0.004, None, None)] * 5
    assert (len(too_great(risks, 0.99)), too_great(risks, 0.99, each_alone=True)) == (3, [])


def test_a_blamed_row_names_the_piece_that_may_have_been_misread(reading_of):
    photo = reading_of("k1 k2 k3 | r4 b5 r6")
    evidence = Evidence(((parse_piece("b5"), 0.9999), (parse_piece("r5"), 0.0001)))
    pieces = (*photo.pieces[:4], replace(photo.pieces[4], evidence=evidence), photo.pieces[5])
    row = referee.check(replace(photo, pieces=pieces)).judged["table"][1]
    assert (row.state, row.suspect) == ("invalid", (4, parse_piece("r5")))


def test_a_row_that_may_be_a_rack_is_not_public(reading_of):
    rows = referee.check(reading_of("r4 r5 r6 | k1 k2 k3 !unclear_place")).judged["table"]
    assert [row.public for row in rows] == [True, False]


def test_naming_one_tile_names_its_whole_ink(reading_of):
    photo = settled(reading_of("r4~o r5~o r6~o | k7 b7 r7~o"), CLASSIC)
    named = replace(photo, pieces=(photo.pieces[0].named(parse_piece("o4")), *photo.pieces[1:]))
    assert format_pieces(seen.piece for seen in settled(named, CLASSIC).pieces) == "o4 o5 o6 k7 b7 o7"


def test_every_function_takes_notation():
    assert outcome(referee.check("r4 r5 r7")) == "gap"
    assert outcome(referee.turn("r4 r5 r6", "r4 r5 r6 r7")) == "legal"
    assert format_pieces(referee.solve("r7 k1", "r4 r5 r6").value.laid) == "r7"
    assert referee.score({"Ana": "", "Ben": "r5 J"}).value.scores == {"Ana": 35, "Ben": -35}
    assert referee.count_rack("r5 k2").value.total == 7
    with pytest.raises(NotationError):
        referee.check("r4 r5 x7")


@pytest.mark.parametrize("kind", [str, Path])
def test_a_path_is_read_as_a_photo(kind):
    answer = referee.check(kind(Path(__file__).parents[2] / "sample_images/valid-table.jpg"))
    assert outcome(answer) == "legal"
    assert len(answer.value.melds) > 1
    with pytest.raises(PhotoError):
        referee.check(kind("no-such-photo.jpg"))


def test_unsettled_rows(reading_of):
    table = reading_of("r4 r5 r6 | k9?- | b1 b2 | o1 o2 !cut_off | k7 b7 o7?r7")
    assert referee.unsettled_rows(table) == {1, 3}


@pytest.mark.parametrize(("table", "only_rack"), [("", False), ("rack r4 r5 r6", True)])
def test_a_photo_without_a_table_is_bad_input(reading_of, table, only_rack):
    with pytest.raises(referee.NoPiecesError) as caught:
        referee.turn([], reading_of(table))
    assert (caught.value.source, caught.value.only_rack) == ("after", only_rack)


MELDS = ["r4 r5 r6", "r5 r6 r7 J", "k5 b5 r5", "k6 b6 o6 r6", "r4 r5", "r4 r5 r7", "r4 b5 r6", "r6"]
MISREADINGS = ["r4", "r5", "r6", "o5", "o6", "r9", "J"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(MELDS), min_size=1, max_size=4), st.booleans(), st.data())
def test_a_sure_ruling_is_right_whenever_the_truth_was_left_open(reading_of, melds, opening, data):
    def seen(word):
        wrong = data.draw(st.sampled_from(MISREADINGS))
        return data.draw(
            st.sampled_from([word] * 6 + [f"{word}?{wrong}", f"{wrong}?{word}", f"{word} {wrong}?-"])
        )

    photo = reading_of("|".join(" ".join(map(seen, meld.split())) for meld in melds))
    answer = referee.check(photo, opening=opening)
    truth = check_table(parse_table("|".join(melds)), opening=opening)
    assert not answer.sure or answer.value.legal == truth.legal


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("r4 r5 r6", "r4 r5 r6 r7", "legal"),
        ("r4 r5 r6", "r4 r5 r6 | k7 b7 o7?r7", "legal"),
        ("r4 r5 r6", "r4 r5 r6 o7?r7", UNSURE),
        ("r4 r5 r6", "r4 r5 r6 r7?-", UNSURE),
        ("k7 b7 o7?r7", "k7 b7 o7 | r1 r2 r3", "legal"),
        ("r4 r5 r6 !cut_off", "r4 r5 r6 r7", UNSURE),
        ("r3 r4 r5 r6", "r4 r5 r6 | k1 k2?b2 k3", "piece_missing"),
        ("r3 r4 r5 r6", "r4 r5 r6 r7 !cut_off", UNSURE),
        ("r3 r4 r5 r6 !cut_off", "r4 r5 r6 r7", "piece_missing"),
        ("k7 b7 o7", "k7 b7 r7?o7", "nothing_laid"),
        ("r4 r5 r6", "r4 r5 r6 !glare", UNSURE),
        ("r4 r5?o5 r6", "r4 r5 r6 r8", "gap"),
        ("r4 o5 r6", "r4 r5 r6 r8", "gap"),
        ("r4 o5 r6", "r4 r5 r6 r7", UNSURE),
    ],
)
def test_turn(reading_of, before, after, expected):
    assert outcome(referee.turn(reading_of(before), reading_of(after))) == expected


def test_an_invalid_earlier_table_is_bad_input_only_when_typed(reading_of):
    with pytest.raises(PositionError):
        referee.turn(parse_table("r4 r5"), reading_of("r4 r5 r6"))
    with pytest.raises(PositionError):
        referee.solve(reading_of("r6"), parse_table("r4 r5"))
    answer = referee.turn(reading_of("k1 k2 k3 | r4 o5?k5 r6"), parse_table("k1 k2 k3 | r4 r5 r6 r7"))
    assert answer.value is None
    assert "r4 o5 r6" in str(answer.problem)
    assert hangs_on(answer) == {"before": [4]}


@pytest.mark.parametrize(
    ("rack", "table", "expected"),
    [
        ("rack r7 k1", "r4 r5 r6", "r7"),
        ("r7 k1", "r4 r5 r6", "r7"),
        ("rack r7 k1?b1", "r4 r5 r6", "r7"),
        ("rack r7 k1 !unclear_row", "r4 r5 r6", "r7"),
        ("r7 r8 r9 | rack k1", "r4 r5 r6", ""),
        ("rack k1 | r7 r8 r9", "r4 r5 r6", UNSURE),
        ("rack r7 o3?r3", "r4 r5 r6", UNSURE),
        ("rack r7 !cut_off", "r4 r5 r6", UNSURE),
        ("rack r7", "r4 r5 r6 | k9 b9 o9?r9", UNSURE),
        ("rack r7", "r4 r5", UNSURE),
        ("rack r4 r4", "r4 r5 r6", UNSURE),
    ],
)
def test_solve(reading_of, rack, table, expected):
    answer = referee.solve(reading_of(rack), reading_of(table))
    assert (format_pieces(answer.value.laid) if answer.sure else UNSURE) == expected


@pytest.mark.parametrize(
    ("rack", "expected"),
    [
        ("rack r5 J", -35),
        ("r5 | k2", -7),
        ("r1 r2 r3 | rack k9", -9),
        ("r1 r2?r7 r3 !hole | rack k9", -9),
        ("rack " + " ".join(f"r{rank}?o{rank}" for rank in range(1, 14)), -91),
        ("rack r5 !unclear_row | rack k2", -7),
        ("r5 k2 !unclear_place", -7),
        ("rack r5 r5 r5?o5", -15),
        ("rack r5 r5 r5", UNSURE),
        ("rack r6?r9", UNSURE),
        ("rack r6?-", UNSURE),
        ("rack r6 k1?b1?-", UNSURE),
        ("rack r6 !cut_off", UNSURE),
        ("r1 r2 r3 !unclear_place | rack k9", UNSURE),
        ("rack k9 | r1 r2 r3", UNSURE),
        ("r1 b7 | rack k9", UNSURE),
        ("r1 r2 !cut_off | rack k9", -9),
    ],
)
def test_score(reading_of, rack, expected):
    answer = referee.score({"Ana": (), "Ben": reading_of(rack)})
    assert (answer.value.scores["Ben"] if answer.sure else UNSURE) == expected


@pytest.mark.parametrize(
    ("place", "at", "sure"),
    [("rack", (500, 730), False), ("rack", (300, 100), True), ("", (300, 100), False)],
)
def test_something_unread_holds_up_a_score_unless_it_is_far_from_the_rack(reading_of, place, at, sure):
    photo = replace(reading_of(f"{place}@100,800,50 r5 k2"), cautions=(Caution("unread", at=at),))
    assert referee.score({"Ana": (), "Ben": photo}).sure == sure


def test_too_many_copies_are_bad_input_when_typed_and_unsure_when_read(reading_of):
    twins = parse_pieces("r5 r5")
    with pytest.raises(TooManyCopiesError):
        referee.score({"Ana": reading_of("k1"), "Ben": twins, "Cy": twins})
    answer = referee.score({"Ana": 0, "Ben": twins, "Cy": reading_of("k1 r5")})
    assert answer.value.scores == {"Ana": 16, "Ben": -10, "Cy": -6}
    assert not answer.sure
    assert hangs_on(answer) == {"Cy": [1]}


@pytest.mark.parametrize(
    ("rules", "rack", "expected"),
    [
        (FLAT_PENALTY, "r6?r9 !cut_off", -100),
        (TWO_PENALTIES, "r10 r11 o12?r12", UNSURE),
        (TWO_PENALTIES, "r10 r11 r12 k1?b1", -200),
    ],
)
def test_doubt_on_a_rack_that_never_opened(reading_of, rules, rack, expected):
    answer = referee.score({"Ana": (), "Ben": reading_of(rack)}, rules, unopened=["Ben"])
    assert (answer.value.scores["Ben"] if answer.sure else UNSURE) == expected


@pytest.mark.parametrize(
    ("photo", "count", "sure"),
    [
        ("rack r10 r11 r12 J", (63, True, (), 63), True),
        ("r5 k2?b2 | o9", (16, False, (), 16), True),
        ("k1 k2 k3 | rack r5", (5, False, (), 5), True),
        ("rack r5 | b10 b11 b12 | k1", (5, False, (1, 2), 39), False),
        ("rack r10 r11 o12?r12", (33, False, (), 33), False),
    ],
)
def test_count_rack(reading_of, photo, count, sure):
    answer = referee.count_rack(reading_of(photo))
    assert (answer.value, answer.sure) == (referee.RackCount(*count), sure)


def test_rows_that_a_player_chose_are_counted_as_they_are(reading_of):
    photo = reading_of("rack@100,100,50 r9 | rack@100,800,50 k2 | @100,880,50 b7")
    answer = referee.count_rack(photo, whole=True)
    assert (answer.value.total, answer.sure) == (11, True)


def test_a_photo_without_pieces_is_never_an_empty_rack(reading_of):
    with pytest.raises(referee.NoPiecesError, match="Move closer"):
        referee.score({"Ana": reading_of("", "too_small"), "Ben": parse_pieces("r5")})


def test_two_racks_equally_near_hold_up_the_score(reading_of):
    answer = referee.score({"Ana": (), "Ben": reading_of("rack@100,100,50 r9 | rack@100,800,50 k2")})
    assert answer.value.scores["Ben"] == -2
    assert hangs_on(answer) == {"Ben": ["unclear_place"]}


def test_a_rack_that_looks_like_a_table_of_jumbles_is_shown_to_nobody(reading_of):
    reading = with_evidence(reading_of("k1 b1 r1 b2 o2 b2 r5 k5 | b7 r7 k7 J | r8 o8 o4 b4 r9 b10 o10"))
    flat = tuple(replace(seen, evidence=replace(seen.evidence, rack_odds=-5)) for seen in reading.pieces)
    with pytest.raises(referee.NoPiecesError):
        referee.check(replace(reading, pieces=flat))

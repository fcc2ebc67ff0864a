import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer import CLASSIC, format_table, parse_piece, parse_table
from webapp.game.checks.draft import MOST_PIECES, Draft
from webapp.game.refusals import Refused

R7 = parse_piece("r7")


@pytest.fixture(scope="module")
def draft_of(reading_of):
    return lambda text, place="table": Draft.of_photo(reading_of(text), place, CLASSIC)


@pytest.mark.parametrize(
    ("edit", "table"),
    [
        (lambda draft: draft.changed(1, R7), "r4 r7 r6 | k1 k2"),
        (lambda draft: draft.removed(0), "r5 r6 | k1 k2"),
        (lambda draft: draft.removed(3).removed(4), "r4 r5 r6"),
        (lambda draft: draft.inserted(2, R7, after=True), "r4 r5 r6 r7 | k1 k2"),
        (lambda draft: draft.inserted(1, R7, after=False), "r4 r7 r5 r6 | k1 k2"),
        (lambda draft: draft.split(1), "r4 | r5 r6 | k1 k2"),
        (lambda draft: draft.split(0), "r4 r5 r6 | k1 k2"),
        (lambda draft: draft.split(1).joined(2, 0), "r4 r5 r6 | k1 k2"),
        (lambda draft: draft.moved(4, "rack"), "r4 r5 r6"),
        (lambda draft: draft.placed(R7, (255, 100)), "r4 r5 r6 r7 | k1 k2"),
        (lambda draft: draft.placed(R7, (50, 190)), "r4 r5 r6 | r7 k1 k2"),
    ],
)
def test_edits(draft_of, edit, table):
    assert format_table(edit(draft_of("r4 r5 r6 | k1 k2")).table()) == table


def test_a_piece_placed_in_a_hole_lies_between_its_neighbours(draft_of):
    draft = draft_of("r5 r6 r1 r8").removed(2).placed(R7, (203, 98))
    assert format_table(draft.table()) == "r5 r6 r7 r8"
    assert draft.pieces[-1].outline[0] == (178, 63)


def test_rows_are_joined_at_their_nearest_ends(draft_of):
    draft = draft_of("@300,100,50 r7 r8 | @200,100,50 J r6")
    assert format_table(draft.joined(0, 2).table()) == "J r6 r7 r8"


def test_a_caution_follows_its_row(draft_of):
    draft = draft_of("r4 r5 r6 | k1 k2 !hole").split(1)
    assert draft.reading().cautions[0].meld == 2
    assert draft.vouched_for().reading().sure


def test_a_rack_photo_leaves_out_the_table_behind(draft_of):
    draft = draft_of("r4 r5 r6 | rack k1 k2", "rack")
    assert draft.rows_in("rack") == [(3, 4)]
    assert draft_of("r4 r5 | k1", "rack").rows_in("rack") == [(0, 1), (2,)]


def test_an_edit_of_a_removed_piece_is_refused(draft_of):
    with pytest.raises(Refused):
        draft_of("r4 r5 r6").removed(1).changed(1, R7)


def test_there_is_a_limit_to_pieces():
    with pytest.raises(Refused):
        Draft.of_table(parse_table("r1 " * MOST_PIECES)).typed(R7, "table")


@given(st.lists(st.tuples(st.sampled_from(["split", "join", "move"]), st.integers(0, 7), st.integers(0, 7))))
def test_rearranging_neither_makes_nor_loses_a_piece(draft_of, edits):
    draft = draft_of("r4 r5 r6 | k1 k2 !hole | rack b1 b2 J")
    for edit, one, other in edits:
        edited = {
            "split": draft.split(one),
            "join": draft.joined(one, other),
            "move": draft.moved(one, "rack"),
        }
        draft = edited[edit]
    assert sorted(draft.numbers) == list(range(8))
    assert len(draft.reading().pieces) == 8


def test_a_piece_can_be_placed_after_all_were_removed(draft_of):
    assert format_table(draft_of("r4").removed(0).placed(R7, (300, 300)).table()) == "r7"


@pytest.mark.parametrize(
    ("text", "edit"),
    [
        ("r4 r5 r6 k1 k2 k3 !two_melds", lambda draft: draft.split(3)),
        ("r4 r5 !one_meld | r6 !one_meld", lambda draft: draft.joined(0, 2)),
        ("r4 r5 r6 | k1 k2 !unclear_place", lambda draft: draft.moved(3, "rack")),
    ],
)
def test_an_edit_settles_the_caution_that_asked_for_it(draft_of, text, edit):
    assert draft_of(text).cautions
    assert not edit(draft_of(text)).cautions


def test_pieces_beside_a_rack_can_be_counted_too(draft_of):
    draft = draft_of("rack k1 k2 k3 | r9 !left_out", "rack").with_left_out_counted()
    assert (draft.rows_in("rack"), draft.cautions) == ([(0, 1, 2), (3,)], ())

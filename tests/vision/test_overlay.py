import numpy as np
import pytest

from scorer import Piece
from vision.overlay import LONG_SIDE, RowNote, annotate
from vision.photo import Photo
from vision.reading import Reading, SeenPiece

CLOTH = 90


def drawn(reading, notes, caption=(), shrink=1):
    width, height = reading.size
    pixels = np.full((height // shrink, width // shrink, 3), CLOTH, np.uint8)
    return np.asarray(annotate(Photo("table.jpg", reading.size, pixels), reading, notes, caption))


@pytest.mark.parametrize("shrink", [1, 4])
def test_marks_lie_on_the_pieces_at_any_size_of_decoding(reading_of, shrink):
    picture = drawn(reading_of("@600,450,60 r4 r5 r6"), {}, shrink=shrink)
    assert picture.shape == (1500, LONG_SIDE, 3)
    ys, xs = np.nonzero((picture != CLOTH).any(axis=2))
    assert (xs.mean() * 0.6, ys.mean() * 0.6) == pytest.approx((660, 492), abs=5)


def test_a_row_note_hides_no_piece(reading_of):
    reading = reading_of("@300,300,60 r4 r5 r6 | @300,390,60 k1 k2 k4")
    plain, noted = drawn(reading, {}), drawn(reading, {1: RowNote("2: NOT VALID", False)})
    row_above = np.s_[430:560, 450:750]
    assert (plain[row_above] == noted[row_above]).all()
    assert (plain != noted).any()


def test_doubt_shows_without_colour(reading_of):
    clear, doubtful = (drawn(reading_of(row), {}).max(axis=2) > 200 for row in ("r4 r5", "r4 r5?o5"))
    assert doubtful.sum() > 1.2 * clear.sum()


def test_a_long_caption_wraps_below_the_photo(reading_of):
    short, long = (drawn(reading_of(""), {}, [words]) for words in ("Legal.", "r4 r5 r6 " * 50))
    assert 1500 < len(short) < len(long)
    assert (long[:1500] == CLOTH).all()
    assert (long[1500:, -10:] == 255).all()


def test_labels_and_rings_keep_clear_of_a_racks_next_tier():
    def tile(x, y):
        outline = ((x - 56, y - 54), (x + 56, y - 54), (x + 56, y + 108), (x - 56, y + 108))
        return SeenPiece(Piece("r", 12), x, y, outline, "rack")

    pieces = tuple(tile(x, y) for y in (300, 440, 580) for x in (300, 424, 548))
    picture = drawn(Reading((2000, 1500), pieces, ((0, 1, 2), (3, 4, 5), (6, 7, 8))), {0: RowNote("1")})
    assert all((picture[s.y - 45 : s.y + 45, s.x - 45 : s.x + 45] == CLOTH).all() for s in pieces)
    assert all((picture[s.y + 50 : s.y + 125, s.x - 9 : s.x + 9] == 0).any() for s in pieces)

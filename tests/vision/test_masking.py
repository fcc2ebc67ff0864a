import numpy as np
import pytest

from scorer import Piece
from vision.masking import hide_racks
from vision.reading import Reading, SeenPiece


def tile(x, y, place):
    corners = ((x - 20, y - 30), (x + 20, y - 30), (x + 20, y + 30), (x - 20, y + 30))
    return SeenPiece(Piece("r", 1), x, y, corners, place)


def reading_of(*pieces):
    return Reading((800, 600), pieces, tuple((index,) for index in range(len(pieces))))


def share_shown(painted, x, y, shrink=1):
    face = painted[(y - 28) // shrink : (y + 28) // shrink, (x - 18) // shrink : (x + 18) // shrink]
    return (face == 255).mean()


@pytest.mark.parametrize("shrink", [1, 2])
def test_a_rack_goes_with_its_unread_pieces_and_the_table_stays(shrink):
    pixels = np.full((600 // shrink, 800 // shrink, 3), 255, np.uint8)
    table = [(100, 100), (140, 100), (400, 410)]
    rack, unread = [(360, 500), (400, 500), (440, 500)], [(320, 500), (480, 500), (520, 500), (400, 560)]
    reading = reading_of(*(tile(*at, "table") for at in table), *(tile(*at, "rack") for at in rack))
    painted = hide_racks(pixels, reading)
    assert [share_shown(painted, *at, shrink) for at in table] == [1] * 3
    assert [share_shown(painted, *at, shrink) for at in rack + unread] == [0] * 7
    assert (pixels == 255).all()


def test_a_table_alone_stays_whole_and_a_rack_alone_goes_whole():
    pixels = np.full((600, 800, 3), 255, np.uint8)
    assert (hide_racks(pixels, reading_of(tile(100, 100, "table"))) == 255).all()
    assert (hide_racks(pixels, reading_of(tile(100, 100, "rack"))) != 255).all()

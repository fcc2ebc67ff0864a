import numpy as np
import pytest

from scorer import CLASSIC, Piece
from vision.masking import show_only
from vision.reading import SeenPiece


def tile(x, y, place):
    corners = ((x - 20, y - 30), (x + 20, y - 30), (x + 20, y + 30), (x - 20, y + 30))
    return SeenPiece(Piece("r", 1), x, y, corners, place)


def share_shown(painted, x, y, shrink=1):
    face = painted[(y - 28) // shrink : (y + 28) // shrink, (x - 18) // shrink : (x + 18) // shrink]
    return (face == 255).mean()


@pytest.mark.parametrize("shrink", [1, 2])
def test_a_rack_goes_with_its_unread_pieces_and_the_table_stays(shrink):
    pixels = np.full((600 // shrink, 800 // shrink, 3), 255, np.uint8)
    table = [(100, 100), (140, 100), (400, 410)]
    rack, unread = [(360, 500), (400, 500), (440, 500)], [(320, 500), (480, 500), (520, 500), (400, 560)]
    public, others = [tile(*at, "table") for at in table], [tile(*at, "rack") for at in rack]
    painted = show_only(pixels, (800, 600), public, others, CLASSIC)
    assert [share_shown(painted, *at, shrink) for at in table] == [1] * 3
    assert [share_shown(painted, *at, shrink) for at in rack + unread] == [0] * 7
    assert (pixels == 255).all()


def test_a_rack_that_was_not_read_at_all_is_hidden_too():
    pixels = np.full((600, 800, 3), 255, np.uint8)
    painted = show_only(pixels, (800, 600), [tile(100, 100, "table")], [], CLASSIC)
    assert [share_shown(painted, *at) for at in ((100, 100), (100, 200), (400, 500))] == [1, 0, 0]
    assert (show_only(pixels, (800, 600), [], [], CLASSIC) != 255).all()

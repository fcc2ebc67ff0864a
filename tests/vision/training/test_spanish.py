import numpy as np
import pytest

from scorer.pieces import JOKER, Piece
from vision.training.artwork.outside import Art
from vision.training.artwork.spanish.design import spanish_design


def design(seed, art=None):
    return spanish_design(np.random.default_rng(seed), art or Art())


@pytest.mark.parametrize("seed", range(3))
def test_every_card_has_two_inked_indices(seed):
    pack = design(seed)
    for piece in [JOKER, *(Piece(suit, rank) for suit in "oceb" for rank in range(1, 13))]:
        face = pack.face(piece)
        assert face.rgba.shape == pack.back().rgba.shape
        assert face.rgba[0, 0, 3] == 0
        assert [mark.inverted for mark in face.imprints] == [False, True]
        for mark in face.imprints:
            rows = slice(round(mark.y - mark.half_height), round(mark.y + mark.half_height))
            columns = slice(round(mark.x - mark.half_width), round(mark.x + mark.half_width))
            assert face.rgba[rows, columns, :3].min() < 130, piece


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("suit", "breaks"), [("o", 0), ("c", 1), ("e", 2), ("b", 3)])
def test_the_frame_breaks_tell_the_suit(seed, suit, breaks):
    dark = design(seed).face(Piece(suit, 6)).rgba[..., 0] < 170
    for side in (dark, dark[::-1]):
        line = side[side.any(axis=1).argmax()]
        assert np.count_nonzero(line[1:] & ~line[:-1]) == breaks + 1


def test_twins_match_and_held_out_packs_differ():
    pack, king = design(1), Piece("b", 12)
    assert np.array_equal(pack.face(king).rgba, pack.face(king).rgba)
    assert not np.array_equal(pack.face(king).rgba, design(1, Art(held_out=True)).face(king).rgba)

import numpy as np
import pytest

from scorer.pieces import JOKER, Piece
from vision.training.artwork.french.design import french_design
from vision.training.artwork.french.sheets import HELD_OUT_DECKS, TRAINING_DECKS
from vision.training.artwork.outside import Art

PACK = [Piece(suit, rank) for suit in "cdhs" for rank in range(1, 14)] + [JOKER]


def index_pixels(face, imprint):
    top, bottom = round(imprint.y - imprint.half_height), round(imprint.y + imprint.half_height)
    left, right = round(imprint.x - imprint.half_width), round(imprint.x + imprint.half_width)
    return face.rgba[top:bottom, left:right].astype(int)


def test_the_plain_pack_has_two_corners_and_no_index_twice():
    design = french_design(np.random.default_rng(0), Art())
    faces = [design.face(piece) for piece in PACK]
    assert all([imprint.inverted for imprint in face.imprints] == [False, True] for face in faces)
    assert len({index_pixels(face, face.imprints[0]).tobytes() for face in faces}) == len(PACK)
    assert design.back().imprints == ()


@pytest.mark.parametrize("seed", range(12))
def test_imprints_lie_on_ink_and_decoys_lie_outside_them(seed, tmp_path):
    design = french_design(np.random.default_rng(seed), Art(folders=(tmp_path,)))
    for piece in PACK[seed % 4 :: 4]:
        face = design.face(piece)
        assert face.rgba.shape == design.back().rgba.shape
        assert face.rgba[0, 0, 3] == 0
        for imprint in face.imprints:
            inked = np.abs(index_pixels(face, imprint) - face.rgba[1, 100]).max(axis=2) > 60
            assert 0.15 < inked.mean() < 0.85
            for x, y in face.decoys:
                assert abs(x - imprint.x) > imprint.half_width or abs(y - imprint.y) > imprint.half_height


def test_held_out_decks_are_never_trained_on():
    assert not HELD_OUT_DECKS.keys() & TRAINING_DECKS.keys()

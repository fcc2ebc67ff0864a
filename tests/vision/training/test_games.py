import colorsys

import numpy as np
import pytest

from scorer import PRESETS, Piece, parse_table
from vision.training.artwork.outside import Art
from vision.training.artwork.tiles.design import TileDesign
from vision.training.scenes.games import Game, Viewpoint, game_photo
from vision.training.scenes.habits import placed
from vision.training.scenes.lighting import Lighting
from vision.training.scenes.stage import through
from vision.training.scenes.tables import valid_table

CLASSIC, SIZE = PRESETS["classic"], (480, 360)
MELDS = parse_table("r4 r5 r6 | k9 b9 o9", CLASSIC)


def photo(seed, **options):
    return game_photo(seed, Art(), CLASSIC, MELDS, size=SIZE, **options)


@pytest.mark.parametrize("preset", PRESETS)
def test_the_truth_holds_every_piece_in_its_row_and_place(preset):
    rules = PRESETS[preset]
    *melds, rack, loose = valid_table(np.random.default_rng(0), rules, 22)
    pieces = game_photo(1, Art(), rules, melds, rack, loose, size=SIZE).pieces
    laid = {(row, position): piece for row, meld in enumerate(melds) for position, piece in enumerate(meld)}
    assert {(p.row, p.position): p.piece for p in pieces if p.place == "table"} == laid
    assert [p.piece for p in pieces if p.place == "rack"] == rack
    assert [p.piece for p in pieces if p.place == "loose"] == loose
    assert all((p.at > 0).all() and (p.at < SIZE).all() for p in pieces)


def test_a_seed_fixes_the_photo():
    assert np.array_equal(photo(1).pixels, photo(1).pixels)
    assert not np.array_equal(photo(1).pixels, photo(2).pixels)


def test_camera_and_light_change_without_moving_the_pieces():
    above, low = (photo(3, viewpoint=Viewpoint(elevation)) for elevation in (90, 27))
    dim = photo(3, viewpoint=Viewpoint(27), lighting=Lighting(level=0.2))
    assert np.array_equal([p.centre for p in above.pieces], [p.centre for p in low.pieces])
    assert np.array_equal([p.at for p in dim.pieces], [p.at for p in low.pieces])
    assert dim.pixels.max() < 80
    squash = [np.divide(*np.linalg.svd(each.pieces[0].marks[0].pose[:, :2])[1]) for each in (above, low)]
    assert squash == [pytest.approx(1, abs=0.02), pytest.approx(2.2, abs=0.5)]


def test_the_homography_leads_from_the_table_to_the_pieces():
    shot = photo(4, viewpoint=Viewpoint(50))
    for piece in shot.pieces:
        foot = through(shot.table_to_pixels, piece.centre[None, :2])[0]
        assert np.linalg.norm(foot - piece.outline.mean(0)) < 0.4 * np.ptp(piece.outline, axis=0).max()


def test_a_fixed_camera_sees_the_same_table_as_melds_are_added():
    game, viewpoint = Game(5, Art(), CLASSIC), Viewpoint(35)
    first, second = (placed(game.meld(meld, row), 8 * row - 4, 0) for row, meld in enumerate(MELDS))
    camera = game.camera(viewpoint, first + second, SIZE)
    before, after = (game.shoot(laid, camera, viewpoint, Lighting()) for laid in (first, first + second))
    assert (len(before.pieces), len(after.pieces)) == (3, 6)
    assert np.array_equal(before.pixels[-32:], after.pixels[-32:])


def hue(pixels):
    darkest = pixels.reshape(-1, 3)[pixels[..., 1:].sum(2, dtype=int).ravel().argsort()[:60]].mean(0)
    return (colorsys.rgb_to_hsv(*darkest)[0] * 360 + 180) % 360 - 180


@pytest.mark.parametrize("seed", range(20))
def test_a_makers_red_is_redder_than_its_orange_under_any_lamp(seed):
    rng = np.random.default_rng(seed)
    design, lighting = TileDesign(rng, Art(), "kbro", unusual=True), Lighting.draw(rng)
    faces = ([design.face(Piece(suit, 8)).rgba[10:-10, 10:-10, :3].copy() for _ in range(3)] for suit in "ro")
    red, orange = (np.median([hue(lighting.develop(rng, f, np.zeros((2, 2)))) for f in ink]) for ink in faces)
    assert red < orange

"""The shipped networks on games in progress, from the project's own artwork."""

from collections import Counter

import cv2
import numpy as np
import pytest
from test_reader import SAMPLES, codes, either_way, melds, read

from scorer import CLASSIC, parse_pieces, parse_table
from vision import referee
from vision.photo import load_photo
from vision.reading import PhotoError
from vision.training.artwork.outside import Art
from vision.training.scenes.games import Viewpoint, game_photo
from vision.training.scenes.lighting import Lighting
from vision.training.scenes.tables import valid_table


def photo_of(seed, table=(), rack=(), loose=(), elevation=60, mess=0, size=(1600, 1200)):
    view = Viewpoint(elevation, distance=2.6)
    options = {"viewpoint": view, "lighting": Lighting(), "mess": mess, "props": False, "size": size}
    return game_photo(seed, Art(), CLASSIC, table, rack, loose, **options)


@pytest.fixture(scope="module")
def sample():
    return load_photo(SAMPLES / "valid-table.jpg").pixels


@pytest.mark.parametrize("seed", range(3))
def test_a_table_from_a_low_chair_comes_back_in_the_photos_pixels(seed):
    laid = valid_table(np.random.default_rng(seed), CLASSIC, 36)
    scene = photo_of(seed, laid, elevation=24)
    reading = read(scene.pixels)
    true = [min(scene.pieces, key=lambda t: np.linalg.norm(t.at - (s.x, s.y))).piece for s in reading.pieces]
    assert either_way([[true[i] for i in meld] for meld in reading.melds]) == either_way(laid)
    misread = [seen for seen, piece in zip(reading.pieces, true, strict=True) if seen.piece != piece]
    assert len(misread) <= 1 and all(seen.doubtful for seen in misread)


@pytest.mark.parametrize("seed", range(4))
def test_no_meld_of_a_crowded_table_is_condemned(seed):
    reading = read(photo_of(seed, valid_table(np.random.default_rng(seed), CLASSIC, 40), mess=1).pixels)
    answer, unsettled = referee.check(reading), referee.unsettled_rows(reading)
    rulings = zip(answer.rows["table"], answer.value.melds, strict=True)
    assert {meld.legal for row, meld in rulings if row not in unsettled} == {True}


def test_a_blurred_corner_unsettles_only_its_own_melds(sample):
    half = sample.copy()
    half[: len(half) // 3] = cv2.GaussianBlur(sample, (0, 0), 11)[: len(half) // 3]
    reading = read(half)
    in_front = {row for row, meld in enumerate(reading.melds) if reading.pieces[meld[0]].y > len(half) / 2}
    assert in_front and in_front.isdisjoint(referee.unsettled_rows(reading))
    assert not referee.check(reading).sure


@pytest.mark.parametrize("seed", range(2))
def test_tiles_tipped_out_flat_are_the_rack(seed):
    loose = parse_pieces("k1 b4 b9 r2 r13 o5 o8 k11 r7 b12")
    assert referee.count_rack(read(photo_of(seed, loose=loose).pixels)).value.total == 72


def test_tiles_in_front_of_a_rack_give_both_totals():
    scene = photo_of(0, rack=parse_pieces("k1 b4 b9 r2 r13 o5 o8 k11"), loose=parse_pieces("r7 b12 o3"))
    answer = referee.count_rack(read(scene.pixels))
    assert (answer.sure, answer.value.total, answer.value.total_with_left_out) == (False, 53, 75)


def test_a_reading_that_exceeds_the_box_is_never_sure():
    reading = read(photo_of(0, parse_table("r3 r4 r5 | r5 r6 r7 | k5 b5 r5 | b1 b2 b3")).pixels)
    assert Counter(str(seen.piece) for seen in reading.pieces)["r5"] == 3
    assert "too_many_copies" in codes(reading)
    assert not reading.sure and not referee.check(reading).sure
    assert len(referee.unsettled_rows(reading)) == 3


@pytest.mark.parametrize("brightness", [0, 0.05, 0.1])
def test_a_dark_photo_is_refused(sample, brightness):
    with pytest.raises(PhotoError, match="too dark"):
        read((sample * brightness).astype(np.uint8))


def test_a_dim_photo_is_read(sample):
    assert melds(read(sample // 4)) == melds(read(sample))


def test_a_picture_of_too_many_tiles_is_refused_by_the_limit(sample):
    x, y, width, height = cv2.boundingRect(np.array(read(sample).pieces[0].outline))
    tile = cv2.resize(sample[y : y + height, x : x + width], (40, 56), interpolation=cv2.INTER_AREA)
    with pytest.raises(PhotoError, match="limit of 600"):
        read(np.tile(tile, (22, 30, 1)))

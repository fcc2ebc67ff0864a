"""The shipped networks, on the samples and on scenes from the project's own artwork."""

import json
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from scorer import CLASSIC, PRESETS, parse_pieces, parse_table
from vision import referee
from vision.boxes import BOXES, TILES
from vision.marks import search
from vision.marks.crops import units
from vision.photo import Photo, load_photo
from vision.reader import read_photo
from vision.reading import WrongBoxError
from vision.shipped import SAMPLE_IMAGES
from vision.training.artwork.outside import Art
from vision.training.scenes.compose import photograph
from vision.training.scenes.tables import valid_table

SAMPLES = SAMPLE_IMAGES


def read(pixels, rules=CLASSIC):
    return read_photo(Photo("scene", pixels.shape[1::-1], np.ascontiguousarray(pixels)), rules)


def melds(reading):
    """Either end of a row may come first."""
    return either_way([[reading.pieces[i].piece for i in meld] for meld in reading.melds])


def either_way(table):
    return sorted(min(list(meld), list(meld)[::-1]) for meld in table)


def codes(reading):
    return {caution.code for caution in reading.cautions}


@pytest.fixture(scope="module")
def table():
    photo = load_photo(SAMPLES / "valid-table.jpg")
    return photo.pixels, read_photo(photo)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.json")), ids=lambda path: path.stem)
def test_a_sample_gives_its_answer(path):
    answer = json.loads(path.read_text())
    rules = PRESETS[answer["rules"]]
    reading = read_photo(path.with_suffix(".jpg"), rules)
    laid = parse_table("|".join(answer["melds"]), rules)
    assert reading.sure
    assert {seen.place for seen in reading.pieces} == {answer["place"]}
    if answer["place"] == "rack":
        assert sorted(seen.piece for seen in reading.pieces) == sorted(p for meld in laid for p in meld)
    else:
        assert melds(reading) == either_way(laid)
        assert referee.check(reading, rules, opening=answer["opening"]).value.reason == answer["reason"]


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_table_reads_the_same_from_any_side(table, quarters):
    pixels, upright = table
    assert melds(read(np.rot90(pixels, quarters))) == melds(upright)


@pytest.mark.parametrize(("preset", "count"), [("xp", 100), ("cards", 60)])
def test_a_full_table(preset, count):
    rules = PRESETS[preset]
    laid = valid_table(np.random.default_rng(1), rules, count)
    scene = photograph(1, Art(), BOXES[rules.box], "".join(rules.suits), laid, (), (2800, 2100), 0.3)
    assert melds(read(scene.pixels, rules)) == either_way(laid)


@pytest.mark.parametrize("seed", [3, 10, 20, 48])
def test_a_spanish_figure_whose_suit_hardly_shows_is_right_or_doubtful(seed):
    rules = PRESETS["spanish"]
    laid = parse_table("c10 e10 b10 | e11 b11 c11 | b12 c12 e12", rules)
    reading = read(photograph(seed, Art(), BOXES["spanish"], "oceb", laid).pixels, rules)
    trusted = Counter(seen.piece for seen in reading.pieces if not seen.doubtful)
    assert Counter() < trusted <= Counter(piece for meld in laid for piece in meld)


def test_a_joker_that_the_detector_misses_is_found_by_its_neighbours(monkeypatch):
    rules = PRESETS["cards"]
    laid = parse_table("h4 h5 J h7 h8", rules)
    scene = photograph(1, Art(), BOXES["french"], "cdhs", laid, size=(1200, 900), harshness=0.3)
    joker = next(mark for mark in scene.marks if mark.sprite.piece.is_joker and mark.visible > 0.9)
    detect = search.detect

    def blind_to_the_joker(*arguments):
        spots = detect(*arguments)
        return spots[np.linalg.norm(spots[:, :2] - joker.pose[:, 2], axis=1) > 0.6 * units(joker.pose)]

    monkeypatch.setattr(search, "detect", blind_to_the_joker)
    assert melds(read(scene.pixels, rules)) == either_way(laid)


def test_the_table_behind_a_rack_is_not_the_rack():
    rack = parse_pieces("k1 b4 b9 r2 r13 o5 o8 k11")
    scene = photograph(2, Art(), TILES, "kbro", parse_table("r4 r5 r6 | k9 b9 o9"), rack, harshness=0.3)
    assert Counter(s.piece for s in read(scene.pixels).pieces if s.place == "rack") == Counter(rack)


@pytest.mark.parametrize(
    ("sample", "given", "suggested"),
    [
        ("cards-table", "classic", "cards"),
        ("valid-table", "cards", "classic"),
        ("spanish-hand", "cards", "spanish"),
        ("cards-hand", "spanish", "cards"),
        ("polish-table", "classic", "polish"),
        ("valid-table", "polish", "classic"),
    ],
)
def test_the_wrong_box_suggests_the_right_preset(sample, given, suggested):
    with pytest.raises(WrongBoxError, match=sample) as raised:
        read_photo(SAMPLES / f"{sample}.jpg", PRESETS[given])
    assert raised.value.preset == suggested


@pytest.mark.parametrize("shape", [(900, 1200), (1, 1), (3, 4000)])
def test_a_bare_picture_holds_no_pieces(shape):
    assert read(np.full((*shape, 3), 150, np.uint8)).pieces == ()


@pytest.mark.parametrize(
    ("place", "colour"), [(1, (90, 60, 40)), (1, (255, 255, 255)), (-1, (255, 255, 255))]
)
def test_a_hidden_tile_is_never_passed_over(table, place, colour):
    pixels, whole = table
    hidden = whole.pieces[max(whole.melds, key=len)[place]]
    assert not read(cv2.fillPoly(pixels.copy(), [np.array(hidden.outline)], colour)).sure


@pytest.mark.parametrize("seed", range(3))
def test_a_tile_with_no_number_at_the_end_of_a_row_is_noticed(seed):
    laid = [[*parse_pieces("r4 r5 r6"), None], parse_pieces("b1 b2 b3 b4 b5 b6 b7 b8")]
    scene = photograph(seed, Art(), TILES, "kbro", laid, size=(1200, 900))
    assert "unread" in codes(read(scene.pixels))


def test_two_melds_with_bare_table_between_them_are_ruled_legal():
    scene = photograph(0, Art(), TILES, "kbro", parse_table("r2 r3 r4 k1 k7 b7 o7"), harshness=0.1)
    [stray] = (seen for seen in read(scene.pixels).pieces if str(seen.piece) == "k1")
    outline = np.array(stray.outline)
    wider = (outline - outline.mean(0)) * (1.05, 1.6) + outline.mean(0)
    wood = np.median(scene.pixels, (0, 1)).tolist()
    reading = read(cv2.fillPoly(scene.pixels, [wider.astype(int)], wood))
    assert (reading.sure, codes(reading)) == (False, {"hole"})
    assert referee.check(reading).sure


def test_a_row_cut_by_the_frame_is_named(table):
    pixels, whole = table
    leftmost = min(whole.pieces, key=lambda seen: seen.x)
    reading = read(pixels[:, max(x for x, _ in leftmost.outline) - 10 :])
    assert "The left row is cut off" in " ".join(caution.advice for caution in reading.cautions)


def test_a_blurred_photo_says_so(table):
    assert "blur" in codes(read(cv2.GaussianBlur(table[0], (0, 0), 7)))


@pytest.mark.parametrize(("sample", "preset"), [("valid-table", "classic"), ("cards-table", "cards")])
def test_a_black_and_white_photo_gets_no_sure_ruling(sample, preset):
    reading = read(
        cv2.imread(SAMPLES / f"{sample}.jpg", cv2.IMREAD_GRAYSCALE)[..., None].repeat(3, 2), PRESETS[preset]
    )
    assert "no_colour" in codes(reading)
    assert not referee.check(reading, PRESETS[preset]).sure


def test_small_indices_hold_up_only_the_ruling_that_a_card_is_lacking():
    rules = PRESETS["cards"]

    def is_sure(laid):
        scene = photograph(1, Art(), BOXES["french"], "cdhs", parse_table(laid, rules), harshness=0.3)
        scale = 20 / units(scene.marks[0].pose)
        small = cv2.resize(scene.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        reading = read(small, rules)  # A lone row of cards may be a hand, which is another question.
        on_table = tuple(seen.placed("table") for seen in reading.pieces)
        return referee.check(replace(reading, pieces=on_table), rules).sure

    assert [is_sure(laid) for laid in ("h4 h5 h6", "h4 s5 h6", "h4 h5 h7")] == [True, True, False]


def test_tiny_tiles_ask_the_player_to_move_closer(table):
    assert "too_small" in codes(
        read(cv2.resize(table[0], None, fx=0.12, fy=0.12, interpolation=cv2.INTER_AREA))
    )

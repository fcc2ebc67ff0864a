"""A game as a fixed camera sees it, on drawn frames whose reading is scripted."""

import pickle
from dataclasses import replace

import cv2
import numpy as np
import pytest
from drawn_tables import FELT, INKS, draw_table

from scorer import CLASSIC, format_table
from vision.reading import Caution
from vision.tracking import View, Watch, end_turn, melds_of, racks_known, see, wave_off, with_racks

RUN, GROUP = "@400,300,50 r10 r11 r12 r13", "@400,420,50 k9 b9 o9"
START = f"{RUN} | {GROUP}"
NEW = "@400,560,50"
RACK = "@300,800,60 k1 k2 k3 b7 b8 o4"
SKIN = (205, 140, 110)


class Camera:
    def __init__(self, reading_of):
        self.reading_of, self.watch = reading_of, Watch()

    def view(self, table, read_as=None, paint=None):
        pixels = draw_table(self.reading_of(table))
        return View.of(
            self.reading_of(table if read_as is None else read_as), paint(pixels) if paint else pixels
        )

    def sees(self, view, seconds=20):
        self.watch = see(self.watch, view, CLASSIC, seconds=seconds)

    def ends(self, opening=False):
        self.watch, self.call = end_turn(self.watch, CLASSIC, player="Ana", opening=opening)
        return self.call.why or (self.call.ruling and self.call.ruling.reason) or self.call.outcome

    def turn(self, table, read_as=None, paint=None):
        self.sees(self.view(table, read_as, paint))
        return self.ends()


@pytest.fixture
def fresh(reading_of):
    return Camera(reading_of)


@pytest.fixture
def camera(fresh):
    fresh.sees(fresh.view(START), seconds=0)
    return fresh


def hand(pixels):
    return cv2.rectangle(pixels, (520, 240), (1200, 360), SKIN, -1)


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (START, "legal"),
        (f"{START} r9", "legal"),
        (f"{START} | {NEW} k1 k2 k3", "legal"),
        (f"{START.replace(' r13', '')} | {NEW} r13 k13 b13", "legal"),
        (START.replace(" r13", ""), "piece_missing"),
        (f"{START} | {NEW} k1 k2", "too_short"),
        (f"{START} | {NEW} k1 k2 o12", "mixed"),
    ],
)
def test_a_clear_turn_is_judged(camera, table, said):
    assert camera.turn(table) == said


@pytest.mark.parametrize(
    "read_as", [START.replace(" r13", ""), START.replace("r11", "o11"), START.replace("b9", "b6?b9"), RUN]
)
def test_a_piece_whose_picture_has_not_changed_keeps_what_was_known_of_it(camera, read_as):
    assert camera.turn(f"{START} | {NEW} k1 k2 k3", f"{read_as} | {NEW} k1 k2 k3") == "legal"


@pytest.mark.parametrize(
    ("table", "read_as"),
    [
        ("k1 k2 k3", "k1 b2?k2 k3"),
        ("k1 k2 k3", "k1 b2 k3"),
        ("k1 k2 k3", "k1 k2"),
        ("k1 k2 k3 o12", "k1 k2 k3"),
        ("k1 k2", ""),
    ],
)
def test_a_misread_or_unread_new_piece_gives_no_ruling(camera, table, read_as):
    assert (
        camera.turn(f"{START} | {NEW} {table}", f"{START} | {NEW} {read_as}" if read_as else START)
        == "doubtful"
    )


@pytest.mark.parametrize(("confidence", "said"), [(0.6, "legal"), (0.05, "doubtful")])
def test_a_valid_meld_bears_out_a_likely_piece_but_not_a_guess(camera, confidence, said):
    view = camera.view(f"{START} | {NEW} k1 k2 k3?b3")
    *clear, last = view.reading.pieces
    reading = replace(view.reading, pieces=(*clear, replace(last, confidence=confidence)))
    camera.sees(replace(view, reading=reading))
    assert camera.ends() == said


@pytest.mark.parametrize(("piece", "said"), [("o13?r13", "legal"), ("o13", "doubtful")])
def test_a_piece_is_not_called_missing_when_one_like_it_has_appeared(camera, piece, said):
    assert camera.turn(f"{START.replace(' r13', '')} | {NEW} {piece} k13 b13") == said


def test_a_meld_that_was_misread_in_one_colour_is_not_held_against_whoever_moves_it(camera):
    assert camera.turn(f"{START} | {NEW} r3 r4 r5", f"{START} | {NEW} o3?r3 o4?r4 o5?r5") == "legal"
    groups = "@700,300,50 k3 {0}3 o3 | @700,420,50 k4 {0}4 o4 | @700,560,50 k5 {0}5 o5"
    read_as = groups.replace("{0}3", "r3?o3").replace("{0}4", "r4?o4").replace("{0}5", "r5?o5")
    camera.turn(f"{START} | {groups.format('r')}", f"{START} | {read_as}")
    assert camera.call.outcome != "fault"


def test_a_meld_that_has_left_the_picture_is_no_fault(camera):
    assert camera.turn(RUN) == "doubtful"


def test_a_hand_hides_a_turn_and_the_thread_is_picked_up(camera):
    assert camera.turn(START, START.replace(" r12 r13", ""), hand) == "covered"
    camera.sees(camera.view(f"{START} r9"), seconds=3)
    assert camera.turn(f"{START} r9".replace(" r13", "")) == "piece_missing"


def test_a_hand_beside_the_rows_may_hold_a_missing_piece_but_spoils_no_legal_turn(camera):
    def beside(pixels):
        return cv2.rectangle(pixels, (700, 240), (1200, 400), (225, 210, 190), -1)

    start = camera.watch
    assert camera.turn(f"{START} r9", paint=beside) == "legal"
    camera.watch = start
    assert camera.turn(START.replace(" r13", ""), paint=beside) == "doubtful"


def test_a_change_of_light_is_no_change_of_table(camera):
    def dusk(pixels):
        return (pixels * np.linspace(0.5, 0.8, 1200)[:, None] * (1, 0.9, 0.75)).astype(np.uint8)

    assert camera.turn(START.replace(" r13", ""), paint=dusk) == "piece_missing"


def test_a_black_table_stays_black_when_a_lamp_is_switched_on(fresh):
    def lit(level):
        cloth = np.where(np.arange(900)[:, None, None] // 130 == 4, 0, np.full((900, 1200, 3), 110))
        return lambda pixels: (np.where(pixels == pixels[0, 0], cloth, pixels) * level).astype(np.uint8)

    fresh.sees(fresh.view(START, paint=lit(0.6)), seconds=0)
    assert fresh.turn(START.replace(" r13", ""), paint=lit(1)) == "piece_missing"


def test_a_bump_moves_no_piece(camera):
    bumped = "@431,283,50 r10 r11 r12 | @431,403,50 k9 b9 o9"
    assert camera.turn(bumped) == "piece_missing"
    assert [(move.kind, str(move.piece)) for move in camera.call.moves] == [("missing", "r13")]


def test_a_bump_over_an_empty_patterned_table_is_no_hand(fresh):
    cloth = cv2.resize(np.random.default_rng(0).integers(20, 140, (16, 20, 3), np.uint8), (1300, 1000))

    def on_cloth(shift):
        seen = cloth[shift : shift + 900, shift : shift + 1200]
        return lambda pixels: np.where((pixels == pixels[0, 0]).all(2, keepdims=True), seen, pixels)

    fresh.sees(fresh.view("", paint=on_cloth(0)), seconds=0)
    assert fresh.turn(RUN, paint=on_cloth(35)) == "legal"


def test_a_faint_piece_where_nothing_has_changed_is_the_cloth_s_pattern(camera):
    view = camera.view(f"{START} r9", f"{START} r9 | @900,700,50 r6?-")
    *real, faint = view.reading.pieces
    camera.sees(replace(view, reading=replace(view.reading, pieces=(*real, replace(faint, confidence=0.1)))))
    assert (camera.ends(), len(camera.call.after.pieces)) == ("legal", 8)


def test_after_a_fault_the_table_is_put_back_or_waved_off(camera):
    fewer = START.replace(" r13", "")
    assert camera.turn(fewer) == "piece_missing"
    at_fault = camera.watch
    assert camera.turn(f"{START} r9") == "legal"
    camera.watch = at_fault
    assert camera.turn(f"{fewer} r9") == "lost_thread"
    camera.watch = wave_off(at_fault, CLASSIC)
    assert camera.turn(f"{fewer} r9") == "legal"


@pytest.mark.parametrize(
    ("meld", "said", "opened"), [(RUN, "legal", True), (GROUP, "opening_too_low", False)]
)
def test_a_rack_that_was_dealt_in_view_is_no_part_of_the_table(fresh, meld, said, opened):
    dealt = fresh.view(RACK)
    fresh.sees(replace(dealt, reading=with_racks(dealt.reading, CLASSIC, dealing=True)), seconds=0)
    fresh.sees(later := fresh.view(f"{meld} | {RACK.replace('k3', 'r5')}"))
    assert (fresh.ends(opening=True), fresh.call.opened) == (said, opened)
    assert format_table(melds_of(racks_known(fresh.watch, later))) == meld.partition(" ")[2]


def test_a_camera_that_joins_a_game_blames_nobody_for_a_low_opening(camera):
    camera.sees(camera.view(f"{START} | {NEW} k1 k2 k3"))
    assert (camera.ends(opening=True), camera.call.opened) == ("lost_thread", True)


def test_what_it_remembers_does_not_grow(camera):
    sizes = []
    for table in [f"{START} r9", START] * 4:
        camera.turn(table)
        camera.watch = wave_off(camera.watch, CLASSIC)
        sizes.append(len(pickle.dumps(camera.watch)))
    assert max(sizes[4:]) <= 1.01 * max(sizes[:4])


def test_a_group_with_a_gap_where_a_tile_was_borrowed_is_not_blamed(fresh):
    fresh.sees(fresh.view(f"{RUN} | @400,420,50 k9 b9 o9 r9"), seconds=0)
    view = fresh.view(f"@350,300,50 r9 r10 r11 r12 r13 | @400,420,50 k9 | @500,420,50 o9 r9 | {NEW} b7 b8 b9")
    asked = tuple(Caution("one_meld", "middle", (450, 420), row) for row in (1, 2))
    fresh.sees(replace(view, reading=replace(view.reading, cautions=asked)))
    assert fresh.ends() == "doubtful"


def test_noise_on_a_dark_cloth_is_no_hand(fresh):
    rng = np.random.default_rng(0)

    def on_dark_cloth(pixels):
        blocks = rng.integers(0, 5, (*np.floor_divide(pixels.shape[:2], 16), 3), np.uint8)
        cloth = cv2.resize(blocks, pixels.shape[1::-1], interpolation=cv2.INTER_NEAREST) + np.uint8(
            (0, 20, 25)
        )
        return np.where((pixels == FELT).all(2, keepdims=True), cloth, pixels)

    fresh.sees(fresh.view(START, paint=on_dark_cloth), seconds=0)
    assert fresh.turn(f"{START} r9", paint=on_dark_cloth) == "legal"


@pytest.mark.parametrize(
    "paint", [None, lambda pixels: cv2.rectangle(pixels, (380, 350), (2000, 520), SKIN, -1)]
)
def test_a_first_meld_that_is_unread_or_under_a_hand_is_no_draw(fresh, paint):
    fresh.sees(fresh.view(""), seconds=0)
    assert fresh.turn(GROUP, read_as="", paint=paint) == "doubtful"


def test_a_meld_of_which_one_tile_turns_up_elsewhere_may_be_hidden(camera):
    assert camera.turn(f"{RUN} | {NEW} k9 k10 k11") == "doubtful"


def test_two_tiles_whose_ink_is_read_otherwise_are_no_fault(camera):
    assert camera.turn(START.replace("r12 r13", "o12 o13")) == "doubtful"


def test_a_look_alike_that_could_not_be_the_missing_tile_is_no_excuse(camera):
    assert camera.turn(f"{START.replace(' r13', '')} | {NEW} k11 k12 k13") == "piece_missing"


def test_a_clear_look_alike_of_the_tile_that_would_fit_is_no_fault(camera):
    assert camera.turn(f"{START} | {NEW} b4 b5 b6 b7", read_as=f"{START} | {NEW} b4 b5 b5 b7") == "doubtful"


def test_a_six_that_is_always_read_as_a_nine_is_put_right_once_play_goes_on(camera):
    assert camera.turn(f"{START} | {NEW} b4 b5 b6", read_as=f"{START} | {NEW} b4 b5 b9") == "doubtful"
    assert camera.turn(f"{START} | {NEW} b4 b5 b6 b7", read_as=f"{START} | {NEW} b4 b5 b9 b7") == "legal"


def test_a_tile_that_took_the_place_of_one_like_it_is_not_missing(fresh):
    def in_one_ink(pixels):
        return np.where((pixels == INKS["o"]).all(2, keepdims=True), np.uint8(INKS["r"]), pixels)

    fresh.sees(fresh.view(f"{RUN} | @400,420,50 k13 b13 o13", paint=in_one_ink), seconds=0)
    after = f"@400,300,50 r10 r11 r12 | @400,420,50 k13 b13 r13 | {NEW} o10 o11 o12 o13"
    assert fresh.turn(after, paint=in_one_ink) in ("legal", "doubtful")


def test_a_run_with_two_tiles_in_the_neighbouring_ink_is_no_fault(camera):
    assert camera.turn(f"{START} | {NEW} k3 k4 b5 b6") == "doubtful"


def test_a_new_row_that_lacks_just_the_missing_tile_is_no_fault(camera):
    assert camera.turn(f"{START.replace(' r13', '')} | {NEW} k13 b13") == "doubtful"


def test_a_tile_that_is_taken_from_a_meld_of_three_is_one(camera):
    assert camera.turn(START.replace(" o9", "")) in ("piece_missing", "too_short")

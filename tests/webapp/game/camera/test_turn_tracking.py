"""A game as a fixed camera sees it, on drawn frames whose reading is scripted."""

from copy import copy
from dataclasses import replace

import cv2
import numpy as np
import pytest
from drawn_tables import FELT, INKS, draw_table

from scorer import CLASSIC, format_table
from vision.tracking import View
from webapp.game.camera.situation import Ending, Situation
from webapp.game.camera.turn_tracking import CameraFrame, track

RUN, GROUP = "@400,300,50 r10 r11 r12 r13", "@400,420,50 k9 b9 o9"
START = f"{RUN} | {GROUP}"
NEW = "@400,560,50"
RACK = "@300,800,60 k1 k2 k3 b7 b8 o4"
SKIN = (205, 140, 110)


class Camera:
    def __init__(self, reading_of):
        self.reading_of, self.state, self.opened = reading_of, {}, {0, 1}
        self.situation = Situation(CLASSIC, False, 0, (), 0, None, False)

    def view(self, table, read_as=None, paint=None):
        pixels = draw_table(self.reading_of(table))
        return View.of(
            self.reading_of(table if read_as is None else read_as), paint(pixels) if paint else pixels
        )

    def sees(self, view, seconds=20):
        """At 0 seconds of the first turn, the clock has not begun."""
        self.situation = replace(self.situation, seconds=seconds, begun=bool(seconds or self.situation.turn))
        self.result = track(self.state, self.situation, CameraFrame(view, True, self.situation.turn, 0))
        self.state, self.last = self.result.state, view

    def ends(self, drew=False, put_back=False, own_opening=None):
        """Two players take turns. Gives the fault's key, or else the outcome."""
        turn, endings = self.situation.turn, self.situation.endings
        ending = Ending(turn, turn + 1, turn % 2, turn % 2 not in self.opened, put_back, drew, own_opening)
        self.situation = replace(self.situation, turn=turn + 1, endings=(ending, *endings))
        self.sees(self.last, seconds=0)
        self.sighting = self.result.sighting
        self.opened = self.opened | {self.sighting.opened_by} - {None}
        return self.sighting.fault[0].key if self.sighting.fault else self.sighting.outcome

    def turn(self, table, read_as=None, paint=None, **ending):
        self.sees(self.view(table, read_as, paint))
        return self.ends(**ending)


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
        (START, "unchanged"),
        (f"{START} r9", "legal"),
        (f"{START} | {NEW} k1 k2 k3", "legal"),
        (f"{START.replace(' r13', '')} | {NEW} r13 k13 b13", "legal"),
        (START.replace(" r13", ""), "piece_missing"),
        (f"{START} | {NEW} k1 k2", "too_short"),
        (f"{START} | {NEW} k1 k2 o12", "mixed"),
        (f"{START} | {NEW} k1 b2 k3", "mixed"),
        (f"{START} | {NEW} k5 k5 b5", "duplicate_suit"),
        (f"{START} | {NEW} k10 k11 k13", "gap"),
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
        ("k1 k2 k3", "k1 k2"),
        ("k1 k2 k3 o12", "k1 k2 k3"),
        ("k1 k2", ""),
    ],
)
def test_a_misread_or_unread_new_piece_gives_no_ruling(camera, table, read_as):
    assert (
        camera.turn(f"{START} | {NEW} {table}", f"{START} | {NEW} {read_as}" if read_as else START)
        == "unsure"
    )


@pytest.mark.parametrize(("confidence", "said"), [(0.6, "legal"), (0.05, "unsure")])
def test_a_valid_meld_bears_out_a_likely_piece_but_not_a_guess(camera, confidence, said):
    view = camera.view(f"{START} | {NEW} k1 k2 k3?b3")
    *clear, last = view.reading.pieces
    reading = replace(view.reading, pieces=(*clear, replace(last, confidence=confidence)))
    camera.sees(replace(view, reading=reading))
    assert camera.ends() == said


@pytest.mark.parametrize(("piece", "said"), [("o13?r13", "legal"), ("o13", "piece_missing")])
def test_a_piece_is_not_called_missing_when_one_like_it_has_appeared(camera, piece, said):
    assert camera.turn(f"{START.replace(' r13', '')} | {NEW} {piece} k13 b13") == said


def test_a_meld_that_was_misread_in_one_colour_is_not_held_against_whoever_moves_it(camera):
    assert camera.turn(f"{START} | {NEW} r3 r4 r5", f"{START} | {NEW} o3?r3 o4?r4 o5?r5") == "legal"
    groups = "@700,300,50 k3 {0}3 o3 | @700,420,50 k4 {0}4 o4 | @700,560,50 k5 {0}5 o5"
    read_as = groups.replace("{0}3", "r3?o3").replace("{0}4", "r4?o4").replace("{0}5", "r5?o5")
    assert camera.turn(f"{START} | {groups.format('r')}", f"{START} | {read_as}") in ("legal", "unsure")


def test_a_meld_that_has_left_the_picture_is_no_fault(camera):
    assert camera.turn(RUN) == "unsure"


def test_a_hand_hides_a_turn_and_the_thread_is_picked_up(camera):
    assert camera.turn(START, START.replace(" r12 r13", ""), hand) == "unseen"
    camera.sees(camera.view(f"{START} r9"), seconds=3)
    assert camera.turn(f"{START} r9".replace(" r13", "")) == "piece_missing"


def test_a_hand_beside_the_rows_may_hold_a_missing_piece_but_spoils_no_legal_turn(camera):
    def beside(pixels):
        return cv2.rectangle(pixels, (700, 240), (1200, 400), (225, 210, 190), -1)

    assert copy(camera).turn(f"{START} r9", paint=beside) == "legal"
    assert camera.turn(START.replace(" r13", ""), paint=beside) == "unsure"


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
    assert (format_table([camera.sighting.table.missing]), camera.sighting.table.laid) == ("r13", ())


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
    assert (camera.ends(), len(camera.sighting.table.rows)) == ("legal", 2)


def test_after_a_fault_the_table_is_put_back_or_left(camera):
    fewer = START.replace(" r13", "")
    assert camera.turn(fewer) == "piece_missing"
    assert copy(camera).turn(f"{START} r9") == "legal"
    assert copy(camera).turn(f"{fewer} r9") == "legal"
    assert camera.turn(fewer, drew=True) == "unchanged"
    assert camera.result.began.missing and camera.turn(f"{START} r9") == "legal"


@pytest.mark.parametrize(("meld", "said", "opened"), [(RUN, "legal", {0}), (GROUP, "opening_too_low", set())])
def test_a_rack_that_was_dealt_in_view_is_no_part_of_the_table(fresh, meld, said, opened):
    fresh.opened = set()
    fresh.sees(fresh.view(RACK), seconds=0)
    assert (fresh.turn(f"{meld} | {RACK.replace('k3', 'r5')}"), fresh.opened) == (said, opened)
    assert format_table(fresh.sighting.table.melds) == meld.partition(" ")[2]


def test_a_child_s_lower_opening_is_no_fault(fresh):
    fresh.opened = set()
    fresh.sees(fresh.view(RACK), seconds=0)
    assert (fresh.turn(f"{GROUP} | {RACK}", own_opening=5), fresh.opened) == ("legal", {0})


def test_a_rack_is_not_shown_by_a_camera_that_has_forgotten_it(fresh):
    fresh.sees(fresh.view(f"{RUN} | @300,800,60 k1 r7 o12 b3 k9 r2 o5"), seconds=30)
    assert format_table(fresh.result.table.melds) == "r10 r11 r12 r13"


@pytest.mark.parametrize(("first", "put_back"), [(GROUP, False), (f"{GROUP} r9", True)])
def test_an_opening_that_is_mended_or_late_is_its_own_players(fresh, first, put_back):
    fresh.opened = set()
    fresh.sees(fresh.view(""), seconds=0)
    fresh.turn(first, put_back=put_back)
    assert (fresh.opened, fresh.turn(f"{GROUP} r9", drew=True), fresh.opened) == (set(), "unchanged", {0})
    assert fresh.sighting.table.laid == () or not put_back


def test_a_second_low_opening_is_named_like_the_first(fresh):
    fresh.opened = set()
    fresh.sees(fresh.view(""), seconds=0)
    said = [fresh.turn(table) for table in (GROUP, "", f"{NEW} k5 k6 k7")]
    assert (said, fresh.opened) == (["opening_too_low", "unchanged", "opening_too_low"], set())


def test_a_camera_that_joins_a_game_blames_nobody_for_a_low_opening(fresh):
    fresh.opened, fresh.situation = (
        set(),
        replace(fresh.situation, turn=2, endings=(Ending(0, 2, 0, True, False),)),
    )
    fresh.sees(fresh.view(START), seconds=1)
    assert fresh.turn(f"{START} | {NEW} k1 k2 k3") == "unsure"


def test_a_bump_that_pushes_a_tile_out_of_view_is_no_fault(fresh):
    fresh.sees(fresh.view("@1000,300,50 r10 r11 r12 r13 | @700,420,50 k9 b9 o9"), seconds=0)
    assert fresh.turn("@1070,300,50 r10 r11 r12 | @770,420,50 k9 b9 o9", drew=True) == "unchanged"


@pytest.mark.parametrize("spoil", [np.zeros_like, lambda pixels: cv2.blur(pixels, (60, 60))])
def test_a_covered_or_blurred_frame_is_not_an_empty_table(camera, spoil):
    assert camera.turn(START, "", spoil, drew=True) == "unseen"
    assert (camera.turn(f"{START} r9"), format_table([camera.sighting.table.laid])) == ("legal", "r9")


def test_a_tile_that_is_swapped_for_one_of_its_colour_is_noticed(camera):
    assert camera.turn(START.replace("r12", "r6")) == "gap"


def test_undo_looks_the_earlier_table_up(camera):
    before = camera.situation
    camera.turn(f"{START} r9"), camera.turn(f"{START} r9")
    camera.situation = before
    assert camera.turn(START.replace(" r13", "")) == "piece_missing"


def test_what_it_remembers_does_not_grow(camera):
    for _ in range(8):
        camera.turn(START)
    assert len(camera.state) == 4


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
    assert fresh.turn(GROUP, read_as="", paint=paint) == "unsure"


def test_a_meld_of_which_one_tile_turns_up_elsewhere_may_be_hidden(camera):
    assert camera.turn(f"{RUN} | {NEW} k9 k10 k11") == "unsure"


def test_a_look_alike_that_could_not_be_the_missing_tile_is_no_excuse(camera):
    assert camera.turn(f"{START.replace(' r13', '')} | {NEW} k11 k12 k13") == "piece_missing"


def test_a_tile_that_took_the_place_of_one_like_it_is_not_missing(fresh):
    def in_one_ink(pixels):
        return np.where((pixels == INKS["o"]).all(2, keepdims=True), np.uint8(INKS["r"]), pixels)

    fresh.sees(fresh.view(f"{RUN} | @400,420,50 k13 b13 o13", paint=in_one_ink), seconds=0)
    after = f"@400,300,50 r10 r11 r12 | @400,420,50 k13 b13 r13 | {NEW} o10 o11 o12 o13"
    assert fresh.turn(after, paint=in_one_ink) in ("legal", "unsure")


def test_a_tile_that_is_taken_from_a_meld_of_three_is_one(camera):
    assert camera.turn(START.replace(" o9", "")) in ("piece_missing", "too_short")


def test_a_piece_that_was_put_back_is_missed_again_when_the_next_player_takes_it(camera):
    fewer = START.replace(" r13", "")
    assert camera.turn(fewer) == "piece_missing"
    camera.sees(camera.view(START), seconds=10)
    assert camera.turn(fewer) == "piece_missing"


def test_whoever_was_seen_to_lay_an_unclear_meld_need_not_open_again(fresh):
    fresh.opened = {1}
    fresh.sees(fresh.view(START), seconds=0)
    laid = f"{START} | {NEW} k8 k9 k10"
    assert fresh.turn(laid, f"{laid} !cut_off") == "unsure"
    laid = laid.replace("o9", "o9 r9")
    assert (fresh.turn(laid), fresh.turn(f"{laid} | @800,700,50 b1 b2 b3")) == ("legal", "legal")


def test_an_arm_that_is_withdrawn_hides_nothing(fresh):
    def arm(pixels):
        return cv2.rectangle(pixels, (0, 620), (800, 760), SKIN, -1)

    fresh.sees(fresh.view(START, paint=arm), seconds=0)
    assert fresh.turn(START) == "unchanged"


def test_pieces_of_two_melds_that_may_have_made_a_hidden_third_are_not_missing(fresh):
    fresh.sees(fresh.view(f"{RUN} | @400,420,50 k10 k11 k12 k13"), seconds=0)
    assert fresh.turn("@400,300,50 r10 r11 r12 | @400,420,50 k10 k11 k12") == "unsure"


def test_an_opening_that_was_mended_unseen_is_not_asked_for_again(fresh):
    fresh.opened = set()
    fresh.sees(fresh.view(""), seconds=0)
    said = [fresh.turn(table) for table in ("@400,420,50 k9 b9", f"{GROUP} r9 | {RUN}")]
    assert said == ["too_short", "unsure"]
    assert fresh.turn(f"{GROUP} r9 | {RUN} | {NEW} k1 k2 k3") == "unsure"


def test_no_fault_is_called_among_rows_that_were_misread_before(fresh):
    fresh.sees(fresh.view(f"{RUN} | {NEW} k13 r13 b13", f"{RUN} | {NEW} k13 r13 b3"), seconds=1)
    fresh.ends()
    assert fresh.turn(f"{RUN} | {NEW} k13 b13 o13", f"{RUN} | {NEW} k13 b3 o10") == "unsure"


def test_a_meld_that_was_unread_at_first_does_not_open_whoever_puts_it_back(fresh):
    fresh.opened = set()
    fresh.sees(fresh.view(""), seconds=0)
    fresh.turn(RUN, read_as="")
    fresh.turn(RUN.replace("r11", "k2"))
    fresh.turn(RUN, drew=True)
    assert 1 not in fresh.opened

"""The table camera through the routes, on drawn frames whose reading is scripted."""

import io
import sqlite3
from contextlib import closing
from itertools import count

import numpy as np
import pytest
from drawn_tables import draw_table
from PIL import Image

from scorer import format_table
from vision.photo_errors import PhotoError
from webapp.storage.database import FILE_NAME, Database
from webapp.storage.merging import merge

OPENING = "r10 r11 r12 r13"
BOTH = f"{OPENING} | k9 b9 o9 r9"


def drawn(reading):
    Image.fromarray(draw_table(reading)).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


class Camera:
    """A device that reports as the camera's script does, and the tablet beside it."""

    def __init__(self, table):
        self.table, self.evening, self.names = table, table.evening, count(1)
        self.device = table.evening.join()
        self.device.post("camera/start")

    def sees(self, text, **how):
        reading = self.evening.reader.next = self.evening.reading_of(text)
        self.name = next(self.names)
        return self.still(photo=(io.BytesIO(drawn(reading)), "camera.jpg"), **how)

    def still(self, clear=True, rested=0, **form):
        form = {
            "turn": self.device.get().find(r'data-turn="(\d+)"') or 0,
            **form,
            **({"clear": "yes"} if clear else {}),
        }
        rested_at = round(1000 * (self.evening.time.now - rested))
        return self.device.post("camera/frames", {"X-Tap": ""}, frame=self.name, rested_at=rested_at, **form)

    def turn(self, text=None, tap="end"):
        """The table comes to lie like this, and the turn is ended."""
        self.evening.wait(10)
        if text is not None:
            self.sees(text)
        self.table.tap(tap)
        self.still()
        return self.outcome

    tablet = property(lambda self: self.table.phone.get())
    outcome = property(lambda self: self.tablet.find(r'data-outcome="(\w*)"'))
    fault = property(lambda self: 'id="camera-fault"' in self.tablet.html)
    opened = property(lambda self: sorted(self.table.game.position.opened))
    pictures = property(lambda self: self.evening.services.database.value("SELECT count(*) FROM sightings"))

    @property
    def kept(self):
        position = self.table.game.position
        return format_table(position.table.melds) if position.table_is_current else None


@pytest.fixture
def camera(table):
    camera = Camera(table)
    camera.sees("")
    return camera


@pytest.fixture
def opened(camera):
    """Ana and Ben have opened, and it is Cal's turn."""
    assert [camera.turn(OPENING), camera.turn(BOTH)] == ["legal", "legal"]
    return camera


def test_it_keeps_each_table_and_marks_who_opened_without_a_word(opened, evening):
    assert (opened.kept, opened.opened) == (BOTH, [0, 1])
    reads = evening.reader.reads
    assert (opened.turn(), opened.kept, opened.opened) == ("unchanged", BOTH, [0, 1])
    assert (evening.reader.reads, opened.pictures) == (reads, 3)
    assert not opened.fault and "the camera" not in opened.tablet.text.partition("The table as")[0]


def test_a_removed_tile_is_named_with_the_earlier_table_until_it_is_put_back(opened, table):
    assert opened.turn(BOTH.replace(" r13", ""), tap="drew") == "fault"
    tablet = opened.tablet
    assert "Cal: the turn is not legal Missing from the table: [red 13]" in tablet.text
    assert table.phone.client.get(tablet.find(r'<image xlink:href="([^"]*)"')).mimetype == "image/jpeg"
    assert (table.game.player, table.game.clock.running) == ("Ana", True)
    opened.sees(BOTH)
    assert not opened.fault
    assert opened.turn(f"{BOTH} | k1 k2 k3") == "legal"


def test_a_fault_that_is_waved_off_stands_and_is_not_held_against_the_next_player(opened, table):
    fewer = BOTH.replace(" r13", "")
    opened.turn(fewer)
    table.post("camera/wave-off", ended=opened.tablet.field("ended"))
    assert not opened.fault
    opened.still()
    assert (opened.turn(f"{fewer} | k1 k2 k3"), opened.kept) == ("legal", f"{fewer} | k1 k2 k3")
    assert "The players let it stand." in table.phone.get("games/1/turns?turn=3").text


def test_a_low_opening_shows_until_it_is_taken_back(camera):
    assert (camera.turn("r1 r2 r3"), camera.opened) == ("fault", [])
    camera.still()
    assert camera.fault and "The opening counts 6" in camera.tablet.text
    camera.sees("")
    assert not camera.fault


def test_a_doubtful_turn_is_noted_quietly_and_its_player_is_not_later_blamed_for_a_low_opening(camera):
    assert camera.turn("r10 r11 r12 r13?k2?b5?o8 k7?-") == "unsure"
    assert not camera.fault and "Ana: the camera is not sure of that turn" in camera.tablet.text
    assert (camera.kept, camera.pictures) == (None, 1)
    camera.turn(), camera.turn()
    assert camera.turn("r10 r11 r12 r13") != "fault"


@pytest.mark.parametrize("hindrance", [{"clear": False}, {"late": 4}])
def test_a_turn_that_it_could_not_see_is_not_judged_and_the_thread_is_picked_up(opened, table, hindrance):
    table.tap("drew")
    opened.evening.wait(hindrance.get("late", 0))
    opened.sees(BOTH.replace(" r13", "") if "clear" in hindrance else BOTH, clear="late" in hindrance)
    assert "Cal: the camera could not see that turn" in opened.tablet.text
    assert (opened.fault, opened.pictures) == (False, 3)
    opened.sees(BOTH)
    assert opened.turn(f"{BOTH} | k1 k2 k3") == "legal"


@pytest.mark.parametrize(("seconds", "outcome"), [(2, "fault"), (4, "unseen")])
def test_a_hand_that_is_withdrawn_just_after_the_tap_gets_a_second_look(opened, table, seconds, outcome):
    opened.sees("k9 b9 o9 r9", clear=False)
    table.tap("end")
    opened.still(clear=False)
    assert opened.outcome == "unseen"
    opened.evening.wait(seconds)
    opened.sees(BOTH.replace(" r13", ""))
    assert (opened.outcome, opened.pictures) == (outcome, 3)


def test_a_report_that_the_network_held_up_still_judges_if_the_table_rested_in_time(camera, table):
    table.tap("end")
    camera.evening.wait(20)
    camera.sees(OPENING, rested=19)
    assert camera.outcome == "legal"


def test_a_frame_from_before_the_tap_ends_no_turn(camera, table):
    earlier = table.game.position.stamp
    table.tap("end")
    camera.sees("r10 r11", turn=earlier)
    assert camera.outcome == ""
    camera.sees(OPENING)
    assert camera.outcome == "legal"


def test_turns_that_passed_in_a_sleep_blame_nobody(camera, table):
    table.tap("end", "end")
    camera.sees(BOTH)
    assert (camera.outcome, camera.opened, camera.turn()) == ("unsure", [], "unchanged")
    assert camera.turn(f"{BOTH} | k1 k2 k3") == "unsure"


def test_the_tablet_is_told_when_the_camera_goes_quiet_or_is_forgotten(opened, evening):
    def is_silent():
        return "X-Camera-Silent" in opened.tablet.response.headers

    opened.device.get()
    assert not is_silent()
    evening.wait(20)
    assert is_silent()
    opened.device.get()
    assert not is_silent()
    evening.restart(0)
    assert is_silent()


def test_a_fault_that_is_not_put_back_outlasts_a_draw_and_a_restart(opened, table, evening):
    fewer = BOTH.replace(" r13", "")
    assert opened.turn(fewer) == "fault"
    table.tap("drew")
    opened.sees(fewer)
    assert (opened.outcome, bool(opened.fault)) == ("unchanged", True)
    evening.restart(0)
    opened.sees(fewer)
    assert opened.fault
    opened.sees(BOTH)
    assert not opened.fault


def test_the_winning_turn_is_judged_before_any_score_and_can_be_stepped_through(opened, table):
    opened.sees(f"{BOTH} | @400,600,50 k1 k2")
    seat = opened.evening.services.matches.log(table.id).match.game.position.seat
    table.post("games/1/out", seat=seat)
    opened.still()
    assert "the turn is not legal" in opened.tablet.text and "who went out" in opened.tablet.text
    table.post("finish")
    assert "the turn is not legal" in table.phone.get("games/1/turns?turn=99").text


def test_undo_takes_back_what_the_camera_did_and_the_turn_is_judged_again(camera, table):
    camera.turn(OPENING)
    table.tap("undo")
    camera.still()
    assert (table.game.player, camera.kept, camera.opened) == ("Ana", "", [])
    assert (camera.turn(BOTH), camera.opened, camera.pictures) == ("legal", [0], 1)


def test_a_table_that_the_players_kept_is_the_last_word(opened, table):
    theirs = f"{BOTH} | k11 k12 k13"
    opened.sees(f"{BOTH} | k11 k12")
    table.keep(theirs, "turn")
    opened.still()
    assert (opened.outcome, opened.fault, opened.kept) == ("unsure", False, theirs)


@pytest.mark.parametrize("stop", ["challenge", "time-out"])
def test_the_tablet_shows_how_the_turn_began_with_what_has_moved(opened, table, stop):
    opened.sees("r10 r11 r12 | k9 b9 o9 r9 | @500,500,50 r13 k13")
    table.tap("challenge") if stop == "challenge" else opened.evening.wait(61)
    assert (
        "The table as this turn began Moved [red 13] Laid [black 13] [red 10] [red 11] [red 12] [red 13]"
        in opened.tablet.text
    )
    assert opened.tablet.html.count('<polygon class="moved"') == 1


def test_a_table_that_is_restored_after_a_time_out_is_no_fault_of_the_next_player(opened, table):
    opened.sees(f"{BOTH} | k11 k12 k13")
    opened.evening.wait(61)
    opened.turn()
    assert opened.turn(BOTH) == "unchanged"


def test_after_a_restart_the_same_device_carries_on(opened, table, evening):
    evening.restart(5000)
    assert opened.still().status == 410
    opened.sees(BOTH)
    table.tap("start")
    opened.turn()
    assert opened.turn(f"{BOTH} | k1 k2 k3") == "legal"


@pytest.mark.parametrize("rack", ["rack@400,800,80 k1 b5 o7", "@400,800,80 k1 b5 o7 r2 k12"])
@pytest.mark.parametrize("clear", [True, False])
def test_racks_are_in_no_picture_page_or_row(camera, table, rack, clear):
    camera.sees(f"{OPENING} | {rack}", clear=clear)
    table.tap("end")
    camera.still(clear=clear)
    turns = table.phone.get("games/1/turns")
    for page in (turns, *[camera.tablet] * clear):
        jpeg = table.phone.client.get(page.find(r'<image xlink:href="([^"]*)"')).data
        levels = np.asarray(Image.open(io.BytesIO(jpeg)))
        assert levels[700:].max() < 120 and levels[:200].max() > 200
        assert "blue 5" not in page.text
    assert '"b"' not in camera.evening.services.database.value("SELECT sighting FROM sightings")


def test_turns_can_be_stepped_through_and_their_pictures_go_with_the_other_photos(opened, table):
    table.score(0, 10, 20)
    page = table.phone.get("games/1/turns?turn=2")
    assert "Ben: the turn is legal Laid [black 9] [blue 9] [orange 9] [red 9]" in page.text
    pictures = [
        page.find(r'<image xlink:href="([^"]*)"'),
        f"{table.phone.home}camera/frames/{opened.name}.jpg",
    ]
    assert table.phone.client.get(pictures[0]).status_code == 200
    assert opened.evening.stranger().client.get(pictures[0]).status_code == 403
    table.post("games", after=1)
    assert [table.phone.client.get(address).status_code for address in pictures] == [404, 404]
    page = table.phone.get("games/1/turns?turn=1")
    assert (opened.pictures, "[red 13]" in page.text, "[black 9]" in page.text) == (0, True, False)
    assert "No turn has ended" in table.phone.get("games/2/turns?turn=x").text
    assert "filming.js" in opened.device.get().html


def test_pictures_outlast_the_match_by_two_days(opened, table, evening):
    with evening.services.database.transaction():
        evening.services.database.run("UPDATE sightings SET made = '2020-01-01' WHERE turn = 1")
    evening.restart(0)
    assert opened.pictures == 1
    table.post("finish")
    assert opened.pictures == 1


def test_a_backup_carries_the_pictures_of_a_game_in_progress(opened, evening, tmp_path):
    with closing(Database(tmp_path / "other")) as other:
        evening.services.close()
        with closing(sqlite3.connect(evening.folder / FILE_NAME)) as ours:
            assert (merge(other, ours).gained, merge(other, ours).gained) == ([1], [])
        assert other.value("SELECT count(*) FROM sightings") == 2
    evening.open()


def test_one_device_at_a_time_is_the_camera(camera, table):
    assert "filming.js" in camera.device.get().html and "filming.js" not in camera.tablet.html
    other = Camera(table)
    assert (camera.sees("").status, other.sees("").status) == (423, 200)
    table.post("camera/stop")
    assert other.sees("").status == 423
    assert camera.evening.stranger().post(f"{table.phone.home}camera/start").status == 403


def test_aiming_gives_outlines_and_advice_and_uses_up_no_photos(camera, table):
    for _ in range(30):
        camera.sees("", clear=False)
    page = camera.sees("@100,100,20 r1 r2 r3", clear=False)
    assert (page.html.count("<polygon"), page.text) == (3, "Move the camera closer.")
    assert table.phone.photograph(OPENING).status == 200


def test_a_frame_that_cannot_be_read_changes_nothing(opened, table, evening):
    table.tap("end")
    evening.reader.next = PhotoError.of("too_dark", "camera.jpg")
    assert opened.still(photo=(io.BytesIO(evening.jpeg()), "camera.jpg")).status == 422
    assert opened.still(photo=(io.BytesIO(b"text"), "camera.jpg")).status == 422
    assert opened.device.post("camera/frames", frame="x").status == 400
    assert opened.pictures == 2


def test_memory_holds_a_few_pictures_however_long_the_game(opened, table, evening):
    for _ in range(8):
        opened.turn(BOTH)
    assert len(evening.services.cameras.get(table.id).pictures) <= 5


class TestAddAPhoto:
    FAR = "r4 o5?r5?k5 r6 | k7 k8 k9 k10 | b1 b2 b3"
    NEAR = "@100,100,100 r4 {} r6 | @100,280,100 k7 k8 k9 k10 | @100,460,100 b1 b2 b3"

    @pytest.fixture
    def unsure(self, table, evening):
        reading = evening.reader.next = evening.reading_of(self.FAR)
        page = table.phone.upload(drawn(reading))
        assert page.state == "doubt" and "Add a photo" in page.text
        return page

    @pytest.fixture
    def add(self, table, evening, unsure):
        def add(text):
            reading = evening.reader.next = evening.reading_of(text)
            return table.post(f"{unsure.path}/photos", photo=(io.BytesIO(drawn(reading)), "near.jpg"))

        return add

    def test_a_close_up_settles_it_and_can_be_undone(self, table, add):
        page = add(self.NEAR.format("r5"))
        assert page.state == "legal" and "Add a photo" not in page.text
        assert table.check(page).draft.rows == ((0, 1, 2), (3, 4, 5, 6), (7, 8, 9))
        assert table.phone.edit(page, "undo").state == "doubt"

    def test_the_same_doubtful_close_up_again_and_again_settles_nothing(self, table, add):
        pieces = [table.check(add(self.NEAR.format("o5?r5?k5"))).draft.pieces[1] for _ in range(4)]
        assert len(set(pieces)) == 1
        assert add(self.NEAR.format("o5?r5?k5")).state == "doubt"

    def test_a_correction_outlasts_it(self, table, unsure, add):
        table.phone.edit(unsure, "change", number=9, piece="b4")
        assert format_table(table.check(add(self.NEAR.format("r5"))).draft.table()).endswith("b1 b2 b4")

    @pytest.mark.parametrize(
        ("other", "why"),
        [(NEAR.format("r5").replace(" k10", ""), "has changed"), ("o11 o12 o13", "could not be placed")],
    )
    def test_another_table_is_refused_and_not_blended(self, table, unsure, add, other, why):
        before = table.check(unsure).draft
        refusal = add(other)
        assert (refusal.status, why in refusal.text, table.check(unsure).draft) == (409, True, before)

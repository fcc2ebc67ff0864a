"""The table camera's gate, in Chromium, on small drawn pictures."""

from base64 import b64encode
from pathlib import Path

import cv2
import numpy as np
import pytest

import webapp.web

SCRIPTS = Path(webapp.web.__file__).parent / "camera" / "static"
WIDTH, HEIGHT, FINE = 160, 90, 4
TICK_MS = 125
ROWS = ((40, 30, 5), (90, 32, 4), (50, 55, 6))
"""Left, top and number of tiles."""

WATCH = """async ({ pictures, order, rows, tick }) => {
  const { Gate } = await import("./gate.js");
  const bytes = (text) => Uint8ClampedArray.from(atob(text), (letter) => letter.charCodeAt(0));
  const decoded = pictures.map((text) => new ImageData(bytes(text), 160));
  const [gate, reads] = [new Gate(), []];
  order.forEach((index, step) => {
    if (index === null || gate.see(decoded[index], step * tick) !== "changed") return;
    gate.take();
    gate.rows = rows;
    reads.push({ at: (step * tick) / 1000, covered: gate.covered });
  });
  return { reads, stale: gate.stale };
}"""


def table(rows=ROWS, hand=None, light=1.0, shift=(0, 0), tilt=0.0, cloth=False, face=None):
    """`hand` is where an arm from the bottom edge ends, and `face` is how far along the top edge one is."""
    picture = np.full((HEIGHT * FINE, WIDTH * FINE, 3), (60, 110, 80), np.float32)
    if cloth:
        pattern = np.random.default_rng(1).uniform(-55, 55, (HEIGHT // 3, WIDTH // 3, 1))
        picture += cv2.resize(pattern, picture.shape[1::-1])[..., None]
    for left, top, tiles in rows:
        for x in range(left * FINE, (left + 5 * tiles) * FINE, 5 * FINE):
            cv2.rectangle(picture, (x, top * FINE), (x + 4 * FINE, (top + 5) * FINE), (225, 215, 190), -1)
    if hand:
        cv2.line(
            picture, (20 * FINE, 100 * FINE), (hand[0] * FINE, hand[1] * FINE), (200, 150, 120), 12 * FINE
        )
    if face:
        cv2.circle(picture, (face * FINE, 0), 7 * FINE, (200, 150, 120), -1)
    moved = cv2.getRotationMatrix2D((WIDTH * FINE / 2, HEIGHT * FINE / 2), tilt, 1)
    moved[:, 2] += np.multiply(shift, FINE)
    picture = cv2.warpAffine(picture, moved, picture.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
    return cv2.resize(picture, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA) * light


@pytest.fixture(scope="module")
def watch(browser):
    page = browser.new_page()
    page.route("**/*.js", lambda route: route.fulfill(path=SCRIPTS / route.request.url.rpartition("/")[2]))
    page.route("**/", lambda route: route.fulfill(content_type="text/html", body=""))
    page.goto("http://localhost/")

    def watch(*shots):
        """Each shot is a picture, or None for a camera that is off, and its seconds."""
        rng, pictures, order = np.random.default_rng(0), [], []
        for picture, seconds in shots:
            ticks = round(seconds * 1000 / TICK_MS)
            if picture is None:
                order += [None] * ticks
                continue
            order += [len(pictures) + tick % 2 for tick in range(ticks)]
            for _ in range(2):
                noisy = (picture + rng.normal(0, 2.5, picture.shape)).clip(0, 255).astype(np.uint8)
                pictures.append(b64encode(cv2.cvtColor(noisy, cv2.COLOR_RGB2RGBA).tobytes()).decode())
        rows = [[x / WIDTH, y / HEIGHT, (x + 5 * tiles) / WIDTH, (y + 5) / HEIGHT] for x, y, tiles in ROWS]
        seen = page.evaluate(WATCH, {"pictures": pictures, "order": order, "rows": rows, "tick": TICK_MS})
        assert seen["reads"].pop(0) == {"at": 0.5, "covered": False}
        return [(read["at"], read["covered"]) for read in seen["reads"]], seen["stale"]

    yield watch
    page.close()


ONE_FEWER = (*ROWS[:2], (50, 55, 5))


def test_a_still_table_is_read_once(watch):
    assert watch((table(), 15)) == ([], False)


def test_drifting_light_and_tremor_are_no_change(watch):
    shots = [(table(light=1 - step / 50, shift=(step % 2 * 0.6, 0), cloth=True), 1) for step in range(10)]
    assert watch(*shots) == ([], False)


def test_a_lamp_that_is_switched_on_is_one(watch):
    assert [covered for _, covered in watch((table(light=0.4), 1), (table(), 2))[0]] == [False]


@pytest.mark.parametrize("cloth", [False, True])
def test_one_tile_is_a_change_and_is_read_once_the_hand_has_gone(watch, cloth):
    reaching = [(table(hand=(x, 58), cloth=cloth), 0.25) for x in (40, 55, 70)]
    resting = (table(hand=(77, 58), cloth=cloth), 3)
    reads, stale = watch((table(cloth=cloth), 1), *reaching, resting, (table(ONE_FEWER, cloth=cloth), 5))
    assert (reads, stale) == ([(5.25, False)], False)


def test_the_table_is_read_after_any_hand_since_a_tile_may_have_been_swapped(watch):
    assert watch((table(), 1), (table(hand=(77, 58)), 1), (table(), 2)) == ([(2.5, False)], False)


def test_what_stays_on_the_rows_is_read_as_covered_and_the_table_as_clear_when_it_leaves(watch):
    reads, _ = watch((table(), 1), (table(hand=(77, 58)), 9), (table(ONE_FEWER), 2))
    assert reads == [(5, True), (10.5, False)]


def test_a_hand_beside_the_rows_only_delays_the_reading(watch):
    assert watch((table(), 1), (table(ONE_FEWER, hand=(30, 70)), 3))[0] == [(2.5, False)]


def test_players_who_move_behind_the_table_hold_nothing_up(watch):
    fidgeting = [(table(ONE_FEWER, face=20 + 10 * step), 0.25) for step in range(12)]
    assert watch((table(), 1), *fidgeting)[0] == [(1.5, False)]


@pytest.mark.parametrize("cloth", [False, True])
def test_a_bump_is_not_taken_for_a_hand_and_does_not_hide_one(watch, cloth):
    bump = {"shift": (7.4, -4.3), "tilt": 1.2, "cloth": cloth}
    assert watch((table(cloth=cloth), 1), (table(**bump), 2))[0] == [(1.5, False)]
    assert watch((table(cloth=cloth), 1), (table(hand=(77, 58), **bump), 2))[0] == []


def test_after_a_sleep_the_table_is_read_even_if_it_looks_the_same(watch):
    assert watch((table(), 1), (None, 30), (table(), 1)) == ([(31.5, False)], False)

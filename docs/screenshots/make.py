"""Plays an evening in Chromium, and saves the screenshots that the docs show.

From the project's root, with the `dev` extra installed: python -m docs.screenshots.make
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from benchmarks.serving import Server

HERE = Path(__file__).parent
sys.path.append(str(HERE.parents[1] / "tests" / "browser"))

from chromium import launch  # noqa: E402
from room import Room, Screen  # noqa: E402

PLAYERS = ("Ana", "Bartek", "Carla", "Dan")
RACKS = ((0, 12, 40, 7), (22, 0, 9, 31))


def save(screen: Screen, name: str) -> None:
    screen.take_a_moment()
    picture = Image.open(io.BytesIO(screen.page.screenshot(animations="disabled")))
    picture.save(HERE / f"{name}.webp", quality=82, method=6)


def play(room: Room) -> None:
    tablet, phone = room.tablet(), room.phone(room.host_url, device_scale_factor=1.5)
    save(phone, "home")
    phone.photograph("invalid-meld", within="#job-melds")
    save(phone, "ruling")

    phone.page.goto(tablet.set_up(PLAYERS))
    phone.go("Rules")
    phone("#about-jokers summary").click()
    save(phone, "rules")
    for racks in RACKS:
        phone.go("Scores")
        phone.follow("#score-now")
        phone.type_totals(*racks)
        phone.take_a_moment()
        phone.edit(phone("#confirm"))
        phone.take_a_moment()
        phone.edit(phone("#course .primary"))
    phone.go("Hint")
    phone.photograph("rack")
    for _ in range(2):
        phone.take_a_moment()
        phone("#tell-more").click()
    save(phone, "hint")

    phone.go("Clock")
    for button in ("#end-turn", "#end-turn"):
        tablet.take_a_moment()
        tablet.edit(tablet(button))
    tablet.page.wait_for_timeout(12_000)
    save(tablet, "clock")
    tablet.page.wait_for_timeout(8000)
    with phone.page.expect_navigation():
        phone.shoot("#challenge label", "invalid-meld")
    expect(tablet("#shown")).to_be_visible()
    tablet.page.wait_for_timeout(2000)
    save(tablet, "ruling-on-tablet")

    phone.follow("#resume button")
    phone.edit(phone("#rummikub"))
    with phone.page.expect_navigation():
        phone.shoot("#next-rack label", "rack")
    phone("#total-1").fill("17")
    expect(tablet("#total-1")).to_have_value("17")
    save(tablet, "scoring")
    phone("#total-2").fill("26")
    phone.take_a_moment()
    phone.edit(phone("#confirm"))
    phone.take_a_moment()
    phone.choose("End the match")
    expect(tablet("#winners")).to_be_visible()
    save(tablet, "win")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data)) as server,
        sync_playwright() as playwright,
        Room(launch(playwright), server) as room,
    ):
        play(room)

"""What phones and home networks do to a page."""

import io
import re

from PIL import ExifTags, Image
from playwright.sync_api import expect

from vision.shipped import SAMPLE_IMAGES

RECORD_UPLOADS = """
    const send = window.fetch;
    window.fetch = async (url, options) => {
        const photo = options?.body instanceof FormData && options.body.get("photo");
        if (!photo) return send(url, options);
        const image = await createImageBitmap(photo, { imageOrientation: "none" }).catch(() => ({}));
        window.uploaded = { bytes: photo.size, size: [image.width, image.height] };
        return send(url, options);
    };
"""


def playing(room):
    """A tablet whose clock runs, and the players' invitation."""
    tablet = room.tablet()
    invitation = tablet.set_up(["Ana", "Ben", "Cal"], turn_seconds=600)
    tablet.edit(tablet("#end-turn"))
    return tablet, invitation


def test_a_lost_answer_and_a_dead_connection(room):
    tablet, invitation = playing(room)
    phone, tries = room.phone(invitation), []
    phone.press("Pause")
    expect(tablet("#end-turn")).to_have_text("Resume")

    def lose_the_first_answer(route):
        tries.append(route.request.headers["x-tap"])
        if len(tries) > 1:
            return route.continue_()
        url = re.sub(r"//[^:]*", "//127.0.0.1", route.request.url)
        route.fetch(
            url=f"{url}?{invitation.partition('?')[2]}",
            headers={"x-tap": tries[0], "content-type": "application/x-www-form-urlencoded"},
            max_redirects=0,
        )
        route.abort()

    phone.page.route("**/clock", lose_the_first_answer)
    with phone.page.expect_response("**/clock"):
        phone.press("30 s")
    assert tries == [tries[0]] * 2
    expect(tablet("progress")).to_have_attribute("max", re.compile(r"^630\b"))

    tablet.take_a_moment()
    tablet.edit(tablet("#end-turn"))
    tablet.take_a_moment()
    tablet.press("End turn")
    expect(phone(".turn")).to_contain_text("turn 2")

    # From now on requests neither fail nor get an answer.
    swallowed = []
    phone.page.route("**/m/1/*", lambda route: swallowed.append(route))
    tablet.press("30 s")
    expect(phone("#offline")).to_be_visible()
    tablet.press("End turn")
    expect(tablet("#player")).to_have_text("Cal")
    expect(phone("#player")).to_have_text("Ben")
    phone.page.unroute_all(behavior="ignoreErrors")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone("#player")).to_have_text("Cal")
    expect(phone("#offline")).to_be_hidden()


def test_photos_are_shrunk_upright_and_bad_ones_get_a_message(room, samples):
    phone = room.phone(playing(room)[1], script=RECORD_UPLOADS)

    def upload(name, content):
        phone("#challenge [capture]").set_input_files(
            {"name": name, "mimeType": "image/jpeg", "buffer": content}
        )

    sideways, exif = io.BytesIO(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (4000, 3000), "gray").save(sideways, "JPEG", exif=exif)
    upload("bare.jpg", sideways.getvalue())
    expect(phone("#message")).to_contain_text("No pieces were found")
    assert phone.page.evaluate("uploaded.size") == [1808, 2400]

    # What the browser cannot decode, such as HEIC, goes to the server as it is.
    upload("notes.jpg", b"not a photo")
    expect(phone("#message")).to_contain_text("Cannot read notes.jpg")
    assert phone.page.evaluate("uploaded.bytes") == 11

    upload("cards.jpg", (samples / "cards-table.jpg").read_bytes())
    expect(phone("#message")).to_contain_text("the rules “Playing cards”")

    # Android drops the page while the camera is open.
    with phone.page.expect_file_chooser():
        phone("#challenge label").click()
    phone.page.reload()
    expect(phone("#message")).to_contain_text("The game is safe")
    expect(phone("#player")).to_have_text("Ana")


def test_the_message_that_the_computer_did_not_answer_goes_once_it_has(stage):
    phone = stage.phone(
        stage.host_url,
        script="const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms < 3000 ? ms / 10 : ms);",
    )
    phone.set_up(["Ana", "Ben"])
    phone.page.context.set_offline(True)
    phone.press("Start the clock")
    expect(phone("#message")).to_contain_text("The computer did not answer")
    phone.page.context.set_offline(False)
    expect(phone("#message")).to_be_hidden()


def test_phones_that_score_together_see_each_other_and_keep_their_own_player(stage):
    tablet, invitation = playing(stage)
    phone = stage.phone(invitation)
    phone.edit(phone("#rummikub"))
    phone("#total-2").fill("5")
    expect(tablet("#total-2")).to_have_value("5")
    tablet("#total-2").fill("8")
    expect(phone("#total-2")).to_have_value("8")
    expect(phone("#total-2")).to_be_focused()

    # While the camera is open for Ben, his total is typed elsewhere and Cal's is taken off.
    with phone.page.expect_file_chooser() as camera:
        phone("#next-rack label").click()
    tablet("#total-1").fill("3")
    tablet("#total-2").fill("")
    expect(phone("#next-rack")).to_contain_text("Cal")
    stage.lay_out("rack r4 r5")
    camera.value.set_files(SAMPLE_IMAGES / "rack.jpg")
    expect(phone("#actions")).to_contain_text("Enter 9 for Ben")


def test_a_switch_of_language_keeps_the_form_and_leaves_the_address(stage):
    phone = stage.phone(stage.host_url)
    phone.follow("#job-match")
    phone("#add-player").click()
    phone("[name=player]").nth(4).fill("Ewa")
    phone("[value=spanish][name=preset]").check()
    phone.choose("Español")
    expect(phone("h1")).to_have_text("Nueva partida")
    expect(phone("[name=player]:visible").last).to_have_value("Ewa")
    expect(phone("[value=spanish][name=preset]")).to_be_checked()
    expect(phone("[name=top_rank]")).to_have_value("12")
    expect(phone.page).to_have_url(re.compile(r"/new$"))

"""Downloads, tabs, storage and updates. Python takes seconds to start, so each test tells a long story."""

import base64
import io
import re
import threading
import zipfile
from collections import Counter
from functools import partial

import iphone
import numpy as np
import pytest
from chromium import PHONE, over_plain_http
from PIL import Image
from playwright.sync_api import Error, expect
from releases import first_part, next_version, release_of
from room import Screen

from benchmarks.pocket_rig import PATIENCE_MS, SPARE_THE_READER, SUB_PATH
from scorer import PRESETS
from vision import decoding, pixels
from vision.shipped import SAMPLE_IMAGES
from webapp.runtime.work import ModelReader, read_and_encode

ASK = """async ([path, form]) => {
  const url = new URL(`app/${path}`, location);
  const seen = form && (await (await fetch("app/m/1/")).text()).match(/data-seen="(\\d+)"/)?.[1];
  const body = new URLSearchParams(`${form}&seen=${seen}`);
  const tap = { method: "POST", body, headers: { "X-Tap": Math.random() } };
  const response = await fetch(url, form ? tap : {});
  return { status: response.status, text: await response.text(), clock: response.headers.get("X-Clock") };
}"""
UNTIL_NEXT_IS_STORED = """async () => {
  for (let tries = 0; tries < 600 && !(await caches.match("release-next")); tries++) {
    await new Promise((again) => setTimeout(again, 200));
  }
}"""
# Chromium takes half a minute to heed a lowered quota.
FILL_THE_DISK = """() => {
  self.realPut = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("", "QuotaExceededError");
  };
}"""
OVERFLOWING = """(buttons) => buttons.filter((button) => {
  const label = new Range();
  label.selectNodeContents(button);
  label.setEnd(button, [...button.childNodes].filter((node) => node.className !== "unseen").length);
  const [inner, outer] = [label.getBoundingClientRect(), button.getBoundingClientRect()];
  return inner.left < outer.left || inner.right > outer.right || outer.bottom > innerHeight;
}).map((button) => button.textContent)"""
HOLD_BACK_DEADLINES = """() => {
  self.deadlines = new Set();
  self.setTimeout = (action) => (deadlines.add(action = action.bind()), action);
  self.clearTimeout = (action) => deadlines.delete(action);
}"""
MATCH = "player=Ana&player=Ben&starter=0&preset="


def ask(tab, path, form=None):
    return tab.evaluate(ASK, [path, form])


def fetched_parts(host):
    return Counter(name for name, _ in host.sent if name.startswith("parts/"))


def test_the_site_is_small_and_carries_its_licences_and_source(site):
    assert sum(release_of(site)["sizes"].values()) < 22e6
    assert sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) < 60e6
    about = (site / "about.html").read_text("utf-8")
    for holder in (
        "GNU AFFERO",
        "Mozilla Public",
        "Python Software Foundation",
        "Microsoft",
        "NumPy",
        "Pallets",
    ):
        assert holder in about
    source = set(zipfile.ZipFile(site / "source.zip").namelist())
    assert {
        f"meldcam/{name}" for name in ("pyproject.toml", "webapp/pocket/site/sw.js", "models/tiles.onnx")
    } < source


@pytest.mark.parametrize(
    ("lack", "address", "said"),
    [
        ("delete window.OffscreenCanvas", str, "cannot run meldcam.*OffscreenCanvas"),
        ("", over_plain_http, "https://"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_what_it_needs(browser, host, lack, address, said):
    with browser.new_context() as context:
        context.add_init_script(lack)
        (tab := context.new_page()).goto(address(host.url))
        expect(tab.locator("#notices")).to_have_text(re.compile(said))
    assert not fetched_parts(host)


def test_a_first_visit_has_a_timer_and_outlasts_a_full_disk_and_a_new_release(browser, host, site, tmp_path):
    replaced = first_part(site, "timer/en.html")
    host.tamper = lambda data: None if data == replaced else data
    with browser.new_context(locale="pl", **PHONE) as context:
        tab = context.new_page()
        origin, devtools = host.url.removesuffix(SUB_PATH), context.new_cdp_session(tab)
        devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 3_000_000})
        tab.goto(host.url)
        expect(tab.locator("[data-notice=storage_full]")).to_contain_text("Pamięć tego urządzenia jest pełna")

        devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
        tab.reload()
        timer = tab.frame_locator("#timer")
        timer.get_by_role("button", name="Włącz zegar").click()
        expect(timer.locator("html")).to_have_attribute("data-stage", "running")
        expect(tab.locator("[data-notice=download_stopped]")).to_be_visible()
        for width, height in ((390, 664), (360, 640)):
            tab.set_viewport_size({"width": width, "height": height})
            assert timer.locator(".controls button").evaluate_all(OVERFLOWING) == []

        host.folder = next_version(site, tmp_path / "next")
        tab.get_by_role("button", name="Spróbuj ponownie").click()
        expect(tab.locator("html")).to_have_attribute("data-version", "next", timeout=PATIENCE_MS)


def resume_the_apps_download(phone, host, site):
    spoilt = first_part(site, "pyodide/pyodide.asm.wasm")
    for damage in (spoilt[:1000], first_part(site, "models/placer.onnx")):
        host.tamper = lambda data, damage=damage: damage if data == spoilt else data
        if phone.tab.url == "about:blank":
            phone.tab.goto(host.url)
        else:
            phone.tab.reload()
        phone.notice("download_stopped").wait_for()


def play_while_the_reader_stalls(phone, host, site):
    stalled, released = first_part(site, "models/tiles.onnx"), threading.Event()
    host.tamper = lambda data: released.wait() and None if data == stalled else data
    [service_worker] = phone.browser.service_workers
    service_worker.evaluate(HOLD_BACK_DEADLINES)
    phone.tab.frame_locator("#timer").locator("#end-turn").click()
    phone.tab.evaluate("dispatchEvent(new Event('online'))")
    phone.wait_for_app()
    assert sorted(fetched_parts(host).values())[-2:] == [1, 3]
    screen = Screen(phone.app)
    expect(phone.tab.locator("#timer")).to_have_count(0)
    expect(screen("html")).to_have_attribute("data-stage", re.compile("running|warning|over"))

    expect(phone.notice("downloading_reader")).to_be_visible()
    service_worker.evaluate("deadlines.forEach((action) => action())")
    expect(phone.notice("no_reader")).to_contain_text("You can still tap the pieces in.Try again")
    released.set()

    screen.follow(".brand")
    with phone.tab.expect_response("**/app/try"):
        screen("#job-rack [capture]").set_input_files(SAMPLE_IMAGES / "rack.jpg")
    expect(screen("#reading")).to_be_hidden()
    expect(screen("#message")).to_be_hidden()
    expect(phone.notice("no_reader")).to_have_count(1)
    screen.follow("#other-ways")
    screen.leave_by("Tap it in")
    screen.tap_in("r1 r2 r3")
    expect(screen("#verdict")).to_have_attribute("data-state", "legal")


def test_downloads_resume_and_bring_every_deck_and_pixels_are_the_laptops(phone, host, site):
    resume_the_apps_download(phone, host, site)
    play_while_the_reader_stalls(phone, host, site)
    host.tamper = None
    phone.tab.evaluate("dispatchEvent(new Event('online'))")
    phone.notice("ready_offline").wait_for()
    expect(phone.notice("no_reader")).to_have_count(0)
    host.stop()
    assert ask(phone.tab, "try", "ask=melds&preset=cards&sample=cards-table")["status"] == 200
    assert phone.tab.evaluate("async () => (await fetch('models/spanish.onnx')).ok")

    photo = np.asarray(Image.open(SAMPLE_IMAGES / "valid-table.jpg"))[:600, :800]
    slant = np.array([[0.9, 0.3, -40], [-0.2, 1.1, 30], [0.0002, 0.0001, 1]])
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(photo).resize((3200, 2400)).save(turned := io.BytesIO(), "JPEG", exif=exif)
    for work in (
        partial(pixels.halve, photo),
        partial(pixels.resize, photo, 517, 333),
        partial(pixels.warp, photo, slant, 900, 700, (1, 99, 200)),
        partial(pixels.cut, photo, np.stack([slant[:2], slant[:2] * 9]), 48, 56, (114, 114, 114)),
    ):
        assert np.abs(phone.work(work)[0].astype(int) - work()).max() <= 4, work.func
    work = partial(decoding.decode, turned.getvalue(), "turned.jpg")
    (size, decoded), (native_size, native) = phone.work(work)[0], work()
    assert size == native_size == (2400, 3200) and np.abs(decoded.astype(int) - native).mean() < 1
    work = partial(
        read_and_encode, ModelReader(), (SAMPLE_IMAGES / "rack.jpg").read_bytes(), "", PRESETS["classic"]
    )
    (reading, _), (native, _) = phone.work(work)[0], work()
    assert [seen.piece for seen in reading.pieces] == [seen.piece for seen in native.pieces]
    with pytest.raises(Error, match="cannot_decode"):
        phone.work(partial(decoding.decode, b"no photo", "note.txt"))


def shared_file(phone):
    file = phone.tab.wait_for_function("() => shared.shift()").json_value()
    return file["name"], base64.b64decode(file["bytes"])


def keep_the_screen_on_and_sound(phone, screen):
    assert phone.tab.evaluate("navigator.audioSession.type") == "playback"
    expect(phone.tab.locator("#awake")).to_have_js_property("paused", False)
    part = "async () => (await fetch(awake.src, { headers: { Range: 'bytes=0-1' } })).status"
    assert phone.tab.evaluate(part) == 206
    with phone.app.expect_navigation():
        screen.choose("Home")
    expect(phone.tab.locator("#awake")).to_have_js_property("paused", True)
    assert phone.tab.evaluate("navigator.audioSession.type") == "auto"


def keep_a_photo_and_a_backup(phone, screen, worker):
    worker.evaluate(iphone.DROP_THE_CONNECTION)
    screen.photograph("rack", within="#job-rack")
    assert worker.evaluate("wasDropped")

    screen.go("History")
    phone.tab.evaluate("isTapOld = true")
    phone.app.get_by_role("link", name="Back up").click()
    phone.notice("file_ready").wait_for()
    phone.tab.evaluate("isTapOld = false")
    phone.tab.get_by_role("button", name="Save").click()
    name, backup = shared_file(phone)
    screen("#backup-file").set_input_files({"name": name, "mimeType": "", "buffer": backup})
    expect(screen("#restored")).to_contain_text("Everything in that backup is here already")


def run_the_phone_check(phone, screen):
    with phone.app.expect_navigation():
        screen.choose("Phone check")
    screen("#run-check").click()
    assert shared_file(phone)[0] == "meldcam-check.txt"
    screen.press("Yes", within="#trial-sound")
    screen.press("Yes", within="#trial-file")
    expect(screen("#trials b")).to_have_text(["Works"] * 5, timeout=PATIENCE_MS)
    expect(screen("#report")).to_contain_text("screen: works (a silent video plays)")


def test_games_outlast_an_iphones_faults_a_full_disk_a_second_tab_and_an_update(phone, host, site, tmp_path):
    first = phone.tab
    host.folder = site = iphone.with_its_workers(site, tmp_path / "iphone")
    phone.browser.add_init_script(iphone.IN_PAGES)
    phone.install(host.url)
    phone.notice("not_kept").get_by_role("button").click()
    ask(first, "matches", f"{MATCH}classic")
    first.goto(f"{host.url}#/m/1/")
    screen = Screen(phone.app)
    screen("#deal").click()
    [worker] = (worker for worker in first.workers if worker.url.endswith("/app.js"))
    keep_the_screen_on_and_sound(phone, screen)
    keep_a_photo_and_a_backup(phone, screen, worker)
    run_the_phone_check(phone, screen)

    worker.evaluate(FILL_THE_DISK)
    assert ask(first, "m/1/clock", "do=start")["status"] == 507
    expect(phone.notice("storage_full")).to_have_count(1)
    assert ask(first, "m/1/")["clock"].startswith("paused")
    worker.evaluate("() => void (IDBObjectStore.prototype.put = realPut)")
    assert ask(first, "m/1/clock", "do=start")["clock"].startswith("running")
    expect(phone.notice("storage_full")).to_have_count(0)

    host.folder = next_version(site, tmp_path / "next")
    host.sent.clear()
    phone.browser.add_init_script(SPARE_THE_READER)
    phone.tab = phone.browser.new_page()
    phone.tab.goto(f"{host.url}app/m/1/")
    phone.tab.get_by_role("button", name="Use it here").click()
    expect(first.locator("[data-notice=elsewhere]")).to_be_visible()
    expect(first.locator("#app")).to_have_count(0)
    phone.wait_for_app()
    assert phone.app.url.endswith("/app/m/1/") and ask(phone.tab, "m/1/clock", "do=start")["status"] == 200

    phone.tab.evaluate(UNTIL_NEXT_IS_STORED)
    assert len(fetched_parts(host)) == 2
    host.stop()
    for page in ("Rules", "Scores"):
        Screen(phone.app).go(page)
    phone.tab.reload()
    phone.wait_for_app()
    for title in ("Rules", "Clock"):
        phone.tab.evaluate("history.back()")
        expect(phone.tab).to_have_title(f"{title} · meldcam")
    expect(phone.tab.locator("html")).not_to_have_attribute("data-version", "next")
    expect(phone.notice("update_ready")).to_have_count(0)

    ask(phone.tab, "m/1/abandon", "sure=yes")
    phone.tab.get_by_role("button", name="Update").click()
    expect(phone.tab.locator("html")).to_have_attribute("data-version", "next")
    phone.wait_for_app()
    assert ask(phone.tab, "../timer/en.html")["text"] == "next"
    assert "Ana" in ask(phone.tab, "history")["text"]

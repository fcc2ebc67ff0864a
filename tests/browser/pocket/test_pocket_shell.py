"""Downloads, tabs, storage and updates. Python takes seconds to start, so each test tells a long story."""

import io
import json
import re
import shutil
import zipfile
from collections import Counter
from functools import partial

import numpy as np
import pytest
from chromium import PHONE, over_plain_http
from PIL import Image
from playwright.sync_api import Error, expect

from benchmarks.pocket_rig import PATIENCE_MS, SUB_PATH
from scorer import PRESETS
from vision import decoding, pixels
from vision.shipped import SAMPLE_IMAGES
from webapp.pocket.building.folders import write_folder
from webapp.pocket.building.release import pack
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
MATCH = "player=Ana&player=Ben&starter=0&preset="


def ask(tab, path, form=None):
    return tab.evaluate(ASK, [path, form])


def release_of(site):
    return json.loads((site / "release.json").read_text())


def parts_of(site, path):
    return {f"parts/{name}" for name in release_of(site)["files"][path]["parts"]}


def fetched_parts(host):
    return Counter(name for name, _ in host.sent if name.startswith("parts/"))


def next_version(site, folder):
    """A copy in which the lasting page and one of the app's files differ."""
    shutil.copytree(site, folder, ignore=shutil.ignore_patterns("source.zip"))
    release = release_of(site)
    index = (site / "index.html").read_bytes().replace(release["version"].encode(), b"next")
    changed = pack({"shell": {"index.html": index}, "app": {"app/static/floor.js": b"// next"}}, "next")
    news = json.loads(changed["release.json"])
    release = news | {key: release[key] | news[key] for key in ("files", "sizes")}
    write_folder(folder, changed | {"index.html": index, "release.json": json.dumps(release).encode()})
    return folder


def test_the_site_is_small_and_carries_its_licences_and_source(site):
    release = release_of(site)
    first = {
        name for file in release["files"].values() if file["stage"] != "chosen" for name in file["parts"]
    }
    assert sum(release["sizes"][name] for name in first) < 24.8e6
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
    [replaced] = ((site / name).read_bytes() for name in parts_of(site, "app/static/floor.js"))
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

        host.folder = next_version(site, tmp_path / "next")
        tab.get_by_role("button", name="Spróbuj ponownie").click()
        expect(tab.locator("html")).to_have_attribute("data-version", "next", timeout=PATIENCE_MS)


def test_a_download_resumes_and_cards_come_when_chosen_and_pixels_are_the_laptops(phone, host, site):
    [spoilt] = ((site / name).read_bytes() for name in sorted(parts_of(site, "pyodide/pyodide.asm.wasm"))[:1])
    other = (site / min(parts_of(site, "models/placer.onnx"))).read_bytes()
    for damage in (spoilt[:1000], other):
        host.tamper = lambda data, damage=damage: damage if data == spoilt else data
        if phone.tab.url == "about:blank":
            phone.tab.goto(host.url)
        else:
            phone.tab.reload()
        phone.notice("download_stopped").wait_for()
    host.tamper = None
    phone.tab.frame_locator("#timer").locator("#end-turn").click()
    phone.tab.evaluate("dispatchEvent(new Event('online'))")
    phone.tab.get_by_role("button", name="Open").click()
    phone.notice("ready_offline").wait_for()
    expect(phone.tab.locator("#timer")).to_have_count(0)
    assert sorted(fetched_parts(host).values())[-2:] == [1, 3]
    french = parts_of(site, "models/french.onnx")
    assert not french & fetched_parts(host).keys()

    host.stop()
    ask(phone.tab, "matches", f"{MATCH}cards")
    phone.notice("not_downloaded").wait_for()
    host.start()
    assert ask(phone.tab, "m/1/checks", "ask=melds&sample=cards-table")["status"] == 200
    assert french <= fetched_parts(host).keys()
    assert not parts_of(site, "models/spanish.onnx") & fetched_parts(host).keys()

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


def test_games_outlast_a_full_disk_a_second_tab_and_an_update(phone, host, site, tmp_path):
    first = phone.tab
    phone.install(host.url)
    expect(phone.notice("not_kept")).to_be_visible()
    ask(first, "matches", f"{MATCH}classic")

    [worker] = (worker for worker in first.workers if worker.url.endswith("/app.js"))
    worker.evaluate(FILL_THE_DISK)
    refused = ask(first, "m/1/clock", "do=start")
    assert refused["status"] == 507 and "storage is full" in refused["text"]
    assert ask(first, "m/1/")["clock"].startswith("paused")
    worker.evaluate("() => void (IDBObjectStore.prototype.put = realPut)")
    assert ask(first, "m/1/clock", "do=start")["clock"].startswith("running")

    host.folder = next_version(site, tmp_path / "next")
    host.sent.clear()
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
    phone.tab.reload()
    phone.wait_for_app()
    expect(phone.tab.locator("html")).not_to_have_attribute("data-version", "next")
    expect(phone.notice("update_ready")).to_have_count(0)

    ask(phone.tab, "m/1/abandon", "sure=yes")
    phone.tab.get_by_role("button", name="Update").click()
    expect(phone.tab.locator("html")).to_have_attribute("data-version", "next")
    phone.wait_for_app()
    assert ask(phone.tab, "static/floor.js")["text"] == "// next"
    assert "Ana" in ask(phone.tab, "history")["text"]

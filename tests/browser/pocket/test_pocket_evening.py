"""An evening in flight mode, on the pages as a player uses them. Python starts slowly: it is one story."""

import csv
import io
import json
import time
from urllib.parse import unquote

import cv2
import numpy as np
import webkit
from playwright.sync_api import expect
from room import MOMENT_MS, Screen
from selenium.common import NoSuchFrameException, NoSuchWindowException
from selenium.webdriver.common.by import By

from benchmarks.pocket_rig import PATIENCE_MS, SPARE_THE_READER
from vision.shipped import SAMPLE_IMAGES
from webapp.app import create_app

RACK = " ".join(json.loads((SAMPLE_IMAGES / "rack.json").read_text())["melds"]).split()
OPENING = "r10 r11 r12 r13 | k4 k5 k6"
NOTE_WAKE_LOCKS = """() => {
  const request = navigator.wakeLock.request.bind(navigator.wakeLock);
  self.locks = [];
  navigator.wakeLock.request = (kind) => request(kind).then((lock) => (locks.push(lock), lock));
}"""
HELD = "() => locks.filter((lock) => !lock.released).length"
ADD_THE_SAME_PHOTO = """async () => {
  const body = new FormData();
  body.set("photo", await (await fetch(`${location.pathname}/photo.jpg`)).blob(), "again.jpg");
  return (await fetch(`${location.pathname}/photos`, { method: "POST", body })).status;
}"""


def download(phone, target):
    with phone.tab.expect_download() as started:
        target.click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def trade_with_laptop(folder, backup):
    """Restores the phone's backup on a laptop that has a match of its own, and gives the laptop's backup."""
    app = create_app(folder)
    services, laptop = app.extensions["meldcam"], app.test_client()
    laptop.get(f"/?key={services.host_key}")
    laptop.post("/matches", data={"player": ["Dee", "Eli"], "preset": "classic", "starter": 0})
    laptop.post("/history/restore", data={"backup": (io.BytesIO(backup), "phone.sqlite3")})
    assert "Ana,Ben" in {",".join(card.names) for card in services.matches.played()}
    (folder / "backup").write_bytes(laptop.get("/history/backup").data)
    services.close()
    return folder / "backup"


def film_two_turns(screen, lens):
    screen.choose("Table camera")
    screen.follow("#start-camera")
    expect(screen("#camera-advice")).to_contain_text("No pieces in view yet", timeout=PATIENCE_MS)
    screen("#camera-fold").click()
    screen.edit(screen("#end-turn"))
    for melds, outcome in ((OPENING, "legal"), (OPENING.replace(" r13", ""), "fault")):
        lens.show(melds)
        expect(screen("#camera-seen polygon")).to_have_count(len(melds.replace("|", "").split()))
        expect(screen("#camera-panel")).to_have_attribute("data-state", "still")
        screen("#end-turn").click()
        expect(screen("#camera-cue")).to_have_attribute("data-outcome", outcome)
    expect(screen("#camera-fault .piece").first).to_have_attribute("data-name", "r13")
    screen("#wave-off").click()
    expect(screen("#camera-fault")).to_have_count(0)
    screen("#camera-picture").click()
    screen.leave_by("Stop the camera")
    screen.go("Clock")


def free_the_reader_while_hidden(phone):
    [engine] = (worker for worker in phone.tab.workers if worker.url.endswith("/engine.js"))
    with engine.expect_event("close"):
        phone.hide()
    with phone.tab.expect_worker(lambda worker: worker.url.endswith("/engine.js")):
        phone.hide(False)


def be_killed_behind_the_camera(phone, screen, host):
    """The icon then starts it again at its first address."""
    with phone.app.expect_navigation():
        screen.choose("Inicio")
    screen.follow("#other-ways")
    with phone.tab.expect_file_chooser():
        screen("label:has([capture])").first.click()
    phone.stop()
    phone.start().browser.set_offline(True)
    phone.browser.add_init_script(SPARE_THE_READER)
    phone.visit(host.url)
    screen = Screen(phone.app)
    expect(screen("#message")).to_contain_text("foto")
    expect(phone.tab).to_have_url(f"{host.url}#/try")
    return screen


def hold_a_club_night(screen):
    screen("#menu > summary").click()
    screen.follow("#menu [href$='/groups/']")
    screen.follow("#new-group")
    screen("[name=name]").fill("Club")
    screen("[name=list]").fill("A, B, C, D, E, F, G")
    screen.follow("#setup .primary")
    screen.follow("#start")
    screen("#tick-all").click()
    for setting in ("rounds", "games"):
        screen(f"[name={setting}]").fill("1")
    screen.follow("#attendance .primary")
    screen.take_a_moment()
    screen.edit(screen("#next"))
    for table, racks in ((1, "0 5 6 7"), (2, "20 0 9")):
        screen.follow(f"#table-1-{table} .paper")
        for seat, rack in enumerate(racks.split()):
            screen(".paper-line input").nth(seat).fill(rack)
        screen.follow("#save button")
    expect(screen("#standings td b")).to_have_text(
        [f"{n:+}".replace("-", "\u2212") for n in (29, 18, -5, -6, -7, -9, -20)]
    )


def test_a_whole_match_offline(phone, host, lens, tmp_path):
    phone.stop()
    phone.start(*lens.flags).install(host.url)
    installable = phone.browser.new_cdp_session(phone.tab).send("Page.getInstallabilityErrors")
    assert installable == {"installabilityErrors": []}
    host.stop()
    phone.browser.set_offline(True)
    phone.tab.get_by_role("button", name="Close").click()
    screen = Screen(phone.app)

    screen.photograph("rack", within="#job-rack")
    total = sum(30 if piece == "J" else int(piece[1:]) for piece in RACK)
    expect(screen("#verdict")).to_contain_text(f"counts {total}")

    free_the_reader_while_hidden(phone)

    screen.follow(".brand")
    screen.follow("#job-match")
    phone.tab.evaluate(NOTE_WAKE_LOCKS)
    for seat, name in enumerate(("Ana", "Ben")):
        screen("[name=player]").nth(seat).fill(name)
    screen("#setup details").evaluate_all("all => all.forEach(each => each.open = true)")
    screen("[name=turn_seconds]").fill("600")
    screen.follow("#setup .primary")
    expect(screen(".address, [href$=invite], [src*=qr]")).to_have_count(0)
    phone.tab.wait_for_function(HELD)
    phone.tab.evaluate("history.back()")
    expect(screen("#carry-on")).to_contain_text("Ana")
    phone.tab.wait_for_function(f"() => !({HELD})()")
    screen.follow("#carry-on a")
    phone.tab.wait_for_function(HELD)
    phone.tab.evaluate("locks = locks.filter((lock) => !lock.released)")

    film_two_turns(screen, lens)
    screen("#end-turn").click()
    expect(screen("#player")).to_have_text("Ben")
    screen.go("Check")
    screen.photograph("invalid-meld")
    expect(screen("#verdict")).to_have_attribute("data-state", "illegal")
    assert phone.app.evaluate(ADD_THE_SAME_PHOTO) == 200
    screen.go("Hint")
    screen.photograph("rack")
    expect(screen("#verdict")).to_have_attribute("data-state", "legal")

    screen.go("Clock")
    assert phone.tab.evaluate("locks.map((lock) => lock.released)") == [False]
    screen.edit(screen("#rummikub"))
    screen.take_a_moment()
    screen("#total-0").fill("25")
    screen("#confirm").click()
    expect(screen("#win")).to_contain_text("Ben")
    screen.take_a_moment()
    screen.press("End the match", within="#course")
    expect(screen("#winners")).to_contain_text("Ben")
    screen.take_a_moment()
    assert download(phone, screen("#save-picture"))[1].startswith(b"\x89PNG")
    screen.choose("Español")
    expect(phone.tab.locator("html")).to_have_attribute("lang", "es")

    screen = be_killed_behind_the_camera(phone, screen, host)
    phone.tab.goto(f"{host.url}#/m/99/standings")
    expect(screen("#job-match")).to_be_visible()
    expect(phone.tab).to_have_url(host.url)
    with phone.app.expect_navigation():
        screen.choose("Compartir meldcam")
    code = cv2.imdecode(np.frombuffer(screen(".invite img").screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    assert unquote(cv2.QRCodeDetector().detectAndDecode(code)[0]) == unquote(host.url)

    screen.go("Historial")
    screen.choose("Licencias y código fuente")
    expect(screen("h1")).to_have_text("Licencias y código fuente")
    screen.follow("[data-word=back]")
    with phone.app.expect_navigation():
        screen.choose("English")
    name, table = download(phone, phone.app.get_by_role("link", name="Export CSV"))
    rows = csv.DictReader(io.StringIO(table.decode("utf-8-sig")))
    assert name.endswith(".csv")
    assert {row["player"]: int(row["score"]) for row in rows} == {"Ana": -25, "Ben": 25}

    _, backup = download(phone, phone.app.get_by_role("link", name="Back up"))
    screen("#backup-file").set_input_files(trade_with_laptop(tmp_path, backup))
    expect(screen("#restored")).to_contain_text("brought up to date: 1.")
    expect(screen("#matches .choice")).to_contain_text(["Dee", "Ana"])

    hold_a_club_night(screen)


def test_a_rack_and_a_match_offline_in_webkit(host, monkeypatch, tmp_path):
    # WebKit is slow to compile Python and onnxruntime, and its optimiser does not pay for one photo.
    monkeypatch.setenv("JSC_useOMGJIT", "0")
    monkeypatch.setattr(webkit, "PATIENCE_SECONDS", 240)
    # Its downloads go to the user's own folder for them.
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{tmp_path}"\n')
    with webkit.launch() as browser:

        def saved(pattern):
            return webkit.until(
                browser, lambda: next((p for p in tmp_path.glob(pattern) if p.stat().st_size), None)
            )

        def in_app(selector):
            """The driver loses the frame whenever its page changes."""
            try:
                browser.switch_to.default_content()
                browser.switch_to.frame("app")
                is_loaded = browser.execute_script("return document.readyState") == "complete"
                return is_loaded and browser.find_elements(By.CSS_SELECTOR, selector)
            except (NoSuchFrameException, NoSuchWindowException):
                return []

        def see(selector):
            webkit.until(browser, lambda: in_app(selector))
            time.sleep(MOMENT_MS / 1000)
            return webkit.until(browser, lambda: in_app(selector))

        def tap(selector):
            see(selector)[0].click()

        browser.get(host.url)
        webkit.find(browser, "[data-notice=ready_offline]")
        host.stop()
        see("#job-rack [capture]")[0].send_keys(str(SAMPLE_IMAGES / "rack.jpg"))
        read = see(".row [data-piece] [data-name]")
        assert sorted(piece.get_attribute("data-name") for piece in read) == sorted(RACK)

        tap(".brand")
        tap("#job-match")
        for box, name in zip(see("[name=player]"), ("Ana", "Ben"), strict=False):
            box.send_keys(name)
        tap("#setup .primary")
        tap("#end-turn")
        tap("#rummikub")
        see("#total-1")[0].send_keys("7")
        tap("#confirm")
        see("#win")

        browser.switch_to.default_content()
        browser.refresh()
        browser.execute_script(SPARE_THE_READER)
        webkit.find(browser, "body.started")
        assert "Ana" in see("#win")[0].text
        tap("#course form:last-child button")
        tap("#save-picture")
        assert saved("meldcam-result.png").read_bytes().startswith(b"\x89PNG")

        browser.execute_script("parent.history.go(-2)")
        see("#job-match")
        tap("[href$='history/']")
        browser.execute_script("arguments[0].scrollIntoView({ block: 'center' })", see("#backup")[0])
        tap("#backup [download]")
        backup = trade_with_laptop(tmp_path / "laptop", saved("meldcam-*.sqlite3").read_bytes())
        see("#backup-file")[0].send_keys(str(backup))
        webkit.until(browser, lambda: [each for each in in_app("#restored") if "to date: 1." in each.text])

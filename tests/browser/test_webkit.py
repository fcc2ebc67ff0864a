"""A whole match in Safari's engine, photos included."""

import time

import webkit
from room import MOMENT_MS
from selenium.webdriver.common.by import By

from benchmarks.serving import Server


def test_a_whole_match(tmp_path, samples):
    with Server(tmp_path) as server, webkit.launch(webkit.TABLET) as browser:

        def see(selector, text=""):
            return webkit.find(browser, selector, text)

        def tap(selector, text=""):
            see(selector, text)
            time.sleep(MOMENT_MS / 1000)
            see(selector, text).click()

        def photograph(form, sample):
            see(form)
            browser.find_element(By.CSS_SELECTOR, f"{form} [capture]").send_keys(
                str(samples / f"{sample}.jpg")
            )

        browser.get(server.url)
        tap("#job-match")
        see("#setup")
        for field, name in zip(browser.find_elements(By.NAME, "player"), ("Ana", "Ben"), strict=False):
            field.send_keys(name)
        tap("#setup .primary")
        tap("#seats button", "Ben")
        see("#player", "Ben")
        tap("#end-turn", "Start the clock")
        assert not browser.find_element(By.ID, "too-old").is_displayed()
        tap("#end-turn", "End turn")
        see("#player", "Ana")
        tap("#undo")
        see("#player", "Ben")

        # The driver cannot answer a camera, so the pause and the photo of a challenge are made apart.
        # A script's click counts as made on the page that the last real tap saw.
        tap(".turn")
        browser.execute_script("document.getElementById('challenge-clock').click()")
        see("#end-turn", "Resume")
        photograph("#challenge", "invalid-meld")
        see("#verdict", "Ben: the turn is not legal")
        tap(".row.illegal .bare [data-name=k13]")
        tap("#picker [value=b13]")
        see("#verdict", "Ben: the turn is legal")
        tap("#resume button")

        tap("#rummikub")
        photograph("#next-rack", "rack")
        tap("#confirm")
        see("#win", "Ben")
        tap("#course button", "Next game")
        tap("#seats button", "Ben")
        see("#player", "Ben")
        tap("#end-turn", "Start the clock")
        tap("#time")
        see("#player", "Ana")
        tap("#rummikub")
        see("#total-1").send_keys("7")
        tap("#confirm")
        tap("#course button", "End the match")
        see("#winners", "Ben")
        see("#standings", "+81")

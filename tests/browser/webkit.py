"""WebKitGTK, the nearest thing to Safari on Linux, driven by Selenium on a screen of its own.

    with webkit.launch() as browser:
        browser.get(url)
        webkit.find(browser, "button").click()

Debian's packages are webkit2gtk-driver and xvfb.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import JavascriptException, NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_SECONDS = 60
PHONE = (450, 800)
"""The browser's window can be no narrower."""
TABLET = (1080, 780)
_SETTINGS = {
    # Safari offers it to every isolated page; WebKitGTK only on request.
    "JSC_useSharedArrayBuffer": "1",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "GIO_USE_PROXY_RESOLVER": "dummy",
    "NO_AT_BRIDGE": "1",
}


@contextmanager
def _screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def launch(size=PHONE):
    """A Selenium driver with an empty profile. Without WebKit the test is skipped, or in CI fails."""
    if missing := [name for name in ("WebKitWebDriver", "Xvfb") if not shutil.which(name)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{' and '.join(missing)} not installed")
    with _screen() as display:
        environment = os.environ | _SETTINGS | {"DISPLAY": display}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(service=service) as browser:
            browser.set_window_size(*size)
            yield browser


def until(browser, condition):
    """The first true value of `condition()`. A page that changes under it is looked at again."""
    changing = (JavascriptException, NoSuchElementException, StaleElementReferenceException)
    return WebDriverWait(browser, PATIENCE_SECONDS, 0.1, changing).until(lambda _: condition())


def find(browser, selector, text=""):
    """Waits for a visible element that matches the CSS `selector` and contains `text`."""

    def words(element):
        # The driver's own `text` is blank for an element whose overflow is hidden.
        return element.get_property("innerText")

    def visible():
        elements = browser.find_elements(By.CSS_SELECTOR, selector)
        return next((each for each in elements if each.is_displayed() and text in words(each)), None)

    return until(browser, visible)

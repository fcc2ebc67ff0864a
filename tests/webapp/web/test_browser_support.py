"""The linter in tests/browser_support holds a list of files to the clock's Safari. This holds the list."""

import json
import posixpath
import re
from pathlib import Path

import pytest

from webapp.web.styles import JOINED

LISTED = set(json.loads((Path(__file__).parents[2] / "browser_support" / "clock-files.json").read_text()))


@pytest.mark.parametrize("path", ["", "/timer"])
def test_all_that_the_clock_loads_is_linted_for_its_floor(phone, path):
    waiting, loaded = re.findall(r'"/static/([^"]*\.(?:js|css))"', phone.get(path).html), set()
    while waiting:
        name = waiting.pop()
        loaded.update(JOINED.get(name, [name]))
        imported = re.findall(r'"(\.\.?/[^"]*\.js)"', phone.get(f"/static/{name}").html)
        waiting += {posixpath.normpath(f"{name}/../{path}") for path in imported} - loaded
    assert {"clock/clock.css", "morph.js"} < loaded <= LISTED

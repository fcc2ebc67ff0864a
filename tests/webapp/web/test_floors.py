"""The linter in tests/floors holds a list of files to the clock's Safari. This holds the list."""

import json
import re
from pathlib import Path

import pytest

LISTED = set(json.loads((Path(__file__).parents[2] / "floors" / "clock-files.json").read_text()))


@pytest.mark.parametrize("path", ["", "/timer"])
def test_all_that_the_clock_loads_is_linted_for_its_floor(phone, path):
    waiting, loaded = re.findall(r'"/static/([^"]*\.(?:js|css))"', phone.get(path).html), set()
    while waiting:
        loaded.add(name := waiting.pop())
        waiting += set(re.findall(r'"\./([^"]*\.js)"', phone.get(f"/static/{name}").html)) - loaded
    assert {"clock.css", "morph.js"} < loaded <= LISTED

import os
import time
from pathlib import Path

import pytest

from benchmarks.pocket_rig import Phone, StaticHost
from webapp.pocket.building.site import build
from webapp.pocket.building.tools import BuildError


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """Built once for all of pytest's workers. POCKET_SITE names one that is built already."""
    if ready := os.environ.get("POCKET_SITE"):
        return Path(ready)
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "pocket"
    outcome = folder.with_suffix(".outcome")
    try:
        folder.mkdir()
    except FileExistsError:
        while not outcome.exists():
            time.sleep(0.5)
    else:
        fault = "the build crashed"
        try:
            build(folder)
            fault = ""
        except BuildError as error:
            fault = str(error)
        finally:
            folder.with_suffix(".new").write_text(fault)
            folder.with_suffix(".new").replace(outcome)
    if fault := outcome.read_text():
        lacks_tools = "needs Node.js" in fault or "needs the internet" in fault
        (pytest.skip if lacks_tools and not os.environ.get("CI") else pytest.fail)(fault)
    return folder


@pytest.fixture
def host(site):
    with StaticHost(site) as host:
        yield host


@pytest.fixture
def phone(browser, host, tmp_path):
    with Phone(browser.browser_type, tmp_path / "profile") as phone:
        yield phone
    assert phone.faults == []
    assert {url for url in phone.requests if not url.startswith((host.url, "blob:", "data:"))} == set()

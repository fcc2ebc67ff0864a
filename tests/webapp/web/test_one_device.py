"""The pages as the pocket edition shows them."""

import re

from webapp.storage.database import StorageError

OTHER_DEVICES = r"computer|laptop|tablet|Wi-Fi|QR code|\bscan\b|(?:other|only this) device|invite|sqlite"


def test_no_page_speaks_of_a_computer_or_a_second_device(evening, monkeypatch):
    phone = evening.match()
    evening.app.jinja_env.globals["SHARED"] = False
    evening.app.jinja_env.cache.clear()
    pages = [phone.get(), phone.tap("start"), phone.tap("end"), phone.tap("challenge")]
    pages += [phone.photograph(seen, "likely") for seen in ("r4 r5?o5 r6", "rack k1", "r4 r5 r6")]
    pages += [phone.photograph("rack k1", "hint")]
    pages += [phone.get(path) for path in ("", "ruling", "hint", "rules", "players", "table", "camera")]
    pages += [phone.post("games/1/out", seat=0), phone.post("games/1/total", seat=0, total=9, seen=1)]
    pages += [phone.score(0, 5, 7), phone.post("finish"), phone.get()]
    pages += [evening.host.get(path) for path in ("/", "/try", "/timer", "/new", "/history/")]

    def damaged():
        raise StorageError(evening.folder, "damaged")

    monkeypatch.setattr(evening.services.matches, "played", damaged)
    pages.append(evening.host.get("/history/"))

    refused = {page.path: page.status for page in pages if page.status != 200}
    assert refused == {"/m/1/games/1/total": 409, "/history/": 500}
    for page in pages:
        # Scripts take their sentences from attributes.
        said = page.text + " ".join(re.findall(r'data-[\w-]+="([^"]* [^"]*)"', page.html))
        assert re.findall(f".{{0,40}}(?:{OTHER_DEVICES})", said, re.I) == [], page.path

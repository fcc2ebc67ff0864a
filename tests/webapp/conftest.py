"""An app whose time and photo reader are in the test's hands, and devices that use it like a browser."""

import html
import io
import re
from dataclasses import dataclass, field

import pytest
from jinja2 import FileSystemBytecodeCache
from PIL import Image

from scorer import PRESETS
from webapp.app import create_app


@dataclass
class Time:
    now: float = 1000.0

    def __call__(self):
        return self.now


@dataclass
class ScriptedReader:
    """Answers with the Reading, or raises the error, that the test has laid out."""

    next: object = None
    reads: int = 0
    warmed: list = field(default_factory=list)

    def read_photo(self, photo, rules):
        self.reads += 1
        if isinstance(self.next, Exception):
            raise self.next
        return self.next

    def warm_up(self, rules):
        self.warmed.append(rules.box)


class Page:
    def __init__(self, response):
        self.response, self.status, self.path = response, response.status_code, response.request.path
        self.html = response.text

    @property
    def text(self):
        """What a screen reader would say: drawn pieces count by their names."""
        spoken = re.sub(
            r'<span class="piece[^>]*aria-label="([^"]*)">.*?</span>', r" [\1] ", self.html, flags=re.S
        )
        spoken = re.sub(r'<div class="keypad".*?</form>', "", spoken, flags=re.S)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", spoken)).split()).replace("\N{MINUS SIGN}", "-")

    def find(self, pattern):
        found = re.search(pattern, self.html, re.S)
        return found and html.unescape(found[1])

    def field(self, name):
        return self.find(rf'name="{name}" value="([^"]*)"')

    @property
    def state(self):
        return self.find(r'id="verdict"[^>]*data-state="(\w+)"')

    @property
    def player(self):
        return self.find(r'id="player"[^>]*>([^<]*)')

    @property
    def clock(self):
        phase, left, _ = self.response.headers["X-Clock"].split()
        return phase, float(left)


class Device:
    def __init__(self, evening, home):
        self.evening, self.home, self.client = evening, home, evening.app.test_client()

    def _url(self, path):
        return path if path.startswith("/") else self.home + path

    def get(self, path="", **headers):
        return Page(self.client.get(self._url(path), headers=headers, follow_redirects=True))

    def post(self, path, headers=None, **form):
        return Page(self.client.post(self._url(path), data=form, headers=headers, follow_redirects=True))

    def tap(self, do, **form):
        """Taps a button of the clock as it now stands."""
        page = self.get()
        return self.post("clock", do=do, turn=page.field("turn"), step=page.field("step"), **form)

    def photograph(self, table, ask="melds", *cautions, **form):
        self.evening.reader.next = self.evening.reading_of(table, *cautions, rules=self.evening.rules)
        return self.upload(self.evening.jpeg(), ask=ask, **form)

    def upload(self, content, name="table.jpg", **form):
        return self.post("checks", photo=(io.BytesIO(content), name), **{"ask": "melds", **form})

    def tap_in(self, typed, ask="melds", **form):
        page = self.post("checks", ask=ask, **form)
        for word in typed.split():
            page = self.edit(page, "new_row") if word == "|" else self.edit(page, "type", piece=word)
        return page

    def edit(self, page, edit, **form):
        return self.post(f"{page.path}/edit", edit=edit, **form)

    def score(self, *totals, game=1):
        for seat, total in enumerate(totals):
            page = self.post(f"games/{game}/total", seat=seat, total=total)
        return self.post(f"games/{game}/confirm", figures=page.field("figures"))


class Evening:
    def __init__(self, folder, reading_of, compiled_templates):
        self.folder, self.reading_of, self.compiled_templates = folder, reading_of, compiled_templates
        self.time, self.reader, self.rules = Time(), ScriptedReader(), PRESETS["classic"]
        self.open()
        self.host = Device(self, "/")
        self.host.get(f"/?key={self.services.host_key}")
        self.devices = [self.host]

    def open(self):
        self.app = create_app(self.folder, reader=self.reader, now=self.time, hold_seconds=0)
        self.app.testing = True
        self.app.jinja_env.bytecode_cache = self.compiled_templates
        self.services = self.app.extensions["meldcam"]

    def restart(self, clock_reads):
        """The new process has a monotonic clock of its own."""
        self.services.close()
        self.time.now = clock_reads
        self.open()
        for device in self.devices:
            device.client.application = self.app

    def wait(self, seconds):
        for _ in range(seconds):
            self.time.now += 1
            self.services.hosting.heartbeat.beat()

    def set_up(self, players=("Ana", "Ben", "Cal"), preset="classic", **form):
        self.rules = PRESETS[preset]
        return self.host.post(
            "/matches", **{"player": list(players), "preset": preset, "starter": 0, "hints": "on", **form}
        )

    def match(self, **form):
        """Sets one up, and returns a phone that has scanned its code."""
        self.invitation = self.set_up(**form).find(r'class="address" href="http://[^/]*([^"]*)"')
        return self.join()

    def join(self):
        phone = Device(self, self.invitation.partition("?")[0])
        assert phone.get(self.invitation).status == 200
        self.devices.append(phone)
        return phone

    def stranger(self):
        return Device(self, "/")

    @staticmethod
    def jpeg(size=(120, 90), **options):
        file = io.BytesIO()
        Image.new("RGB", size, "green").save(file, "JPEG", **options)
        return file.getvalue()


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def evening(tmp_path, reading_of, compiled_templates):
    evening = Evening(tmp_path, reading_of, compiled_templates)
    yield evening
    evening.services.close()


@pytest.fixture
def phone(evening):
    """In a classic match of Ana, Ben and Cal, with Ana's clock running."""
    phone = evening.match()
    phone.tap("start")
    return phone

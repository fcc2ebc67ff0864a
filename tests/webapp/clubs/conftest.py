import io
import re

import pytest

NAMES = ["Ana", "Ben", "Cal", "Dee", "Eva", "Fay", "Gus", "Hal", "Ida", "Jan", "Kim"]


class Club:
    """The first group of a laptop, and its first night, through the host's pages."""

    def __init__(self, evening):
        self.evening, self.host, self.names = evening, evening.host, NAMES

    services = property(lambda self: self.evening.services)
    group = property(lambda self: self.services.groups.log(1).state)
    night = property(lambda self: self.services.nights.log(1).state)

    def found(self, name="Club", people=NAMES, **form):
        return self.host.post("/groups/new", name=name, player=people, **{"preset": "classic", **form})

    def revise(self, *rows, **form):
        """A row is a name, or a pair of the old name and the new."""
        was, now = zip(*((row, row) if isinstance(row, str) else row for row in rows), strict=True)
        return self.host.post(
            "/groups/1/people", name=self.group.name, was=list(was), player=list(now), **form
        )

    def match(self, came, *games, group=1, **form):
        """Starts one and scores its games. Returns the host, at that match."""
        page = self.host.post(f"/groups/{group}/start", came=came, **form)
        assert page.status == 200, page.text
        table = type(self.host)(self.evening, page.path)
        table.client = self.host.client
        for number, racks in enumerate(games, 1):
            table.post("games", after=number - 1)
            table.score(*racks, game=number)
        return table

    def plan(self, came=NAMES, **form):
        return self.host.post("/groups/1/start", came=came, play="night", **{"rounds": 3, "games": 1, **form})

    def do(self, what, **form):
        return self.host.post(f"/n/1/{what}", **form)

    def path(self, table, round=None):
        key = self.night.rounds[round - 1 if round else -1].keys[table - 1]
        return f"/m/{self.services.matches.with_key(key)}/"

    def paper(self, table, *games, round=None, **form):
        figures = {
            f"figure-{number}-{seat}": figure
            for number, game in enumerate(games, 1)
            for seat, figure in enumerate(game)
        }
        return self.host.post(f"{self.path(table, round)}paper", **figures, **form)

    def play_round(self):
        """At each table the name that comes first in the alphabet goes out, and the others hold 10."""
        self.do("seat")
        self.do("start")
        for table in self.night.rounds[-1].tables:
            page = self.paper(table.number, [0 if n == min(table.players) else 10 for n in table.players])
        return page

    def guest(self, name=None, **form):
        phone = self.evening.stranger()
        phone.get(f"/n/1/join?key={self.night.key}")
        phone.arrived = phone.post("/n/1/join", **({"name": name} if name else form))
        self.evening.devices.append(phone)
        return phone

    def rows(self, path="/n/1/", table="standings"):
        page = self.host.get(path)
        page.html = page.find(rf'id="{table}".*?<tbody>(.*?)</tbody>') or ""
        page.html = re.sub("</tr>", " ;", page.html)
        return [row.strip() for row in page.text.split(";") if row.strip()]

    def records(self, query=""):
        return self.rows(f"/groups/1/{query}", "records")

    def restore(self, other):
        backup = io.BytesIO(other.host.client.get("/history/backup").data)
        return self.host.post("/history/restore", backup=(backup, "meldcam.sqlite3"))


@pytest.fixture
def club(evening):
    club = Club(evening)
    assert club.found().status == 200
    return club


@pytest.fixture
def elsewhere(evening, tmp_path_factory):
    """Another laptop, with nothing on it."""
    other = type(evening)(tmp_path_factory.mktemp("other"), evening.reading_of, evening.compiled_templates)
    yield Club(other)
    other.services.close()

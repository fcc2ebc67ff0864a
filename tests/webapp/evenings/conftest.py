"""Real evenings through the routes. What happened is read from the stored log, not from a page's wording."""

import re

import pytest


class Table:
    """A match, with a phone that taps as the pages do: naming the state that it has seen."""

    def __init__(self, evening, **form):
        self.evening, self.phone = evening, evening.match(**form)
        self.id = int(self.phone.home.split("/")[2])

    log = property(lambda self: self.evening.services.matches.log(self.id))
    match = property(lambda self: self.log.match)
    game = property(lambda self: self.match.game)
    clock = property(lambda self: self.phone.get().clock)

    @property
    def standings(self):
        return [(row.name, row.games_won, row.points) for row in self.match.standings]

    def look(self):
        """The fields that a page drawn now would send with a tap."""
        page = self.phone.get("standings")
        return {"seen": page.find(r'data-seen="(\d+)"'), "tapped": page.response.headers["X-Now"]}

    def post(self, path, saw=None, **form):
        return self.phone.post(path, **(saw or {"seen": self.log.length}), **form)

    def tap(self, *actions, saw=None, **form):
        return [self.post("clock", saw, do=action, **form) for action in actions][-1]

    def score(self, *totals):
        number = self.game.number
        for seat, total in zip(self.game.seated, totals, strict=True):
            self.post(f"games/{number}/total", seat=seat, total=total)
        return self.confirm()

    def confirm(self, number=None):
        number = number or self.game.number
        return self.post(
            f"games/{number}/confirm", figures=self.phone.get(f"games/{number}").field("figures")
        )

    def play(self, *totals):
        """Scores this game, and deals the next."""
        self.score(*totals)
        return self.post("games", after=self.game.number)

    def revise(self, *rows, saw=None, **terms):
        """A row is a name, "old>new", or either with ":presence" or "+seconds"."""
        parts = [re.fullmatch(r"(?:(.*)>)?([^:+]*)(?::(\w+))?(?:\+(.*))?", row).groups("") for row in rows]
        columns = zip(
            ("was", "player", "presence", "extra_seconds"), map(list, zip(*parts, strict=True)), strict=True
        )
        return self.post("players", saw, **dict(columns), **{"hints": "on", **terms})

    def check(self, page):
        return self.evening.services.checks.get(self.match, int(page.path.rpartition("/")[2]))

    def keep(self, melds, ask="table"):
        return self.post(f"{self.phone.photograph(melds, ask).path}/accept")


@pytest.fixture
def sit_down(evening):
    return lambda **form: Table(evening, **form)


@pytest.fixture
def table(sit_down):
    """Ana, Ben and Cal under the classic rules, with Ana's clock running."""
    table = sit_down()
    table.tap("start")
    return table

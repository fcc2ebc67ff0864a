"""A club's first night, from making the group to the picture of the result, with its pages checked."""

import re
from collections import Counter

from chromium import over_plain_http
from PIL import Image
from playwright.sync_api import expect
from test_every_page import faults_on
from tour import visit

MEMBERS = ["Ana", "Ben", "Cal", "Dee", "Eva", "Fay", "Gus", "Hal", "Ida", "Maria Aleksandra Wiśnia"]
LATE = "Zoë"


class Paper:
    """The night as it is worked out by hand."""

    def __init__(self):
        self.racks = {}

    def play(self, round, table, names):
        out = (round + table) % len(names)
        racks = {name: 0 if seat == out else 3 * round + 7 * seat + table for seat, name in enumerate(names)}
        self.racks[round, table] = racks
        return list(racks.values())

    def standings(self):
        won, points = Counter(), Counter()
        for racks in self.racks.values():
            for name, rack in racks.items():
                won[name] += not rack
                points[name] += -rack if rack else sum(racks.values())
        merit = {name: (won[name], points[name]) for name in points}
        return {name: (1 + sum(other > own for other in merit.values()), *own) for name, own in merit.items()}


def standings_on(screen):
    rows = screen("#standings tbody tr").all_inner_texts()
    found = (re.fullmatch(r"(\d+)\. (.*?)\s+(\d+)\s+(\S+)", row.strip()).groups() for row in rows)
    return {name: (int(at), int(won), int(points.replace("\u2212", "-"))) for at, name, won, points in found}


def a_club_night(room, language):
    host, paper = room.tablet(locale=language), Paper()

    def next_step():
        host.take_a_moment()
        host.edit(host("#next"))

    def type_in(round, table, figures):
        host.follow(f"#table-{round}-{table} .paper")
        for field, figure in zip(host(".paper-line input").all(), figures, strict=True):
            field.fill(str(figure))

    def play_round(round, sizes):
        """Ana's table keeps its score on her phone, and the others on paper."""
        tables = [
            card.locator("li .name").all_inner_texts() for card in host("#rounds > .tables section").all()
        ]
        assert [len(names) for names in tables] == sizes
        next_step()
        for table, names in enumerate(tables, 1):
            racks = paper.play(round, table, names)
            if "Ana" in names:
                expect(phone("#welcome h2")).to_contain_text(re.compile(f"{round}.*{table}"))
                expect(phone(".seats .name")).to_have_text(names)
                phone.edit(phone("#end-turn"))
                visit(phone, "games/1")
                phone.type_totals(*racks)
                phone.follow("#confirm")
            else:
                type_in(round, table, [-rack or f"+{sum(racks)}" for rack in racks])
                host.follow("#save button")
        expect(host(".playing")).to_have_count(0)
        assert standings_on(host) == paper.standings()

    host("#menu > summary").click()
    host.follow("#menu [href='/groups/']")
    host.follow("#new-group")
    host("[name=name]").fill("Klub Środa")
    host("[name=list]").fill("\n".join(f"{number}. {name}" for number, name in enumerate(MEMBERS, 1)))
    yield "new-group", host, "#setup .primary"
    host.follow("#setup .primary")
    visit(host, "/new")
    host.follow("#groups a")
    host("#tick-all").click()
    host("[name=games]").fill("1")
    yield "who-came", host, "#attendance .primary"
    host.follow("#attendance .primary")

    phone = room.phone(over_plain_http(host(".address").inner_text()), locale=language)
    yield "tap-your-name", phone, ""
    phone.follow("#names [value=Ana]")
    host("#swap summary").click()
    host("[name=one]").select_option("Ana")
    host("[name=other]").select_option(
        other := host("#rounds .table-card:not(:has-text('Ana')) li").first.inner_text()
    )
    seats = host("#rounds li").all_inner_texts()
    host.edit(host("#swap button"))
    expect(host("#rounds li")).to_have_text([{"Ana": other, other: "Ana"}.get(name, name) for name in seats])
    yield "seated", host, "#next"
    play_round(1, [4, 3, 3])

    host.follow("#players")
    host("[name=list]").fill(LATE)
    host.follow("#attendance .primary")
    next_step()
    play_round(2, [4, 4, 3])

    room.server.kill()
    room.server.start()
    next_step()
    host("#round-1 summary").click()
    racks = paper.racks[1, 1]
    racks.update(zip(racks, (0, 90, 14, 33), strict=True))
    type_in(1, 1, racks.values())
    yield "paper", host, "#save button"
    host.follow("#save button")
    play_round(3, [4, 4, 3])

    expected = paper.standings()
    assert len(expected) == 11
    phone.take_a_moment()
    phone.follow("#course a")
    assert standings_on(phone) == expected
    assert set(phone("#winners b").inner_text().split(", ")) == {n for n in expected if expected[n][0] == 1}
    yield "night-won", phone, "#winners"
    with host.page.expect_download() as download:
        host("#save-picture").click()
    with Image.open(download.value.path()) as picture:
        assert picture.height > 11 * 100
    host.page.emulate_media(media="print")
    expect(host("#standings")).to_be_visible()
    expect(host("a:visible, button:visible")).to_have_count(0)
    host.page.emulate_media(media="screen")

    host.follow("#to-group")
    assert expected[host("#records tbody th").first.inner_text()][0] == 1
    with host.page.expect_navigation():
        host("#whose select").select_option(LATE)
    assert sum(map(int, host("#head-to-head td:nth-of-type(1)").all_inner_texts())) in (4, 5, 6)
    host("details.card, #dates").evaluate_all("all => all.forEach(each => each.open = true)")
    yield "group", host, "#start"


def test_eleven_play_three_rounds_with_a_late_arrival_paper_a_correction_and_a_restart(room):
    assert list(faults_on(a_club_night(room, "pl"))) == []


def test_a_person_s_own_terms_follow_their_name_and_seats_follow_the_ticks(stage):
    host = stage.phone(stage.host_url)
    host.follow("#job-match")
    names, seconds = host("[name=player]"), host("[name=extra_seconds]")
    host("#longer-turns").click()
    for field, text in ((names.nth(0), "Kid"), (names.nth(1), "Mum"), (seconds.nth(0), "60")):
        field.fill(text)
    host.follow("#setup .primary")
    visit(host, "/new")
    for seat, name in enumerate(("Dad", " kid")):
        names.nth(seat).fill(name)
    host.follow("#setup .primary")
    assert stage.services.matches.log(2).match.game.extra_seconds == (0, 60)

    visit(host, "/groups/new")
    host("[name=name]").fill("Family")
    host("[name=list]").fill("Dad, Gran, Kid, Mum")
    host.follow("#setup .primary")
    host.follow("#start")
    for name in ("Dad", "Gran", "Dad"):
        host(f"[name=came][value={name}]").press("Space")
    host.follow("#attendance .primary")
    expect(host(".seats .name")).to_have_text(["Kid", "Mum", "Dad"])

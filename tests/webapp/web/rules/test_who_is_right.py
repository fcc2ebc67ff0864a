import html
import re
from dataclasses import replace

import pytest

from scorer import CLASSIC, PRESETS
from webapp.web.rules.arguments import arguments


def answers(evening, rules):
    with evening.app.test_request_context():
        return "".join("y" if each.allowed else "n" for each in arguments(rules))


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (CLASSIC, "yyyn nyyn nnn yyy n y"),
        (PRESETS["tournament"], "yynn nyyn nnn yyy n y"),
        (PRESETS["polish"], "ynnn nyyn nnn yyn n n"),
        (PRESETS["spanish"], "yyyn nnyy nnn yyy y y"),
        (replace(CLASSIC, one_after_top=True, jokers=0), "nyn ynn yyy n y"),
    ],
)
def test_each_answer_follows_the_rules_in_force(evening, rules, expected):
    assert answers(evening, rules) == expected.replace(" ", "")


def test_a_small_box_gets_the_arguments_that_it_can_hold(evening):
    assert answers(
        evening, replace(CLASSIC, top_rank=4, suits=("k", "r"), copies=1, dealt=2, opening_points=0)
    )


def test_a_guest_with_no_match_gets_them_and_the_crib(evening):
    guest = evening.stranger()
    guest.get(evening.host.get("/invite").find(r'href="http://[^/]*(/\?key=[^"]*)"'))
    assert re.search(
        "Who is right.*May I keep a freed joker on my rack. No.*The aim", guest.get("/rules").text
    )


def test_pieces_are_tapped_from_row_to_row(phone):
    def tap(page, pattern):
        return phone.get(html.unescape(re.findall(rf'href="([^"]*)">{pattern}', page.html)[0]))

    phone.photograph("r4 J r6 r7 | k8 k9 k10", "table", remember="yes")
    page = tap(phone.get("rules"), "Try a move on the kept")
    page = tap(tap(page, '<span[^>]*data-name="J"'), r'\s*<span class="bare"><span[^>]*data-name="k8"')
    assert (page.state, "[red 7] has a gap" in page.text) == ("illegal", True)
    page = phone.get(page.find(r'<form action="([^"]*)"') + "&piece=r5")
    assert "That move is allowed" in tap(page, r'\s*<span class="bare"><span[^>]*data-name="r4"').text


@pytest.mark.parametrize("query", ["rows=x9", "before=r1+r2", "piece=r14"])
def test_a_bad_address_gets_a_sentence(phone, query):
    assert phone.get(f"rules/try?{query}").status == 400

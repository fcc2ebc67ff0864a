import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import scorer
import webapp.server


@pytest.mark.parametrize(
    ("arguments", "status", "expected"),
    [
        (["check", "r4 r5 r6 | k7 b7 o7"], 0, {"legal": True, "reason": None, "points": 36, "sure": True}),
        (["check", "J r9 r10", "--opening"], 1, {"legal": False, "reason": "opening_too_low", "points": 27}),
        (["check", "r4", "r5,", "r6", "|", "k1", "k2", "k3"], 0, {"points": 21}),
        (["check", "J♠ Q♠ K♠", "--rules", "Cards"], 0, {"points": 36}),
        (["check", ""], 0, {"melds": []}),
        (["turn", "r3 b3 J", "r3 b3 o3 | k7 k8 J"], 0, {"legal": True, "laid": ["k7", "k8", "o3"]}),
        (["turn", "", "k1 k2 k3", "--opening"], 1, {"reason": "opening_too_low"}),
        (["solve", "b4 k9", "--table", "b1 b2 b3"], 0, {"laid": ["b4"], "table": [["b1", "b2", "b3", "b4"]]}),
        (["solve", "k1 k2 k3", "--opening"], 0, {"laid": [], "table": []}),
        (["score", "A=", "B=r5", "C=k13 b6"], 0, {"scores": {"A": 24, "B": -5, "C": -19}, "winners": ["A"]}),
        (["check", "red", "7", "8", "9"], 0, {"points": 24}),
        (["solve", "r4-6", "--seconds", "0,5"], 0, {"laid": ["r4", "r5", "r6"], "exact": True}),
        (["score", "A=0", "B=23", "C=r5", "r6"], 0, {"scores": {"A": 34, "B": -23, "C": -11}}),
        (["score", "A=", "Ben=r5", "--unopened", " ben"], 0, {"winners": ["A"]}),
        (["score", "Żółty = J", "B="], 0, {"scores": {"Żółty": -30, "B": 30}}),
    ],
)
def test_json_and_exit_status(run, arguments, status, expected):
    done = run(*arguments, "--json")
    answer = json.loads(done.stdout)
    assert (done.exit_code, {key: answer[key] for key in expected}) == (status, expected)


def test_a_meld_in_json(run):
    [meld] = json.loads(run("check", "r12 r13 J", "--json").stdout)["melds"]
    expected = {"pieces": ["J", "r12", "r13"], "legal": True, "kind": "run", "points": 36, "reason": None}
    assert expected.items() <= meld.items()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["check", "r4 r5 r7 | r12 r13 J"], ["Illegal.", "NOT VALID", "Add r6", "in the order J r12 r13"]),
        (["turn", "r4 r5 r6", "r4 r5 r6 r7"], ["Legal.", "r7"]),
        (["solve", "k4 b4", "--table", "r4 r5 r6 r7"], ["Lay 2 pieces", "Take r4 from r4 r5 r6 r7"]),
        (["solve", "k1", "--opening"], ["cannot open"]),
        (["score", "A=r5", "B=b5", "[red]C=k10"], ["A and B share the win", "-5    10  [red]C"]),
        (["score", "דנה=", "B=5"], ["\u2068דנה\u2069 went out", "0  \u2068דנה\u2069"]),
    ],
)
def test_output_for_a_person(run, arguments, said):
    output = run(*arguments).stdout
    assert [words for words in said if words not in output] == []


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["check", "r4 r5 x6"], "'x6'"),
        (["check", "r4 r5 r6 / b1 b2 x3"], "piece 'x3'"),
        (["score", "Ana=", "Ben=r5 jr"], "'jr' may be a joker"),
        (["score", "Ana=", "Ben=-5"], "cannot be worth -5"),
        (["score", "Ana=", "ANA\u200b=r5"], "Ana is given twice"),
        (["score", "Ana=", "\u3164=r5"], "needs a name"),
        (["solve", "r5", "--seconds", "nan"], "not a number of seconds"),
        (["solve", "r5", "--seconds", "-1"], "not a number of seconds"),
        (["check", "r4.r5.r6"], "piece 'r4.r5.r6'"),
        (["check", "r4 r5", "r6"], "quotes"),
        (["check", "r4 " * 10_000], "limit"),
        (["check", "tabel.jpg"], "tabel.jpg: No such file"),
        (["check", "My photo (1).HEIC"], "My photo (1).HEIC: No such file"),
        (["check", "photos/table"], "photos/table: No such file"),
        (["check", "IMG_0042"], "no such file"),
        (["check", "r4", "--rules", "clasic"], "'classic'"),
        (["check", "r4", "--rules", "house.toml"], "house.toml: No such file"),
        (["turn", "r4 r5", "r4 r5 r6"], "r4 r5 is too short"),
        (["solve", "r6", "--table", "r4 r5"], "r4 r5 is too short"),
        (["solve", "r6 k1", "r3 r4 r5"], "quotes"),
        (["score", "A=", "B="], "empty"),
        (["score", "Ana=r1", "Ana=r2", "B="], "Ana"),
        (["score", "A="], "2 to 6"),
        (["score", *(f"{name}=k{rank}" for rank, name in enumerate("ABCDEFG", 1))], "2 to 6"),
        (["score", "B=r5", "A=", "r6"], "'r6' is not NAME=RACK"),
        (["score", "A=", "B=r5 r5", "C=r5"], "r5"),
        (["score", "A=", "B=rack.jpg"], "rack.jpg: No such file"),
        (["score", "A=", "B=r5", "--unopened", "Cy"], "Cy"),
    ],
)
def test_bad_input_is_named(run, arguments, named):
    done = run(*arguments, "--json")
    assert (done.exit_code, done.stdout) == (2, "")
    assert named in done.stderr


@pytest.mark.parametrize(
    ("laid", "said"), [("r4 r5 r6", "a better move may exist"), ("", "No move was found before")]
)
def test_a_search_that_was_cut_short_says_so(run, monkeypatch, laid, said):
    def solve(*_, budget, opening):
        return scorer.Move(scorer.parse_pieces(laid), (), 0, exact=not budget.spent)

    monkeypatch.setattr(scorer, "solve", solve)
    assert said in run("solve", "r4 r5 r6", "--seconds", "0").stdout
    assert said not in run("solve", "r4 r5 r6").stdout
    assert json.loads(run("solve", "r4 r5 r6", "--seconds", "0", "--json").stdout)["exact"] is False


def test_a_file_named_like_a_piece_changes_nothing(run):
    Path("r5").write_text("notes")
    assert run("score", "A=", "B=r5").exit_code == 0


@pytest.mark.parametrize("saved", [b"%s\n", b"\xef\xbb\xbf%s\r\n"])
def test_house_rules_as_people_save_them(run, saved):
    Path("house.toml").write_bytes(saved % b"never_opened_penalty = 100")
    done = run("score", "A=", "Zoë=r5", "--unopened", "Zoe\u0308", "--rules", "house.toml", "--json")
    assert json.loads(done.stdout)["scores"] == {"A": 100, "Zoë": -100}


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"opening_pionts = 25", "opening_points"),
        (b"opening_points = ", "TOML"),
        ("jokers = 4".encode("utf-16"), "UTF-8"),
        (b"#" * 100_000, "limit"),
    ],
    ids=["key", "syntax", "encoding", "size"],
)
def test_bad_house_rules_name_the_file_and_the_cause(run, content, named):
    Path("house.toml").write_bytes(content)
    done = run("check", "r4 r5 r6", "--rules", "house.toml")
    assert done.exit_code == 2
    assert "house.toml" in done.stderr
    assert named in done.stderr


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], (None, None, None, True)),
        (
            ["--host", "::1", "--port", "0", "--data", "games", "--no-browser"],
            ("::1", 0, Path("games"), False),
        ),
    ],
)
def test_serve_passes_its_options_on(run, monkeypatch, options, expected):
    calls = []
    server = SimpleNamespace(serve=lambda *arguments: calls.append(arguments))
    monkeypatch.setitem(sys.modules, "webapp.server.serve", server)
    monkeypatch.setattr(webapp.server, "serve", server, raising=False)
    assert run("serve", *options).exit_code == 0
    assert calls == [expected]

import json
from pathlib import Path

import pytest
from PIL import Image

from vision.reading import WrongBoxError


def test_read_prints_a_line_for_each_photo_and_reports_the_bad_ones(run, photo):
    Path("empty.jpg").touch()
    Path("notes.jpg").write_text("r4 r5 r6")
    first, last = photo("a.jpg", "r4 r5?o5 | rack J"), photo("Zdjęcie stołu (1).JPG", "")
    done = run("read", first, "empty.jpg", "notes.jpg", "gone.jpg", last, "--json")
    one, two = map(json.loads, done.stdout.splitlines())
    assert done.exit_code == 2
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == [
        "empty.jpg",
        "notes.jpg",
        "gone.jpg",
    ]
    assert (one["photo"], one["sure"], one["melds"]) == (first, False, [[0, 1], [2]])
    assert (two["photo"], two["pieces"]) == (last, [])


def test_read_together_joins_the_photos_that_fit_and_names_the_others(run, photo):
    table = "@100,100,{0} r4 {1} r6 | @100,{2},{0} k7 k8 k9 k10"
    far, near = (
        photo("far.jpg", table.format(50, "o5?r5", 190)),
        photo("near.jpg", table.format(100, "r5", 280)),
    )
    changed = photo("later.jpg", table.format(50, "r5", 190).replace("k8", "o2"))
    done = run("read", "--together", far, near, changed, "--json")
    joined = json.loads(done.stdout)
    assert (joined["pieces"][1]["piece"], joined["sure"]) == ("r5", True)
    assert (done.exit_code, joined["left_out"]) == (2, [{"photo": changed, "why": "changed"}])
    assert "later.jpg: the table changed" in done.stderr


def test_read_tells_a_person_what_to_look_at(run, photo):
    done = run("read", photo("a.jpg", "r4 r5?o5?- | rack J", "too_small"))
    assert done.exit_code == 0
    assert done.stdout.splitlines() == [
        "a.jpg: 3 pieces in 2 rows. Not sure of the reading.",
        "   1  table  r4 r5?",
        "   2  rack   J",
        "   ?  Row 1, piece 2: r5 may be o5 or no piece at all.",
        "   ?  The pieces are too small to read. Move closer.",
    ]


@pytest.mark.parametrize(
    ("arguments", "rows", "status", "expected"),
    [
        (["check", "p.jpg"], "r4 r5 r6 | rack k1", 0, {"legal": True, "points": 15}),
        (["check", "p.jpg"], "r4 r5?o5 r6", 3, {"legal": True, "sure": False}),
        (["check", "p.jpg"], "r4 r5?o5 r6 | k1 k2", 1, {"reason": "too_short", "sure": True}),
        (["turn", "r4 r5 r6", "p.jpg"], "r4 r5 r6 r7", 0, {"laid": ["r7"]}),
        (["turn", "p.jpg", "r4 r5 r6 r7"], "r4 o5 r6", 3, {"legal": None, "reason": None, "laid": []}),
        (["solve", "p.jpg", "--table", "p.jpg"], "r4 r5 r6 | rack r7 k1", 0, {"laid": ["r7"]}),
        (["solve", "r7", "--table", "p.jpg"], "r5 r6", 3, {"laid": []}),
        (["score", "A=", "B=p.jpg"], "k1 k2 k3 | rack r5?o5", 0, {"scores": {"A": 5, "B": -5}}),
        (["score", "A=", "B=p.jpg"], "rack r6?r9", 3, {"scores": {"A": 6, "B": -6}}),
        (["score", "A=", "B=p.jpg", "C=r5"], "rack r5 r5", 3, {"sure": False}),
    ],
)
def test_answers_from_a_photo(run, photo, arguments, rows, status, expected):
    photo("p.jpg", rows)
    done = run(*arguments, "--json")
    answer = json.loads(done.stdout)
    assert (done.exit_code, {key: answer[key] for key in expected}) == (status, expected)

    done = run(*arguments, "--annotate", "out")
    assert (done.exit_code, done.stdout.startswith("Not sure")) == (status, status == 3)
    assert Path("out/p-annotated.jpg").exists()


def test_an_unsure_ruling_points_at_the_piece(run, photo):
    table = photo("p.jpg", "rack k1 | r4 r5?o5 r6")
    output = run("check", table).stdout
    assert "2  unsure" in output
    assert "Row 2, piece 2: r5 may be o5." in output
    assert 'Read in p.jpg: "r4 r5 r6"' in output
    answer = json.loads(run("check", table, "--json").stdout)
    [piece] = answer["doubts"][0]["pieces"]
    assert (piece["piece"], piece["alternatives"]) == ("r5", ["o5"])
    assert answer["message"].startswith("Not sure")


def test_score_gives_both_totals_when_pieces_lie_beside_the_rack(run, photo):
    seats = "A=", f"B={photo('b.jpg', 'rack r5 k9 | b2 J')}", f"C={photo('c.jpg', 'rack r1')}"
    done = run("score", *seats)
    assert done.exit_code == 3
    assert "The rack of B counts 14, or 46 with the pieces that were left out: b2 J." in done.stdout
    left_out = json.loads(run("score", *seats, "--json").stdout)["left_out"]
    assert left_out == {"B": {"pieces": ["b2", "J"], "total": 14, "total_with_left_out": 46}}


def test_check_rules_on_several_photos_one_by_one(run, photo):
    done = run("check", photo("a.jpg", "r4 r5 r6"), photo("b.jpg", "r4 r5"), "--json")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(a["photos"]["table"], a["legal"]) for a in answers] == [("a.jpg", True), ("b.jpg", False)]
    assert done.exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "rows", "said"),
    [
        (["check", "p.jpg"], "", "no pieces"),
        (["turn", "p.jpg", "r4 r5 r6"], "", "no pieces"),
        (["solve", "p.jpg"], "", "no pieces"),
        (["score", "A=p.jpg", "B=r5"], "", "no pieces"),
        (["check", "p.jpg"], "rack r4 r5 r6", "only a rack"),
        (["check", "p.jpg"], WrongBoxError("p.jpg: these are cards", "cards"), "--rules cards"),
        (["read", "p.jpg"], WrongBoxError("p.jpg: these are cards", "cards"), "--rules cards"),
    ],
)
def test_a_photo_with_nothing_to_rule_on_is_bad_input(run, photo, arguments, rows, said):
    photo("p.jpg", rows)
    done = run(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert "p.jpg: " in done.stderr
    assert said in done.stderr


def test_annotating_replaces_no_file(run, photo):
    originals = [photo(name, "r4 r5 r6") for name in ("p.jpg", "other/p.jpg", "p-annotated.jpg")]
    before = [Path(name).read_bytes() for name in originals]
    done = run("read", *originals, "--annotate", ".", "--json")
    pictures = {json.loads(line)["annotated"] for line in done.stdout.splitlines()}
    assert len(pictures - set(originals)) == 3
    assert all(Image.open(picture).width == 2000 for picture in pictures)
    assert [Path(name).read_bytes() for name in originals] == before


def test_a_folder_that_cannot_be_made_is_bad_input(run, photo):
    done = run("check", photo("p.jpg", "r4 r5 r6"), "--annotate", "p.jpg/out")
    assert done.exit_code == 2
    assert "--annotate p.jpg" in done.stderr

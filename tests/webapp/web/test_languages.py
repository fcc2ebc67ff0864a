import re
from pathlib import Path
from typing import get_args

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po

from scorer import ENGLISH
from scorer.rules import CHOICES, SUIT_NAMES
from vision.photo_errors import CAUSES
from vision.reading import Caution, CautionCode, Region
from webapp.web import sentences
from webapp.web.checks.advice import advice
from webapp.web.language import LANGUAGES, catalogues

# Only typed notation, a TOML file or a forged form can lead to these.
NOT_ON_PAGES = {
    *(
        "text_too_long",
        "too_many_pieces",
        "unknown_piece",
        "suit_not_in_box",
        "rank_not_in_box",
        "not_one_piece",
    ),
    *("unknown_player", "bad_total", "bad_toml", "unknown_setting", "bad_choice", "bad_switch"),
    *("bad_usual_players", "derived_setting", "joker_or_eleven", "joker_or_jack", "unclear_range"),
}
# These three have sentences of their own.
PHOTO_FAULTS = {text for code, text in CAUSES.items() if code not in ("too_dark", "no_pieces", "wrong_box")}


@pytest.fixture(scope="module")
def english():
    methods, keywords = [("**.py", "python"), ("**.html", "jinja2")], {**DEFAULT_KEYWORDS, "_l": None}
    found = extract_from_dir(Path(sentences.__file__).parents[1], methods, keywords=keywords)
    rulings = {text for key, text in ENGLISH.items() if key not in {*NOT_ON_PAGES, *sentences.WITHOUT_KEYS}}
    return {message for _, _, message, *_ in found} | rulings | PHOTO_FAULTS


def blanks(sentence):
    return set(re.findall(r"%\(\w+\)s|%|\{\w*\}", sentence))


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
def test_every_sentence_is_translated_with_the_same_blanks(english, language):
    catalogue = {}
    for path in catalogues(language):
        with path.open("rb") as file:
            own = {message.id: message.string for message in read_po(file) if message.id and message.string}
        assert list(own) == sorted(own), f"{path} is in order, so that changes merge"
        assert sorted(own.keys() & catalogue.keys()) == [], f"in {path} and in another catalogue"
        catalogue |= own
    assert sorted(english - catalogue.keys()) == [], "untranslated"
    assert sorted(catalogue.keys() - english) == [], "no longer used"
    assert [source for source, other in catalogue.items() if blanks(source) != blanks(other)] == []


def test_every_code_has_words(evening):
    with evening.app.test_request_context(headers={"Accept-Language": "pl"}):
        tips = {
            advice(Caution(code, region)) for code in get_args(CautionCode) for region in get_args(Region)
        }
    assert "Rząd po lewej jest ucięty. Odsuń się, aż będzie widoczny w całości." in tips
    assert {box: set(suits) for box, suits in sentences.SUITS.items()} == {
        box: set(s) for box, s in SUIT_NAMES.items()
    }
    assert all(
        set(labels) == set(CHOICES[key])
        for key, labels in {**sentences.CHOICES, "preset": sentences.PRESETS}.items()
    )


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("pt-PT,en;q=0.8", "pt-BR"),
        ("es-419", "es"),
        ("de,pl;q=0.5,en;q=0.4", "pl"),
        ("en-GB,pl", "en"),
        ("de", "en"),
        ("pl;q=0", "en"),
    ],
)
def test_the_browser_s_language_is_used(evening, accepted, language):
    assert evening.host.get(**{"Accept-Language": accepted}).find(r'<html lang="([\w-]+)"') == language


def test_the_switch_is_remembered_by_that_device_alone(evening, phone):
    phone.get("?lang=pl")
    assert "Koniec tury" in phone.get(**{"Accept-Language": "pt"}).text
    assert "End turn" in evening.join().get().text


def test_rulings_and_refusals_are_translated(phone):
    phone.get("?lang=pt")
    assert "[4 vermelho] [5 vermelho] [7 vermelho] tem um buraco" in phone.photograph("r4 r5 r7").text
    assert "o arquivo está vazio" in phone.upload(b"").text
    assert "não é uma foto JPEG" in phone.upload(b"text").text


def test_an_old_tab_does_not_switch_the_language_back(phone):
    phone.get("?lang=pl")
    phone.get("?lang=es")
    assert "Pasar el turno" in phone.get("?lang=pl", **{"X-Seen": "earlier"}).text
    assert "Pasar el turno" in phone.get().text


def test_a_right_to_left_name_is_isolated_wherever_it_stands_in_text(evening):
    name = "שרה 2"
    phone = evening.match(players=[name, "Ben"])
    phone.tap("start")
    pages = [phone.photograph("rack r1", "hint", seat=0), phone.photograph("r1 r2 r3", "turn"), phone.get()]
    pages += [phone.post("games/1/out", seat=0), phone.score(0, 5), phone.get(), phone.post("finish")]
    pages += [evening.host.get("/history/"), phone.post("reopen", reopen="yes"), evening.host.get()]
    assert all(name in page.text for page in pages)
    for page in pages:
        assert name not in page.text.replace(f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}", "")

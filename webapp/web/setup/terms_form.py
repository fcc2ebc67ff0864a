"""The form of players and terms, with which a match is set up or revised."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from typing import Any, get_args

from flask import abort, request

from scorer import PRESETS, RuleSet, rules_from_dict
from scorer.rules import CHOICES, LIMITS, SWITCHES
from webapp.game.match import terms
from webapp.game.match.scorecard import Scorecard, spellings
from webapp.game.match.terms import ClockKind, Player, Presence, Terms, tidy_name


def context(known: Iterable[Scorecard]) -> dict[str, Any]:
    """What terms.html needs. It offers the names in the `known` matches."""
    return {
        "presets": PRESETS,
        "limits": LIMITS | terms.LIMITS,
        "longest_name": terms.LONGEST_NAME,
        "known_names": list(spellings(known).values()),
    }


def rows() -> list[Player]:
    """One for each row of the form, with no name where it was left blank."""
    columns = (request.form.getlist(name) for name in ("player", "presence", "extra_seconds"))
    return [
        Player(tidy_name(name), _one_of(Presence, presence or "playing"), _number(extra or "0"))
        for name, presence, extra in zip_longest(*columns, fillvalue="")
    ]


def chosen_terms() -> Terms:
    form = request.form
    numbers = {key: _number(form[key]) for key in terms.LIMITS.keys() & vars(Terms()) if form.get(key)}
    return Terms(_rules(), "hints" in form, _one_of(ClockKind, form.get("clock", "turn")), **numbers)


def _one_of(kind: Any, value: str) -> Any:
    return value if value in get_args(kind) else abort(400)


def _number(text: str) -> Any:
    """The game refuses what is left as text, and says why."""
    with suppress(ValueError):
        return int(text)
    return text


def _rules() -> RuleSet:
    form = request.form
    settings: dict[str, Any] = {key: form[key] for key in (*CHOICES, *LIMITS) if key in form}
    # A box that is not ticked is not sent, so it means "off" only when the whole form was.
    if "box" in form:
        settings |= {key: key in form for key in SWITCHES}
        settings["suits"] = form.getlist(f"suits_{form['box']}")
    rules = rules_from_dict(settings)
    # The form has an order of its own for the suits.
    return rules if "suits" in rules.house_rules else replace(rules, suits=PRESETS[rules.preset].suits)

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
    columns = (request.form.getlist(name) for name in ("player", "presence", "extra_seconds", "own_opening"))
    return [
        Player(
            tidy_name(name),
            one_of(Presence, presence or "playing"),
            number(extra or "0"),
            number(opening) if opening.strip() else None,
        )
        for name, presence, extra, opening in zip_longest(*columns, fillvalue="")
    ]


def players() -> tuple[Player, ...]:
    return tuple(player for player in rows() if player.name)


def renamed() -> dict[str, str]:
    """Each row's `was` is the name that it had, or blank for a newcomer."""
    former = zip(request.form.getlist("was"), rows(), strict=False)
    return {was: player.name for was, player in former if was and player.name}


def chosen_terms() -> Terms:
    form = request.form
    numbers = {key: number(form[key]) for key in terms.LIMITS.keys() & vars(Terms()) if form.get(key)}
    return Terms(_rules(), "hints" in form, one_of(ClockKind, form.get("clock", "turn")), **numbers)


def one_of(kind: Any, value: str) -> Any:
    return value if value in get_args(kind) else abort(400)


def number(text: str) -> Any:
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

"""Rule sets from a plain dict or from TOML text: a preset, and the settings that differ."""

import unicodedata
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from scorer.messages import RulesError, excerpt, say
from scorer.rules import LIMITS, PRESETS, SWITCHES, RuleSet, check_choice, nearest, shown

MAX_TOML_CHARACTERS = 20_000
KEYS = (*(field.name for field in fields(RuleSet)), "total_pieces")
_AS_TYPED = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'', "\ufeff\u200b")
"""Editors curl quotes, and leave marks that nobody sees."""


def rules_from_dict(settings: Mapping[str, Any]) -> RuleSet:
    """Reads `RuleSet.to_dict()`, or any part of it; the rest comes from `preset`. Raises RulesError."""
    for key in settings:
        if key not in KEYS:
            raise RulesError(say("unknown_setting", key=excerpt(key), nearest=nearest(key, KEYS)))
    changes = {key: _tidied(key, value) for key, value in settings.items()}
    total = changes.pop("total_pieces", None)
    preset = changes.get("preset", "classic")
    check_choice("preset", preset)
    rules = RuleSet(**vars(PRESETS[preset]) | _pieces_of(changes.get("box"), PRESETS[preset]) | changes)
    if total not in (None, rules.total_pieces):
        raise RulesError(
            say("derived_setting", key="total_pieces", value=shown(total), total=rules.total_pieces)
        )
    return rules


def rules_from_toml(text: str) -> RuleSet:
    """Raises RulesError, which names the line or the key."""
    import tomllib  # Few commands need it.

    if len(text) > MAX_TOML_CHARACTERS:
        raise RulesError(say("text_too_long", most=MAX_TOML_CHARACTERS))
    try:
        settings = tomllib.loads(unicodedata.normalize("NFKC", text).translate(_AS_TYPED))
        repr(settings)  # Fails on a number too long to quote in a message.
    except (ValueError, RecursionError) as error:
        raise RulesError(say("bad_toml", cause=excerpt(error, 200))) from None
    return rules_from_dict(settings)


def _tidied(key: str, value: Any) -> Any:
    if isinstance(value, list):
        return tuple(item.strip().lower() if isinstance(item, str) else item for item in value)
    if isinstance(value, str):
        word = value.strip().lower()
        if key in LIMITS and word.isdecimal() and len(word) < 10:
            return int(word)
        if key in SWITCHES and word in ("true", "false"):
            return word == "true"
        return tuple(letter for letter in word if letter not in " ,") if key == "suits" else word
    return value


def _pieces_of(box: object, preset: RuleSet) -> dict[str, Any]:
    """Another kind of box brings its own suits and ranks, unless the settings name those too."""
    for other in PRESETS.values():
        if other.box == box != preset.box:
            return {"suits": other.suits, "top_rank": other.top_rank}
    return {}

"""From arguments to rules, typed pieces and photos."""

import math
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from scorer import PRESETS, NotationError, RulesError, RuleSet, Table, parse_table
from scorer.house_rules import MAX_TOML_CHARACTERS, rules_from_dict, rules_from_toml
from scorer.messages import excerpt
from vision.given import FILE_ENDING, is_notation, is_path
from vision.reading import PhotoError, Reading, WrongBoxError
from webapp.cli.console import BadInput

if TYPE_CHECKING:
    from vision.photo import Photo

_LONGEST_INPUT = 1_000_000
"""Far past what the notation allows, so that it does the refusing."""
_total = re.compile(r"\s*([-+]?\d{1,9})\s*(?:points?|pts?|pontos?|pkt)?\s*", re.IGNORECASE).fullmatch


@dataclass(frozen=True)
class Shot:
    """A photo that has been read."""

    path: str
    photo: "Photo"
    reading: Reading


def load_rules(name: str) -> RuleSet:
    if name.lower() in PRESETS:
        return PRESETS[name.lower()]
    path = os.path.expanduser(name)
    try:
        if not (os.path.exists(path) or FILE_ENDING.search(name) or os.path.dirname(name)):
            return rules_from_dict({"preset": name})
        with open(path, encoding="utf-8-sig") as file:
            return rules_from_toml(file.read(MAX_TOML_CHARACTERS + 1))
    except OSError as error:
        raise BadInput(f"--rules {name}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInput(f"--rules {name}: the file is not UTF-8 text. Save it as UTF-8.") from None
    except RulesError as error:
        raise BadInput(f"--rules {name}: {error}") from None


def typed_or_path(argument: str, rules: RuleSet) -> Table | str:
    """`-` is whatever comes on standard input."""
    if argument == "-":
        argument = sys.stdin.buffer.read(_LONGEST_INPUT).decode("utf-8-sig", "replace").strip()
    if is_path(argument, rules):
        return argument
    try:
        return parse_table(argument, rules)
    except NotationError as error:
        unknown = error.messages[0].key == "unknown_piece"
        could_be_either = unknown and len(argument.split()) == 1 and len(argument) > len("r13")
        raise BadInput(f"{error} There is no such file either." if could_be_either else str(error)) from None


def unquoted(words: Sequence[str], rules: RuleSet) -> list[str]:
    """Takes `r4 r5 r6` without quotes as one argument, and leaves a list of photos as it is."""
    if len(words) == 1:
        return list(words)
    photos = [is_path(word, rules) for word in words]
    if all(photos):
        return list(words)
    if any(photos) or any(len(word.split()) != 1 for word in words):
        raise BadInput('Give photos, or typed pieces in one pair of quotes, such as "r4 r5 r6 | k7 b7 o7".')
    return [" ".join(words)]


def split_seats(arguments: Sequence[str], rules: RuleSet) -> list[tuple[str, str | int]]:
    """Each name, with its rack or the rack's total. `Ben=r5 r6` without quotes is one seat."""
    seats: list[tuple[str, str]] = []
    for argument in arguments:
        name, equals, rack = argument.partition("=")
        if equals:
            seats.append((name.strip(), rack))
        elif (
            seats
            and seats[-1][1]
            and not _total(seats[-1][1])
            and is_notation(f"{seats[-1][1]} {name}", rules)
        ):
            seats[-1] = seats[-1][0], f"{seats[-1][1]} {name}"
        else:
            raise BadInput(
                f"'{excerpt(argument)}' is not NAME=RACK. "
                'Write Ana="r4 J", Ana=34 or Ana=rack.jpg, and Ana= for the player who went out.'
            )
    return [(name, int(total[1]) if (total := _total(rack)) else rack) for name, rack in seats]


def seconds(text: str | float) -> float:
    try:
        number = float(str(text).replace(",", ".").removesuffix("s"))
    except ValueError:
        number = math.nan
    if not number >= 0:
        raise ValueError(f"'{excerpt(text)}' is not a number of seconds, such as 3 or 0.5.")
    return number


def read_shot(path: str, rules: RuleSet) -> Shot:
    from vision.photo import load_photo

    try:
        photo = load_photo(Path(os.path.expanduser(path)), path)
        # A bad file is refused before the models' libraries are loaded.
        from vision.reader import read_photo

        return Shot(path, photo, read_photo(photo, rules))
    except WrongBoxError as error:
        raise BadInput(f"{error} (--rules {error.preset})") from None
    except PhotoError as error:
        raise BadInput(str(error)) from None

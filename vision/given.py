"""A table or a rack as a caller gives it: a Reading, a photo's path, notation, or pieces."""

import os
import re
from collections.abc import Sequence
from itertools import chain

from scorer import NotationError, Piece, RuleSet, parse_table
from scorer.pieces import Rows
from vision.reading import Reading

Named = str | os.PathLike[str]
GivenTable = Reading | Rows | Named
GivenRack = Reading | Sequence[Piece] | Named

FILE_ENDING = re.compile(r"\.[a-z]{3,4}$", re.IGNORECASE)
_LONGEST_PATH = 4096


def as_table(given: GivenTable, rules: RuleSet) -> Reading | Rows:
    if not isinstance(given, str | os.PathLike):
        return given
    if isinstance(given, str) and not is_path(given, rules):
        return parse_table(given, rules)
    from vision.reader import read_photo  # Typed input never waits for the networks' libraries.

    return read_photo(os.path.expanduser(given), rules)


def as_rack(given: GivenRack, rules: RuleSet) -> Reading | Sequence[Piece]:
    if not isinstance(given, str | os.PathLike):
        return given
    table = as_table(given, rules)
    return table if isinstance(table, Reading) else tuple(chain(*table))


def is_path(text: str, rules: RuleSet) -> bool:
    """Notation comes first, so that a file that happens to be called `r5` changes nothing."""
    if len(text) > _LONGEST_PATH or is_notation(text, rules):
        return False
    if os.path.exists(os.path.expanduser(text)) or FILE_ENDING.search(text):
        return True
    # `photos/table` is a path, but `r4 r5 r6 / b1 b2 x3` is notation with a slip in it.
    head, *rest = re.split(r"[/\\]", text, maxsplit=1)
    return bool(rest) and (not head or (len(head.split()) == 1 and not is_notation(head, rules)))


def is_notation(text: str, rules: RuleSet) -> bool:
    try:
        parse_table(text, rules)
    except NotationError:
        return False
    return True

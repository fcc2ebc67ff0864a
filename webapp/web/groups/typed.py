"""Lists of names, and dates, as people type or paste them."""

import re
from contextlib import suppress
from datetime import date

from flask_babel import gettext as _

from scorer import name_key
from webapp.game.groups.group import MOST_PEOPLE, Span
from webapp.game.match.terms import require_distinct, tidy_name
from webapp.game.refusals import Refused
from webapp.web.refusals import Refusal

_BULLET = re.compile(r"^\s*(?:\d{1,3}\s*[.)]\s*|\d{1,3}\s+-\s+|[-*\u2022\u2013\u00b7]\s*)(?=\D)")


def names_in(text: str) -> list[str]:
    """One a line, or with commas, semicolons or a spreadsheet's tabs between them. A list may be numbered."""
    lines = [line.strip(" \t,;") for line in text.splitlines() if line.strip(" \t,;")]
    if len(lines) > 1 and all(len(re.split(r"[,\t]", _BULLET.sub("", line))) == 2 for line in lines):
        raise Refusal(_("Is each of those lines one person, or two? Write one name a line, with no comma."))
    parts = (part for line in lines for part in re.split(r"[,;\t]", _BULLET.sub("", line)))
    names = [name for part in parts if name_key(name := tidy_name(_BULLET.sub("", part)))]
    if len(names) > MOST_PEOPLE:
        raise Refused("too_many_people", most=MOST_PEOPLE)
    require_distinct(names)
    return names


def span_of(first: str, last: str) -> Span:
    span = Span(_day(first), _day(last))
    if span.first and span.last and span.first > span.last:
        raise Refusal(_("The first day is after the last."))
    return span


def _day(text: str) -> date | None:
    """The year comes first, or else the day and the month must be told apart by their size."""
    if not text.strip():
        return None
    parts = re.split(r"[-./\s]+", text.strip(" ."))
    days = set()
    if len(parts) == 3:
        for year, month, day in (parts, parts[::-1], (parts[2], parts[0], parts[1])):
            with suppress(ValueError, OverflowError):
                days |= {date(int(year), int(month), int(day))} if len(year) == 4 else set()
    if len(days) != 1:
        raise Refusal(_("Write a date as year, month and day, such as 2027-03-31."))
    return days.pop()

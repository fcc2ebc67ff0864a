"""From chances to what is said: each row's state, and what to ask when an answer is not sure."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod
from typing import NamedTuple

from scorer import RuleSet
from vision.belief.answers import Doubt, JudgedRow, Question, Suspect, Thresholds
from vision.belief.joint import surplus
from vision.belief.prior import ANY
from vision.belief.seen import Part, Seen, table_of
from vision.belief.summary import caution_on
from vision.reading import SURE_FROM, Caution

_CUT_FROM = {True: 0.25, False: 0.1}
"""For a row that is valid as far as it shows, and for one that is not."""


class Risk(NamedTuple):
    """The chance that an answer is wrong because of one part."""

    chance: float
    seen: Seen
    part: Part


def is_cut(part: Part) -> bool:
    """Whether the row may well run out of the picture, and be valid."""
    goes_on = sum(way.chance for way in part.ways if way.outside)
    return bool(part.shown.pieces) and goes_on >= _CUT_FROM[part.shown.valid]


def chance_of(risks: Sequence[Risk]) -> float:
    return prod(1 - risk.chance for risk in risks)


def too_great(risks: Sequence[Risk], needed: float, each_alone: bool = False) -> list[Risk]:
    """The fewest risks that must be settled for the rest to leave the `needed` chance, greatest first.

    Small risks add up against a legal table. Where none is claimed, `each_alone` has to leave that chance.
    """
    left = sorted(risks, key=lambda risk: risk.chance)
    great = []
    while chance_of(left[-1:] if each_alone else left) < needed:
        great.append(left.pop())
    return great


def copies_too_many(seen: Sequence[Seen], rules: RuleSet) -> list[Risk]:
    """No box holds them, so some piece was misread, until a player has named them all."""
    extra = surplus((way for each in seen for way in each.shown), rules)
    return [
        Risk(0.5, each, part)
        for each in seen
        if each.reading
        for part in each.parts
        for number, label in zip(part.numbers, part.shown.labels, strict=False)
        if label in extra and not each.reading.pieces[number].known
    ]


def judged_rows(table: Seen, rules: RuleSet, thresholds: Thresholds) -> tuple[JudgedRow, ...]:
    rows = [part for part in table.parts if part.shown.pieces]
    faulty = {part.row: sum(way.chance for way in part.ways if not way.valid) for part in rows}
    # The networks tell suits by colour even where there is none, and are sure of it.
    has_colour = all(caution.code != "no_colour" for part in rows for caution in part.cautions)
    whole = [part for part in rows if not is_cut(part)]
    public = {part.row for part in rows if 1 - part.on_a_rack >= thresholds.public}
    failing = (part.row for part in whole if not part.shown.valid and part.row in public)
    blamed = {row for row in failing if has_colour and faulty[row] >= thresholds.blame}
    passing = [Risk(faulty[part.row], table, part) for part in whole if part.shown.valid]
    great = too_great(passing, thresholds.valid, each_alone=bool(blamed) or whole != rows)
    open_ones = {risk.part.row for risk in great + copies_too_many([table], rules)}
    judged = []
    for part in rows:
        assert part.row is not None
        row = JudgedRow(
            part.row,
            part.numbers,
            part.shown.pieces,
            table_of([part.shown]),
            "unsure",
            1 - faulty[part.row],
            part.row in public,
            _open_pieces(part),
            _suspect(part),
        )
        if is_cut(part):
            row = replace(row, state="cut")
        elif part.shown.valid and part.row not in open_ones:
            row = replace(row, state="valid")
        elif part.row in blamed:
            row = replace(row, state="invalid")
        judged.append(row)
    return tuple(judged)


def doubts_of(risks: Sequence[Risk]) -> tuple[Doubt, ...]:
    by_source = defaultdict[str, list[Risk]](list)
    for risk in risks:
        by_source[risk.seen.source].append(risk)
    return tuple(
        Doubt(
            source,
            tuple(sorted({number for risk in own for number in _doubtful(risk)})),
            tuple(dict.fromkeys(caution for risk in own for caution in _cautions(risk))),
        )
        for source, own in by_source.items()
    )


def questions_of(risks: Sequence[Risk]) -> tuple[Question, ...]:
    """Nobody can vouch for what lies outside the picture, so a cut row draws none."""
    return tuple(
        dict.fromkeys(_question(risk) for risk in risks if risk.seen.reading and not is_cut(risk.part))
    )


def _question(risk: Risk) -> Question:
    _, seen, part = risk
    assert seen.reading
    asked = Question(
        seen.source, "row", part.numbers, part.shown.pieces, _doubtful(risk), tuple(_cautions(risk))
    )
    if not part.numbers:
        return replace(asked, kind="unread")
    if not part.shown.pieces:
        return replace(asked, kind="rack", doubtful=())
    if _is_about_place(risk):
        return replace(asked, kind="table")
    for number in asked.doubtful:
        first = seen.reading.pieces[number]
        ink = {
            n: label
            for other in seen.parts
            for n, label in zip(other.numbers, other.shown.labels, strict=False)
            if label
            and (label.suit, seen.reading.pieces[n].ink_may_be) == (first.piece.suit, first.ink_may_be)
        }
        if first.ink_may_be and not set(ink) <= set(part.numbers):
            return Question(
                seen.source, "ink", tuple(ink), tuple(ink.values()), tuple(ink), (), first.ink_may_be
            )
    return asked


def _is_about_place(risk: Risk) -> bool:
    return not risk.part.shown.pieces or risk.part.on_a_rack > risk.chance / 2


def _changes(part: Part) -> dict[int, float]:
    """For each piece, the chance that it is other than shown."""
    return {
        number: sum(way.chance for way in part.ways if not way.away and way.labels[place] != label)
        for place, (number, label) in enumerate(zip(part.numbers, part.shown.labels, strict=False))
    }


def _suspect(part: Part) -> Suspect | None:
    shown = part.shown
    for way in part.ways:
        if not (way.away or way.unread) and way.valid != shown.valid and ANY not in way.labels:
            for number, label, other in zip(part.numbers, shown.labels, way.labels, strict=True):
                if label != other:
                    return Suspect(number, other)
    return None


def _open_pieces(part: Part, least: float = 1 - SURE_FROM) -> tuple[int, ...]:
    return tuple(number for number, chance in _changes(part).items() if chance >= least)


def _doubtful(risk: Risk) -> tuple[int, ...]:
    """The pieces that are open in themselves, or that carry much of the risk; or else all of them."""
    found = _open_pieces(risk.part, min(1 - SURE_FROM, risk.chance / 3))
    return found or (() if any(_cautions(risk)) else risk.part.numbers)


def _cautions(risk: Risk) -> Iterator[Caution]:
    chance, seen, part = risk
    if not seen.reading:
        return
    yield from part.cautions
    if part.row is not None and part.numbers and _is_about_place(risk):
        yield caution_on("unclear_place", seen.reading, part.row)
    if part.row is not None and sum(way.chance for way in part.ways if way.regrouped) > chance / 3:
        yield caution_on("unclear_row", seen.reading, part.row)

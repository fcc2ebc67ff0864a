"""Readings and answers as lines for a person. Rows are numbered as in the annotated pictures."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import click

from scorer import GameScore, Meld, MeldRuling, Move, Ruling, format_pieces, format_table
from scorer.messages import excerpt
from vision.reading import Caution, Reading
from vision.referee import Answer, JudgedRow
from webapp.cli.inputs import Shot


class RuledRow(NamedTuple):
    number: int
    """Index into the Reading's melds."""
    meld: MeldRuling
    settled: bool
    cut: bool = False

    @property
    def verdict(self) -> str:
        if not self.settled:
            return "cut off" if self.cut else "unsure"
        return "valid" if self.meld.legal else "NOT VALID"


class PartialRack(NamedTuple):
    """A rack beside which lie pieces that may be the player's too."""

    left_out: Meld
    total: int
    total_with_left_out: int

    def to_json(self) -> dict[str, Any]:
        pieces = [str(piece) for piece in self.left_out]
        return {"pieces": pieces, "total": self.total, "total_with_left_out": self.total_with_left_out}


def bold(line: str) -> str:
    return click.style(line, bold=True)


def reading_summary(reading: Reading) -> str:
    if not reading.pieces:
        return "No pieces were found."
    found = f"{_count(len(reading.pieces), 'piece')} in {_count(len(reading.melds), 'row')}"
    if not reading.sure:
        return f"{found}. Not sure of the reading."
    return f"{found}. Not sure how they lie." if reading.cautions else f"{found}."


def reading_doubts(reading: Reading) -> list[str]:
    doubtful = [index for index, seen in enumerate(reading.pieces) if seen.doubtful]
    return doubt_sentences(reading, doubtful, reading.cautions)


def reading_lines(shot: Shot) -> Iterator[str]:
    reading = shot.reading
    yield bold(f"{shot.path}: {reading_summary(reading)}")
    for row, meld in enumerate(reading.melds):
        yield f"{row + 1:>4}  {reading.pieces[meld[0]].place:<5}  {_as_seen(reading, row)}"
    yield from (f"   ?  {sentence}" for sentence in reading_doubts(reading))


def ruling_lines(rows: Sequence[RuledRow], shot: Shot | None) -> list[str]:
    if len(rows) < 2 and not shot:
        return []  # The ruling has said it all.
    whole = Counter(row.number for row in rows)
    shown = [
        _as_seen(shot.reading, row.number, row.meld.pieces)
        if shot and whole[row.number] == 1
        else format_pieces(row.meld.pieces)
        for row in rows
    ]
    width, lines = max(map(len, shown)), [""]
    for row, pieces in zip(rows, shown, strict=True):
        colour = "yellow" if not row.settled else "green" if row.meld.legal else "red"
        remark = "" if row.cut else _remark(row.meld)
        verdict = click.style(f"{row.verdict:<9}", fg=colour)
        lines.append(f"{row.number + 1:>4}  {verdict}  {pieces:<{width}}  {remark}".rstrip())
    return lines


def move_summary(move: Move, opening: bool) -> str:
    if move.laid:
        lay = f"Lay {_count(len(move.laid), 'piece')}: {format_pieces(move.laid)}."
        return lay if move.exact else f"{lay} The search was cut short, so a better move may exist."
    if not move.exact:
        return "No move was found before the search was cut short. One may exist."
    return "This rack cannot open. Draw a piece." if opening else "No piece can be laid. Draw one."


def move_lines(move: Move) -> list[str]:
    if not move.laid:
        return []
    steps = [f"{number:>4}. {step}" for number, step in enumerate(move.steps, 1)]
    melds = [f"   {'*' if i in move.changed else ' '}  {format_pieces(m)}" for i, m in enumerate(move.table)]
    return ["", *steps, "", "The table afterwards (* is new or changed):", *melds]


def score_summary(game: GameScore) -> str:
    *others, last = map(excerpt, game.winners)
    if others:
        return f"{', '.join(others)} and {last} share the win, with equal lowest racks."
    return f"{last} went out and wins." if game.went_out else f"{last} wins with the lowest rack."


def score_lines(game: GameScore) -> list[str]:
    # The name comes last, so that the columns line up in any script.
    rows = [f"{score:>+7}  {game.racks[name]:>4}  {excerpt(name)}" for name, score in game.scores.items()]
    return ["", "  Score  Rack  Player", *rows]


def left_out_lines(racks: Mapping[str, PartialRack]) -> list[str]:
    return [
        f"\nThe rack of {excerpt(name)} counts {rack.total}, "
        f"or {rack.total_with_left_out} with the pieces that were left out: {format_pieces(rack.left_out)}."
        for name, rack in racks.items()
    ]


def unsure_summary(answer: Answer[Any], summary: str) -> str:
    if answer.problem:
        return f"Not sure: a piece may have been misread. {answer.problem}"
    rows = [*answer.judged.values()][-1] if isinstance(answer.value, Ruling) else ()
    if (cut := sum(row.state == "cut" for row in rows)) and not answer.questions:
        whole = sum(len(row.parts) for row in rows if row.state == "valid")
        known = {0: "No meld shows whole.", 1: "The one whole meld is valid."}.get(whole)
        runs = "1 row runs" if cut == 1 else f"{cut} rows run"
        return f"{known or f'All {whole} whole melds are valid.'} {runs} out of the photo."
    return f"Not sure. If the photo was read right: {summary}"


def touching_lines(rows: Iterable[JudgedRow]) -> list[str]:
    touching = (row for row in rows if row.state == "valid" and len(row.parts) > 1)
    return [
        f"Row {row.meld + 1}: these melds touch. Slide them apart: {format_table(row.parts)}"
        for row in touching
    ]


def photo_lines(answer: Answer[Any], shots: Mapping[str, Shot]) -> Iterator[str]:
    """What was read, in a form that can be corrected and typed back in, and what to look at."""
    doubts = {doubt.source: doubt for doubt in answer.doubts}
    for source, shot in shots.items():
        reading = shot.reading
        rows = [part for row in answer.judged.get(source, ()) for part in row.parts] or [
            tuple(reading.pieces[i].piece for i in reading.melds[row]) for row in answer.rows[source]
        ]
        yield f'\nRead in {shot.path}: "{format_table(rows)}"'
        if doubt := doubts.get(source):
            yield from (f"   ?  {line}" for line in doubt_sentences(reading, doubt.pieces, doubt.cautions))
    if not answer.sure:
        yield "\nTake another photo, or type the pieces in its place, corrected where needed."


def saved_lines(pictures: Iterable[str]) -> list[str]:
    return [f"Saved {picture}" for picture in pictures]


def doubt_sentences(reading: Reading, pieces: Iterable[int], cautions: Iterable[Caution]) -> list[str]:
    sentences = []
    for index in pieces:
        row = next(row for row, meld in enumerate(reading.melds) if index in meld)
        seen = reading.pieces[index]
        others = " or ".join(str(other or "no piece at all") for other in seen.alternatives) or "misread"
        place = reading.melds[row].index(index)
        sentences.append(f"Row {row + 1}, piece {place + 1}: {seen.piece} may be {others}.")
    for caution in cautions:
        sentences.append(
            caution.advice if caution.meld is None else f"Row {caution.meld + 1}: {caution.advice}"
        )
    return list(dict.fromkeys(sentences))


def _as_seen(reading: Reading, row: int, read_as: Meld = ()) -> str:
    seen = [reading.pieces[index] for index in reading.melds[row]]
    pieces = read_as or [each.piece for each in seen]
    return " ".join(f"{piece}{'?' * each.doubtful}" for piece, each in zip(pieces, seen, strict=True))


def _remark(meld: MeldRuling) -> str:
    if not meld.legal:
        return str(meld.why).removeprefix(f"{format_pieces(meld.pieces)} ")
    order = "" if meld.order == meld.pieces else f", in the order {format_pieces(meld.order)}"
    return f"a {meld.kind} of {meld.points} points{order}"


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"

"""The pictures that --annotate saves."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from scorer import GameScore
from vision.overlay import RowNote, annotate
from vision.referee import Answer
from webapp.cli import text
from webapp.cli.console import BadInput
from webapp.cli.inputs import Shot

MOST_REMARKS = 12


def save_reading(shot: Shot, folder: Path) -> str:
    reading = shot.reading
    places = [reading.pieces[meld[0]].place for meld in reading.melds]
    notes = {row: RowNote(f"{row + 1}: {place}") for row, place in enumerate(places)}
    return _save(shot, folder, notes, text.reading_summary(reading), text.reading_doubts(reading))


def save_evidence(
    shot: Shot,
    folder: Path,
    answer: Answer[Any],
    source: str,
    ruled: Sequence[text.RuledRow] | None,
    headline: str,
) -> str:
    """Rings the rows that the answer used, with their verdicts if they were `ruled` on."""
    label = source
    if isinstance(answer.value, GameScore):
        # The lettering has too few alphabets for players' names.
        label, headline = "rack", f"As read, this rack counts {answer.value.racks[source]}."
    notes = {row: RowNote("left out") for row in range(len(shot.reading.melds))}
    notes |= {row: RowNote(f"{row + 1}: {label}") for row in answer.rows[source]}
    remarks = [
        sentence
        for doubt in answer.doubts
        if doubt.source == source
        for sentence in text.doubt_sentences(shot.reading, doubt.pieces, doubt.cautions)
    ]
    for row in ruled or ():
        notes[row.number] = RowNote(
            f"{row.number + 1}: {row.verdict}", row.meld.legal if row.settled else None
        )
        if row.settled and not row.meld.legal and str(row.meld.why) not in headline:
            remarks.append(f"Row {row.number + 1}: {row.meld.why}")
    # Of a ruling, only what needs a look is marked.
    settled = {row.number for row in ruled or () if row.settled and row.meld.legal}
    notes = {row: note for row, note in notes.items() if row not in settled}
    cautions = tuple(
        c for doubt in answer.doubts if doubt.source == source for c in doubt.cautions if not c.mild
    )
    shot = replace(shot, reading=replace(shot.reading, cautions=cautions))
    return _save(shot, folder, notes, headline, remarks, bare=settled)


def _save(
    shot: Shot,
    folder: Path,
    notes: Mapping[int, RowNote],
    headline: str,
    remarks: list[str],
    bare: Collection[int] = (),
) -> str:
    if len(remarks) > MOST_REMARKS:
        remarks = [*remarks[:MOST_REMARKS], f"And {len(remarks) - MOST_REMARKS} more."]
    picture = annotate(shot.photo, shot.reading, notes, [headline, *remarks], bare)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        target = _free_name(folder, Path(shot.path).stem)
        picture.save(target, quality=88)
    except OSError as error:
        raise BadInput(f"--annotate {folder}: {error.strerror or error}") from None
    return str(target)


def _free_name(folder: Path, stem: str) -> Path:
    """No file is ever replaced: it may be an original, or the picture of a photo with the same name."""
    names = (folder / f"{stem}-annotated{f'-{n}' * (n > 1)}.jpg" for n in count(1))
    return next(name for name in names if not name.exists())

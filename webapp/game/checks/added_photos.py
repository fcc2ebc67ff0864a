"""Add a photo: another view of a checked table, joined to what its draft already holds. It needs NumPy."""

from dataclasses import replace
from itertools import count

from vision.reading import Point, Reading, SeenPiece
from vision.tracking import View, together
from webapp.game.checks.check import Check
from webapp.game.checks.corrections import AddPhoto
from webapp.game.checks.draft import MOST_PIECES, Draft, is_located
from webapp.game.refusals import Code, Refused

_WHY_NOT: dict[str, Code] = {"changed": "table_changed", "other_table": "no_overlap", "unclear": "no_overlap"}


def with_photo(check: Check, first: View, added: View) -> AddPhoto:
    """`first` has the draft's reading, and the pixels of its photo. Raises Refused."""
    joined = together([first, added], check.rules)
    if joined.left_out:
        raise Refused(_WHY_NOT[joined.left_out[0].why])
    reading = joined.reading
    steps = [step for step in check.corrections.done if isinstance(step.edit, AddPhoto)][::-1]
    if steps:
        # The draft already holds the earlier close-ups, and one that is taken again must not count twice.
        earlier = [step.edit.reading for step in steps if isinstance(step.edit, AddPhoto)]
        apart = together([replace(first, reading=steps[0].before.reading()), *earlier, added], check.rules)
        reading = _read_as(reading, apart.reading)
    return AddPhoto(_numbered_like(Draft.of_photo(reading, "table", check.rules), check.draft), added.reading)


def _spot(seen: SeenPiece) -> Point:
    return seen.x, seen.y


def _read_as(reading: Reading, other: Reading) -> Reading:
    """But for the pieces that a player has named."""
    theirs = {_spot(seen): seen for seen in other.pieces}
    pieces = (
        seen if seen.known else replace(theirs.get(_spot(seen), seen), place=seen.place)
        for seen in reading.pieces
    )
    return replace(reading, pieces=tuple(pieces))


def _numbered_like(fresh: Draft, old: Draft) -> Draft:
    known = {_spot(seen): number for number, seen in enumerate(old.pieces) if is_located(seen)}
    unused = count(len(old.pieces))
    numbers = [known.pop(_spot(seen)) if _spot(seen) in known else next(unused) for seen in fresh.pieces]
    pieces = dict(enumerate(old.pieces)) | dict(zip(numbers, fresh.pieces, strict=True))
    if len(pieces) > MOST_PIECES:
        raise Refused("edit_does_not_fit")
    return replace(
        old,
        pieces=tuple(pieces.values()),
        rows=tuple(tuple(numbers[index] for index in row) for row in fresh.rows),
        cautions=tuple(
            replace(held, numbers=tuple(numbers[index] for index in held.numbers)) for held in fresh.cautions
        ),
    )

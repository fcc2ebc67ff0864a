"""The log of a player's edits to a draft, with its own Undo and Redo.

The names and fields of the edits are the storage format. Add edits, and fields with defaults; change none.
"""

from dataclasses import dataclass, field, replace

from msgspec import Struct

from scorer import Piece
from vision.reading import Place, Point, Reading
from webapp.game.checks.draft import Draft
from webapp.game.refusals import Refused
from webapp.game.stack import Stack

MOST_EDITS = 2000


class Edit(Struct, frozen=True, tag=True):
    def apply(self, draft: Draft) -> Draft:
        """Raises Refused."""
        return draft


class UndoEdit(Edit, frozen=True):
    pass


class RedoEdit(Edit, frozen=True):
    pass


class Change(Edit, frozen=True):
    number: int
    piece: Piece

    def apply(self, draft: Draft) -> Draft:
        return draft.changed(self.number, self.piece)


class Confirm(Edit, frozen=True):
    numbers: tuple[int, ...]
    pieces: tuple[Piece, ...]

    def apply(self, draft: Draft) -> Draft:
        return draft.confirmed(self.numbers, self.pieces)


class Remove(Edit, frozen=True):
    number: int

    def apply(self, draft: Draft) -> Draft:
        return draft.removed(self.number)


class Insert(Edit, frozen=True):
    number: int
    piece: Piece
    after: bool

    def apply(self, draft: Draft) -> Draft:
        return draft.inserted(self.number, self.piece, self.after)


class PlaceOnPhoto(Edit, frozen=True):
    piece: Piece
    at: Point
    place: Place | None = None

    def apply(self, draft: Draft) -> Draft:
        return draft.placed(self.piece, self.at, self.place)


class TapIn(Edit, frozen=True):
    piece: Piece
    place: Place

    def apply(self, draft: Draft) -> Draft:
        return draft.typed(self.piece, self.place)


class NewRow(Edit, frozen=True):
    def apply(self, draft: Draft) -> Draft:
        return replace(draft, row_closed=True)


class Split(Edit, frozen=True):
    number: int

    def apply(self, draft: Draft) -> Draft:
        return draft.split(self.number)


class Join(Edit, frozen=True):
    number: int
    other: int

    def apply(self, draft: Draft) -> Draft:
        return draft.joined(self.number, self.other)


class ConfirmRows(Edit, frozen=True):
    number: int
    other: int

    def apply(self, draft: Draft) -> Draft:
        return draft.with_rows_confirmed(self.number, self.other)


class MoveRow(Edit, frozen=True):
    number: int
    place: Place

    def apply(self, draft: Draft) -> Draft:
        return draft.moved(self.number, self.place)


class CountLeftOut(Edit, frozen=True):
    def apply(self, draft: Draft) -> Draft:
        return draft.with_left_out_counted()


class Vouch(Edit, frozen=True):
    def apply(self, draft: Draft) -> Draft:
        return draft.vouched_for()


class AddPhoto(Edit, frozen=True):
    draft: Draft
    """With the photo joined to it."""
    reading: Reading
    """Of that photo alone."""

    def apply(self, draft: Draft) -> Draft:
        return self.draft


class Replace(Edit, frozen=True):
    """The whole draft at once."""

    draft: Draft

    def apply(self, draft: Draft) -> Draft:
        return self.draft


@dataclass(frozen=True)
class EditStep:
    edit: Edit
    before: Draft
    after: Draft


@dataclass(frozen=True)
class Corrections:
    draft: Draft
    """As the edits have left it."""
    edits: tuple[Edit, ...] = ()
    done: Stack[EditStep] = field(default_factory=Stack)
    undone: Stack[EditStep] = field(default_factory=Stack)

    def after(self, edit: Edit) -> "Corrections":
        """Itself, when the edit changes nothing. Raises Refused."""
        if len(self.edits) >= MOST_EDITS:
            raise Refused("edit_does_not_fit")
        edits, done, undone = (*self.edits, edit), self.done, self.undone
        if isinstance(edit, UndoEdit) and done.top:
            return Corrections(done.top.before, edits, done.popped(), undone.pushed(done.top))
        if isinstance(edit, RedoEdit) and undone.top:
            return Corrections(undone.top.after, edits, done.pushed(undone.top), undone.popped())
        draft = edit.apply(self.draft)
        if draft == self.draft:
            return self
        return Corrections(draft, edits, done.pushed(EditStep(edit, self.draft, draft)))

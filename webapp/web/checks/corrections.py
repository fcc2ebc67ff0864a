"""A player's corrections to a check."""

from contextlib import suppress

from flask import Blueprint, abort, request, url_for

from scorer import Piece, parse_piece
from webapp.game.checks import corrections
from webapp.game.checks.check import Check
from webapp.game.checks.commands import ChangeCheck
from webapp.game.checks.corrections import Edit
from webapp.game.checks.draft import elsewhere
from webapp.game.refusals import Stale
from webapp.web.checks.own import own_check
from webapp.web.commits import number_field, perform, tap
from webapp.web.services import services

blueprint = Blueprint("corrections", __name__)


@blueprint.post("/checks/<int:check_id>/edit")
@tap
def edit(check_id: int) -> str:
    check = own_check(check_id)
    wanted = _edit_of(check)
    with suppress(Stale):
        perform(ChangeCheck(check, wanted))
        services.checks.save_corrections(check, check.corrections.after(wanted))
    return url_for("match.checks.show", check_id=check_id)


def _edit_of(check: Check) -> Edit:
    def piece() -> Piece:
        return parse_piece(request.form["piece"], check.rules)

    place = check.question.place
    # A button that names an edit overrides the one that its form has chosen.
    match (request.form.getlist("edit") or [""])[-1]:
        case "change":
            return corrections.Change(number_field("number"), piece())
        case "confirm":
            numbers = tuple(request.form.getlist("numbers", int))
            pieces = tuple(parse_piece(each, check.rules) for each in request.form.getlist("pieces"))
            return corrections.Confirm(numbers, pieces)
        case "remove":
            return corrections.Remove(number_field("number"))
        case "prepend":
            return corrections.Insert(number_field("number"), piece(), after=False)
        case "append":
            return corrections.Insert(number_field("number"), piece(), after=True)
        case "place":
            width, height = check.draft.size or abort(400)
            at = number_field("x", width + 1), number_field("y", height + 1)
            return corrections.PlaceOnPhoto(piece(), at, place)
        case "type":
            return corrections.TapIn(piece(), place)
        case "new_row":
            return corrections.NewRow()
        case "split":
            return corrections.Split(number_field("number"))
        case "join":
            return corrections.Join(number_field("number"), number_field("other"))
        case "confirm_rows":
            return corrections.ConfirmRows(number_field("number"), number_field("other"))
        case "count":
            return corrections.MoveRow(number_field("number"), place)
        case "count_left_out":
            return corrections.CountLeftOut()
        case "leave_out":
            return corrections.MoveRow(number_field("number"), elsewhere(place))
        case "vouch":
            return corrections.Vouch()
        case "undo":
            return corrections.UndoEdit()
        case "redo":
            return corrections.RedoEdit()
    abort(400)

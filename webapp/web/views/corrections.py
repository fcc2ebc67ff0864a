"""A player's corrections to a check."""

from dataclasses import replace

from flask import Blueprint, abort, g, request, url_for

from scorer import Piece, parse_piece
from webapp.game.draft import Draft, elsewhere
from webapp.game.match import Check
from webapp.web.commits import number_field, tap
from webapp.web.services import services
from webapp.web.views.checks import own_check

blueprint = Blueprint("corrections", __name__)


@blueprint.post("/checks/<int:check_id>/edit")
@tap
def edit(check_id: int) -> str:
    check = own_check(check_id)
    services.checks.save_draft(check, _edited(check))
    return url_for("match.checks.show", check_id=check_id)


def _piece() -> Piece:
    return parse_piece(request.form["piece"], g.match.rules)


def _edited(check: Check) -> Draft:
    draft, place = check.draft, check.question.place
    # A button that names an edit overrides the one that its form has chosen.
    match (request.form.getlist("edit") or [""])[-1]:
        case "change":
            return draft.changed(number_field("number"), _piece())
        case "remove":
            return draft.removed(number_field("number"))
        case "prepend":
            return draft.inserted(number_field("number"), _piece(), after=False)
        case "append":
            return draft.inserted(number_field("number"), _piece(), after=True)
        case "place":
            width, height = draft.size or abort(400)
            return draft.placed(_piece(), (number_field("x", width + 1), number_field("y", height + 1)))
        case "type":
            return draft.typed(_piece(), place)
        case "new_row":
            return replace(draft, row_closed=True)
        case "split":
            return draft.split(number_field("number"))
        case "join":
            return draft.joined(number_field("number"), number_field("other"))
        case "count":
            return draft.moved(number_field("number"), place)
        case "leave_out":
            return draft.moved(number_field("number"), elsewhere(place))
        case "vouch":
            return draft.vouched_for()
        case "undo":
            return check.earlier_draft or draft
    abort(400)

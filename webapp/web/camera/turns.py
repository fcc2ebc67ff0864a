"""A game's turns, one at a time: the table as each left it."""

from flask import Blueprint, abort, g, render_template, request
from werkzeug import Response

from webapp.web.services import services

blueprint = Blueprint("turns", __name__)


@blueprint.get("/games/<int:number>/turns")
def show(number: int) -> str:
    """The pictures go with the other photos. The tables that were kept stay, as melds."""
    game = g.match.numbered(number) or abort(404)
    turns, position = game.turns, game.position
    place = min(max(request.args.get("turn", 1, type=int), 1), len(turns))
    if place < len(turns):
        ended, melds = turns[place].stamp, turns[place].table
    else:
        ended, melds = position.stamp, position.table.melds if position.table_is_current else None
    return render_template(
        "camera/turns.html",
        game=game,
        place=place,
        count=len(turns),
        turn=turns[place - 1] if turns else None,
        sighting=services.sightings.get(g.match, ended),
        melds=melds,
    )


@blueprint.get("/turns/<int:ended>.jpg")
def picture(ended: int) -> Response:
    return Response(services.sightings.picture(g.match, ended) or abort(404), mimetype="image/jpeg")

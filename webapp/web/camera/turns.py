"""A game's turns, one at a time: the table as each left it."""

from flask import Blueprint, abort, g, render_template, request
from werkzeug import Response

from webapp.game.camera.situation import camera_turn
from webapp.game.match.position import Turn
from webapp.web.services import services

blueprint = Blueprint("turns", __name__)


@blueprint.get("/games/<int:number>/turns")
def show(number: int) -> str:
    """The pictures go with the other photos. The tables that were kept stay, as melds."""
    game = g.match.numbered(number) or abort(404)
    turns, position = game.turns, game.position
    ends = [*(turn.stamp for turn in turns), position.stamp][1:]
    tables = [*(turn.table for turn in turns), position.table.melds if position.table_is_current else None][
        1:
    ]
    if game is g.game and (went_out := camera_turn(g.log)) != position.stamp:
        turns, ends, tables = (
            [*turns, Turn(position.turn, position.stamp, position.seat, game.clock.before, False, None)],
            [*ends, went_out],
            [*tables, None],
        )
    place = min(max(request.args.get("turn", 1, type=int), 1), len(turns))
    return render_template(
        "camera/turns.html",
        game=game,
        place=place,
        count=len(turns),
        turn=turns[place - 1] if turns else None,
        sighting=services.sightings.get(g.match, ends[place - 1]) if turns else None,
        melds=tables[place - 1] if turns else None,
    )


@blueprint.get("/turns/<int:ended>.jpg")
def picture(ended: int) -> Response:
    return Response(services.sightings.picture(g.match, ended) or abort(404), mimetype="image/jpeg")

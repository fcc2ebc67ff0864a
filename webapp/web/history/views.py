"""The host's pages: past matches, the players' records, exports and deletion."""

import io
import json
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, render_template, request, send_file, url_for

from webapp.game.groups.archive import Filed, holder_of
from webapp.game.match.scorecard import counted_once, records, with_one_spelling
from webapp.game.refusals import Refused
from webapp.web.commits import deletion
from webapp.web.groups.matches import archive, discard
from webapp.web.history import exports
from webapp.web.services import services

blueprint = Blueprint("history", __name__, url_prefix="/history")

MATCHES_PER_PAGE = 20


def _oldest_first() -> list[Filed]:
    """A group spells its own people's names."""
    matches = archive()
    spelt = {card.id: card for card in with_one_spelling([m.card for m in matches if not m.group])}
    return [replace(each, card=spelt.get(each.card.id, each.card)) for each in reversed(matches)]


def download(content: bytes, name: str) -> Response:
    response = send_file(io.BytesIO(content), as_attachment=True, download_name=name)
    response.cache_control.no_store = True
    return response


def paged(entries: Sequence[object]) -> dict[str, Any]:
    """What a page that lists them needs."""
    pages = max(1, math.ceil(len(entries) / MATCHES_PER_PAGE))
    page = min(max(request.args.get("page", 1, type=int), 1), pages)
    shown = entries[(page - 1) * MATCHES_PER_PAGE : page * MATCHES_PER_PAGE]
    return {"entries": shown, "page": page, "pages": pages}


@blueprint.get("/")
def show() -> str:
    """A group's matches are on that group's page."""
    matches, groups = archive(), services.groups.every()
    cards = [each.card for each in matches if not each.group]
    # A copy may share games with a match that is in a group.
    once = zip(counted_once([each.card for each in matches]), matches, strict=True)
    table = records([card for card, each in once if not each.group])
    return render_template("history/history.html", groups=groups, records=table, **paged(cards))


@blueprint.get("/scores.csv")
def scores_csv() -> Response:
    return download(exports.to_csv(_oldest_first()), "meldcam-scores.csv")


@blueprint.get("/scores.json")
def scores_json() -> Response:
    text = json.dumps(exports.to_json(_oldest_first()), ensure_ascii=False, indent=2)
    return download(text.encode(), "meldcam-scores.json")


@blueprint.post("/<int:number>/delete")
@deletion
def delete_match(number: int) -> str:
    key = log.match.key if (log := services.matches.log(number)) else ""
    if services.nights.table(key):
        raise Refused("table_of_a_night")
    discard(number)
    group = holder_of(key, services.groups.every())
    return url_for("group_history.show", group_id=group.id) if group else url_for(".show")

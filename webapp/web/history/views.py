"""The host's pages: past matches, the players' records, exports and deletion."""

import io
import json
import math
from collections import Counter
from itertools import filterfalse

from flask import Blueprint, Response, render_template, request, send_file, url_for

from webapp.game.checks.check import Check
from webapp.game.match.scorecard import Scorecard, records, with_one_spelling
from webapp.web.commits import deletion, tap
from webapp.web.history import dataset, exports
from webapp.web.services import services

blueprint = Blueprint("history", __name__, url_prefix="/history")

MATCHES_PER_PAGE = 20


def _oldest_first() -> list[Scorecard]:
    return with_one_spelling(services.matches.played())[::-1]


def download(content: bytes, name: str) -> Response:
    response = send_file(io.BytesIO(content), as_attachment=True, download_name=name)
    response.cache_control.no_store = True
    return response


def _obstacle(check: Check) -> str | None:
    """Why a kept photo cannot be exported."""
    log = services.matches.log(check.match_id)
    return dataset.obstacle(check.draft) or ("secret" if not log or check.is_secret(log.match) else None)


@blueprint.get("/")
def show() -> str:
    cards, kept = services.matches.played(), services.checks.kept()
    pages = max(1, math.ceil(len(cards) / MATCHES_PER_PAGE))
    page = min(max(request.args.get("page", 1, type=int), 1), pages)
    return render_template(
        "history/history.html",
        cards=cards[(page - 1) * MATCHES_PER_PAGE : page * MATCHES_PER_PAGE],
        page=page,
        pages=pages,
        records=records(cards),
        keep_photos=services.checks.keep_photos,
        kept=len(kept),
        obstacles=Counter(map(_obstacle, kept)),
    )


@blueprint.get("/scores.csv")
def scores_csv() -> Response:
    return download(exports.to_csv(_oldest_first()), "meldcam-scores.csv")


@blueprint.get("/scores.json")
def scores_json() -> Response:
    text = json.dumps(exports.to_json(_oldest_first()), ensure_ascii=False, indent=2)
    return download(text.encode(), "meldcam-scores.json")


@blueprint.get("/photos.zip")
def photos_zip() -> Response:
    photos = (
        (check.rules, number, check.draft, jpeg)
        for number, check in enumerate(filterfalse(_obstacle, services.checks.kept()), 1)
        if (jpeg := services.checks.photo(check))
    )
    return download(dataset.to_zip(photos), "meldcam-photos.zip")


@blueprint.post("/keep-photos")
@tap
def keep_photos() -> str:
    services.checks.keep_photos = "keep" in request.form
    return url_for(".show")


@blueprint.post("/delete-photos")
@deletion
def delete_photos() -> str:
    services.checks.delete_kept()
    return url_for(".show")


@blueprint.post("/<int:number>/delete")
@deletion
def delete_match(number: int) -> str:
    services.matches.delete(number)
    services.cameras.remove(number)
    return url_for(".show")

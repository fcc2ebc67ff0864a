"""The host's pages: past matches, the players' records, exports and deletion."""

import io
import json

from flask import Blueprint, Response, render_template, request, send_file, url_for

from webapp.game.match import Check, Match
from webapp.web import dataset, history
from webapp.web.commits import tap
from webapp.web.history import Story
from webapp.web.services import services

blueprint = Blueprint("history", __name__, url_prefix="/history")


def _stories() -> list[Story]:
    return [Story(match, services.matches.games(match)) for match in services.matches.played()]


def _download(content: bytes, name: str) -> Response:
    response = send_file(io.BytesIO(content), as_attachment=True, download_name=name)
    response.cache_control.no_store = True
    return response


def _exportable() -> list[tuple[Match, Check]]:
    """A rack stays secret, from the host too, until its game has been scored."""
    found = []
    for match_id, check in services.checks.kept():
        if (match := services.matches.get(match_id)) and dataset.is_fully_labelled(check.draft):
            game = services.matches.current_game(match)
            if check.question.place == "table" or match.practice or game.id != check.game_id or game.result:
                found.append((match, check))
    return found


@blueprint.get("/")
def show() -> str:
    stories = _stories()
    return render_template(
        "history.html",
        stories=stories,
        records=history.records(stories),
        keep_photos=services.checks.keep_photos,
        kept=len(services.checks.kept()),
        exportable=len(_exportable()),
    )


@blueprint.get("/scores.csv")
def scores_csv() -> Response:
    return _download(history.to_csv(_stories()[::-1]), "meldcam-scores.csv")


@blueprint.get("/scores.json")
def scores_json() -> Response:
    text = json.dumps(history.to_json(_stories()[::-1]), ensure_ascii=False, indent=2)
    return _download(text.encode(), "meldcam-scores.json")


@blueprint.get("/photos.zip")
def photos_zip() -> Response:
    photos = (
        (match.rules, check.id, check.draft, jpeg)
        for match, check in _exportable()
        if (jpeg := services.checks.photo(check))
    )
    return _download(dataset.to_zip(photos), "meldcam-photos.zip")


@blueprint.post("/keep-photos")
@tap
def keep_photos() -> str:
    services.checks.keep_photos = "keep" in request.form
    return url_for(".show")


@blueprint.post("/delete-photos")
@tap
def delete_photos() -> str:
    services.checks.delete_kept()
    return url_for(".show")


@blueprint.post("/<int:number>/delete")
@tap
def delete_match(number: int) -> str:
    if match := services.matches.get(number):
        services.matches.delete(match)
    return url_for(".show")

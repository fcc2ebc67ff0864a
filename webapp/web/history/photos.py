"""The host's page of corrected photos that are kept for training."""

from collections import Counter
from itertools import filterfalse

from flask import Blueprint, Response, render_template, request, url_for

from webapp.game.checks.check import Check
from webapp.web.commits import deletion, tap
from webapp.web.history import dataset
from webapp.web.history.views import download
from webapp.web.services import services

blueprint = Blueprint("photos", __name__, url_prefix="/history")


def _obstacle(check: Check) -> str | None:
    """Why a kept photo cannot be exported."""
    log = services.matches.log(check.match_id)
    return dataset.obstacle(check.draft) or ("secret" if not log or check.is_secret(log.match) else None)


@blueprint.get("/photos")
def show() -> str:
    kept = services.checks.kept()
    return render_template(
        "history/photos.html",
        keep_photos=services.checks.keep_photos,
        kept=len(kept),
        obstacles=Counter(map(_obstacle, kept)),
    )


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

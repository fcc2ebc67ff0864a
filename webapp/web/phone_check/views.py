"""Tries what the app needs of a device. It touches no match."""

import secrets

from flask import Blueprint, render_template, request

from webapp.web.checks.samples import samples
from webapp.web.services import services

blueprint = Blueprint("phone_check", __name__, url_prefix="/phone-check")

_SAMPLE = "valid-table"


@blueprint.get("")
def show() -> str:
    return render_template("phone_check/phone_check.html", sample=samples()[_SAMPLE])


@blueprint.post("/storage")
def store() -> tuple[str, int]:
    """Like any tap, it is answered only once it is on the disk."""
    with services.database.transaction():
        services.database.set_setting("phone_check", secrets.token_hex(4))
    return "", 204


@blueprint.post("/photo")
def read() -> dict[str, list[str]]:
    """The sample comes as an upload, so that it takes the way of a player's photo."""
    sample = samples()[_SAMPLE]
    reading, _ = services.hosting.photos.read(request.files["photo"].read(), sample.name, sample.rules, None)
    return {"read": sorted(str(seen.piece) for seen in reading.pieces), "expected": sorted(sample.pieces)}

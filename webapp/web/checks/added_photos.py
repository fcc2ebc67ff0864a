"""Add a photo, to a ruling that is unsure."""

from functools import partial

from flask import Blueprint, abort, g, request, url_for
from werkzeug import Response

from vision.reading import Reading
from webapp.game.checks.check import Check
from webapp.game.checks.commands import ChangeCheck
from webapp.game.checks.corrections import AddPhoto
from webapp.game.refusals import Stale
from webapp.web.checks.own import own_check
from webapp.web.commits import commit, earlier_answer, perform
from webapp.web.hosting import once_per_request
from webapp.web.services import services

blueprint = Blueprint("added_photos", __name__)


@blueprint.post("/checks/<int:check_id>/photos")
def add(check_id: int) -> Response:
    """Only its reading is stored, so the photo may show anything."""
    if answer := earlier_answer():
        return answer
    check = once_per_request("check", partial(own_check, check_id))
    upload, photos = request.files["photo"], services.hosting.photos
    first_jpeg = (check.question.place == "table" and services.checks.photo(check)) or abort(400)
    reading, jpeg = photos.read(upload.read(), (upload.filename or "?")[-80:], check.rules, g.match.id)
    edit = photos.run(partial(_joined, check, first_jpeg, reading, jpeg))

    def store() -> str:
        if own_check(check_id).corrections.edits != check.corrections.edits:
            raise Stale
        perform(ChangeCheck(check, edit))
        services.checks.save_corrections(check, check.corrections.after(edit))
        return url_for("match.checks.show", check_id=check_id)

    return commit(store)


def _joined(check: Check, first_jpeg: bytes, reading: Reading, jpeg: bytes) -> AddPhoto:
    """The imports wait until photos are read, since the clock starts without NumPy."""
    from vision.photo import load_photo
    from vision.tracking import View
    from webapp.game.checks.added_photos import with_photo

    first = View.of(check.draft.reading(), load_photo(first_jpeg).pixels)
    return with_photo(check, first, View.of(reading, load_photo(jpeg).pixels))

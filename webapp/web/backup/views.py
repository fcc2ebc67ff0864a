"""Back up and Restore, on the history page."""

from datetime import date
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask_babel import gettext as _
from werkzeug import Response
from werkzeug.exceptions import RequestEntityTooLarge

from webapp.storage import backup
from webapp.storage.faults import StorageError
from webapp.web.commits import night_channel
from webapp.web.history.views import download
from webapp.web.hosting import MOST_BACKUP_BYTES, RESTORE_PATH
from webapp.web.refusals import Refusal
from webapp.web.services import services

blueprint = Blueprint("backup", __name__)
blueprint.record(lambda setup: setup.app.jinja_env.globals.update(MOST_BACKUP_BYTES=MOST_BACKUP_BYTES))

_FORM_BYTES = 10_000


@blueprint.app_template_global()
def backup_too_large() -> str:
    return _("That file is larger than the limit of %(most)s MB.", most=MOST_BACKUP_BYTES // 10**6)


@blueprint.get("/history/backup")
def back_up() -> Response:
    return download(backup.back_up(services.database), f"meldcam-{date.today()}.sqlite3")


@blueprint.post(RESTORE_PATH)
def restore() -> Response:
    """It needs no token to count once, since restoring the same file again changes nothing."""
    request.max_content_length = MOST_BACKUP_BYTES + _FORM_BYTES
    try:
        with request.files["backup"].stream as upload:
            content = bytearray(upload.read())
        merged = backup.restore(services.database, content)
    except RequestEntityTooLarge as error:
        raise Refusal(backup_too_large(), 413) from error
    except StorageError as error:
        raise Refusal(f"{_why_not(error)} {_('Nothing was changed.')}", 422) from error
    for channel in (*merged.gained, *map(night_channel, services.nights.days())):
        services.hosting.changes.publish(channel)
    news: dict[str, Any] = {"copies": merged.copies or None, "groups": merged.groups or None}
    return redirect(url_for("history.show", restored=len(merged.gained), **news), 303)


def _why_not(error: StorageError) -> str:
    if error.fault == "newer":
        return _("That backup is from a newer meldcam. Upgrade this one first.")
    if error.fault == "foreign":
        return _("That file is not a backup of meldcam's. Choose one whose name ends in .sqlite3.")
    return _("That backup is damaged or cut off. Try another copy.")

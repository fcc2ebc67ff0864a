"""A QR code of the site that serves the pocket edition. A laptop has Invite instead."""

from urllib.parse import urljoin, urlsplit

from flask import Blueprint, Response, abort, current_app, render_template, request

from webapp.web.invite.views import Invitation

blueprint = Blueprint("share", __name__)

_THIS_DEVICE = ("localhost", "127.0.0.1", "::1")


def _site() -> Invitation:
    if current_app.jinja_env.globals["SHARED"]:
        abort(404)
    url = urljoin(request.root_url, "..")
    return Invitation(urlsplit(url).hostname or "", [], url)


@blueprint.get("/share")
def show() -> str:
    site = _site()
    return render_template("share/share.html", url=site.url, is_local=site.address in _THIS_DEVICE)


@blueprint.get("/share/qr.svg")
def qr_code() -> Response:
    return _site().qr_code()

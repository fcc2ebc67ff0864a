"""Who may open what. The host's key opens everything; a match's key opens that match alone.

A key comes once in the address, from a QR code, and after that in a cookie.
"""

import secrets
from urllib.parse import urlsplit

from flask import Flask, Response, after_this_request, g, request
from flask_babel import gettext as _

from webapp.web.commits import use
from webapp.web.cookies import remember
from webapp.web.refusals import Refusal
from webapp.web.services import services

_HOST_COOKIE, _MATCH_COOKIE, _DEVICE_COOKIE = "meldcam_host", "meldcam_match", "meldcam_device"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    # With no-referrer a browser would send "Origin: null" to the app itself.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def _set_cookie(name: str, value: str, path: str = "/") -> None:
    @after_this_request
    def set_it(response: Response) -> Response:
        remember(response, name, value, path)
        return response


def _holds(key: str, cookie: str, path: str) -> bool:
    if secrets.compare_digest(request.args.get("key", "").encode(), key.encode()):
        _set_cookie(cookie, key, path)
        return True
    return secrets.compare_digest(request.cookies.get(cookie, "").encode(), key.encode())


def _parts(url: str) -> tuple[str, str]:
    """The host name, and the same with its port."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return "", ""
    return parts.hostname or "", parts.netloc.lower()


def _refuse_strangers() -> None:
    name, address = _parts(f"//{request.host}")
    if not services.hosting.network.is_own_name(name):
        raise Refusal(
            _("This is not one of this computer's addresses. Use the one that meldcam printed."), 403
        )
    # Browsers send Origin with every POST. Sec-Fetch-Site would be simpler, but needs HTTPS.
    source = request.origin or request.referrer
    if request.method not in ("GET", "HEAD") and source and _parts(source)[1] != address:
        raise Refusal(_("That request came from another site, and was refused."), 403)


def _admit() -> None:
    _refuse_strangers()
    if request.endpoint == "static":
        return
    g.is_host = _holds(services.host_key, _HOST_COOKIE, "/")
    match_id = (request.view_args or {}).pop("match_id", None)
    log = services.matches.log(match_id) if match_id is not None else None
    if not (g.is_host or (log and _holds(log.match.key, _MATCH_COOKIE, f"/m/{match_id}/"))):
        raise Refusal(
            _("This page needs a key. Scan the game's QR code, or open the address that meldcam printed."),
            403,
        )
    if match_id is not None:
        use(log)
    g.device = request.cookies.get(_DEVICE_COOKIE, "")[:64]
    if not g.device:
        g.device = secrets.token_hex(16)
        _set_cookie(_DEVICE_COOKIE, g.device)


def _protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def init_app(app: Flask) -> None:
    app.before_request(_admit)
    app.after_request(_protect)

"""Who may open what. The host's key opens everything, and a match's key opens that match.

A night's key opens that night, and the one table at which the device now sits.
Any of these, or the guests' key, also opens the jobs that need no match.
A key comes once in the address, from a QR code, and after that in a cookie.
"""

import hmac
import secrets
from urllib.parse import urlsplit

from flask import Flask, Response, abort, after_this_request, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.game.log import Log
from webapp.web.commits import set_current_match
from webapp.web.cookies import remember
from webapp.web.nights.current import set_current_night, sits_at
from webapp.web.refusals import Refusal
from webapp.web.services import services

_HOST_COOKIE, _MATCH_COOKIE, _DEVICE_COOKIE = "meldcam_host", "meldcam_match", "meldcam_device"
_GUEST_COOKIE, _NIGHT_COOKIE = "meldcam_guest", "meldcam_night"
_FOR_GUESTS = ("guest_rules", "home", "phone_check", "practice", "timer")
"""Blueprints."""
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


def guest_key() -> str:
    return hmac.digest(services.host_key.encode(), b"guest", "sha256").hex()[:32]


def _opens_home(key: str) -> bool:
    is_guests = secrets.compare_digest(key.encode(), guest_key().encode())
    return is_guests or bool(services.matches.with_key(key) or services.nights.with_key(key))


def _key_of_guest(joined: Log | None) -> str | None:
    """The newest that this device holds. A match's own cookie is sent to that match's pages alone."""
    scanned, held = request.args.get("key", ""), request.cookies.get(_GUEST_COOKIE, "")
    offered = (scanned, held, joined.match.key if joined else "", request.cookies.get(_NIGHT_COOKIE, ""))
    key = next((key for key in offered if key and _opens_home(key)), None)
    if key and key != held:
        _set_cookie(_GUEST_COOKIE, key)
    return key


def _why_not(is_gone: bool) -> str:
    """`is_gone` is whether the page is of a match that is not there."""
    if g.table and "night" in g:
        return _("That is not your table now, so nothing was changed.")
    had_key = _MATCH_COOKIE in request.cookies or "key" in request.args
    if (is_gone and had_key) or (_GUEST_COOKIE in request.cookies and not g.key):
        return _("The match that this device joined has been deleted. To join another, scan its QR code.")
    if g.key:
        return _(
            "This page is for the host, or for another match's players. To join a match, scan its QR code."
        )
    return _(
        "This page needs a key. To get it, point your camera at the QR code on the tablet or laptop, under "
        "More and then Invite. On the laptop itself, open the address that meldcam printed."
    )


def _enters_night(night_id: int | None) -> bool:
    log = services.nights.log(night_id) if night_id else None
    if enters := bool(log and (_holds(log.state.key, _NIGHT_COOKIE, "/") or g.is_host)):
        set_current_night(log)
    return enters


def _way_back_to_night(match_id: int | None, log: Log | None) -> str | None:
    """From the page of a table that is another's, or whose round is past or was taken back."""
    if request.method != "GET" or match_id is None or (log and "night" not in g):
        return None
    night_id = services.nights.with_key(request.cookies.get(_NIGHT_COOKIE, ""))
    if not night_id or _MATCH_COOKIE in request.cookies:
        return None
    return url_for("night.show", night_id=night_id)


def _admit() -> ResponseReturnValue | None:
    """Sets `g.is_host`, `g.device`, and `g.key`, with which this device opens the first page.

    `g.table` says which table of which night the match is, if it is one.
    """
    _refuse_strangers()
    g.table = None
    if request.endpoint == "static":
        return None
    g.is_host = _holds(services.host_key, _HOST_COOKIE, "/")
    match_id, night_id = ((request.view_args or {}).pop(name, None) for name in ("match_id", "night_id"))
    log = services.matches.log(match_id) if match_id is not None else None
    joined = log if log and _holds(log.match.key, _MATCH_COOKIE, f"/m/{match_id}/") else None
    g.key = services.host_key if g.is_host else _key_of_guest(joined)
    g.table = log and services.nights.table(log.match.key)
    in_night = _enters_night(g.table.night if g.table else night_id)
    is_own = in_night and (sits_at(log.match) if log else request.blueprint == "night")
    is_for_guests = request.blueprint in _FOR_GUESTS if match_id is None else log and log.match.practice
    if not (g.is_host or joined or is_own or (g.key and is_for_guests)):
        if address := _way_back_to_night(match_id, log):
            return redirect(address)
        raise Refusal(_why_not(is_gone=match_id is not None and not log), 403)
    if night_id is not None and not in_night:
        abort(404)
    if match_id is not None:
        set_current_match(log)
    g.device = request.cookies.get(_DEVICE_COOKIE, "")[:64]
    if not g.device:
        g.device = secrets.token_hex(16)
        _set_cookie(_DEVICE_COOKIE, g.device)
    return None


def _protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def init_app(app: Flask) -> None:
    app.before_request(_admit)
    app.after_request(_protect)

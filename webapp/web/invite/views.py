"""QR codes that let other devices in."""

import io
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, g, render_template, request, url_for

from webapp.web.access import guest_key
from webapp.web.services import services

blueprint = Blueprint("invite", __name__)


@dataclass(frozen=True)
class Invitation:
    address: str
    others: list[str]
    url: str

    @property
    def reachable(self) -> bool:
        return not services.hosting.network.is_loopback(self.address)

    def qr_code(self) -> Response:
        svg = io.BytesIO()
        segno.make(self.url).save(svg, kind="svg", light="white", border=3, omitsize=True)
        return Response(svg.getvalue(), mimetype="image/svg+xml")


def address_used_by_other_device() -> str | None:
    used = urlsplit(request.host_url).hostname
    return used if request.remote_addr != used else None


@blueprint.app_template_global()
def invitation(as_guest: bool = False) -> Invitation:
    """To this night or this match, or else to the first page.

    The address is the one asked for; failing that, the one by which another device has just come, which
    is known to work; failing that, the likeliest.
    """
    network = services.hosting.network
    addresses, used = network.addresses(), urlsplit(request.host_url)
    came_by = address_used_by_other_device()
    address = next(a for a in (request.args.get("address"), came_by, addresses[0]) if a in addresses)
    if "night" in g:
        path = url_for("night.join", night_id=g.night.id, key=g.night.key)
    elif "match" in g:
        path = url_for("match.clock.show", key=g.match.key)
    else:
        path = url_for("home.show", key=guest_key() if as_guest else services.host_key)
    others = [other for other in addresses if other != address]
    return Invitation(str(address), others, network.origin(str(address), used.port or 80) + path)


@blueprint.get("/invite")
def show() -> str:
    return render_template("invite/invite.html")


@blueprint.get("/qr.svg")
def qr_code() -> Response:
    return invitation().qr_code()

"""The table camera: becoming it, its frames, and waving off what it found."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from flask import Blueprint, abort, g, render_template, request, url_for
from werkzeug import Response

from webapp.game.camera.commands import KeepSeenTable
from webapp.game.camera.sightings import MarkedTable, Sighting
from webapp.game.camera.situation import Situation
from webapp.game.commands import Seen
from webapp.game.topics import GAME
from webapp.web.camera.cameras import NOBODY, TableCamera
from webapp.web.commits import commit, number_field, perform, set_current_match, tap
from webapp.web.hosting import once_per_request
from webapp.web.services import services

if TYPE_CHECKING:
    from webapp.web.camera.frames import Digested

blueprint = Blueprint("camera", __name__)

_TAKEN, _SEND_THE_PICTURE, _SEND_AGAIN = 423, 410, 503


@blueprint.app_template_global()
def is_camera() -> bool:
    camera = services.cameras.get(g.match.id)
    return camera is not None and camera.device == g.device


@dataclass(frozen=True)
class News:
    """What the clock page says of the camera."""

    last_turn: Sighting | None
    caught_up: bool
    fault_stands: bool
    began: MarkedTable | None


@blueprint.app_template_global()
def camera_news() -> News | None:
    camera = services.cameras.get(g.match.id)
    if not (camera and camera.device and g.match.is_playing):
        return None
    last_turn, thread = _last_turn(), camera.thread_in(g.match)
    if not thread:
        return News(last_turn, False, False, None)
    waved_off = not last_turn or last_turn.waved_off
    # Until the camera has heard of a wave-off, its start is still the table before the fault.
    began = None if thread.fault_stands and waved_off else thread.began
    return News(last_turn, True, thread.fault_stands and not waved_off, began)


@blueprint.app_template_global()
def camera_cue(news: News | None) -> str:
    """Differs whenever, within one turn, the server needs to hear from the camera again."""
    waved_off = bool(news and news.last_turn and news.last_turn.waved_off)
    return f"{g.log.stamp(GAME)} {g.game.position.begun} {waved_off}"


def _last_turn() -> Sighting | None:
    return services.sightings.get(g.match, g.game.position.stamp)


@blueprint.get("/camera")
def show() -> str:
    """Browsers give a camera's stream only to a page that came over HTTPS or from their own machine."""
    network, name = services.hosting.network, urlsplit(request.host_url).hostname or ""
    origin = None if request.is_secure or network.is_loopback(name) else network.secure_origin(name)
    return render_template(
        "camera/start.html",
        secure_page=origin and origin + url_for(".show", key=g.match.key),
        camera=services.cameras.get(g.match.id),
    )


@blueprint.post("/camera/start")
@tap
def start() -> str:
    if not is_camera():
        services.cameras.put(g.match.id, TableCamera(g.device))
        services.hosting.photos.warm_up(g.game.rules)
    return url_for("match.clock.show")


@blueprint.post("/camera/stop")
@tap
def stop() -> str:
    services.cameras.put(g.match.id, TableCamera(NOBODY))
    return url_for(".show")


@blueprint.post("/camera/wave-off")
@tap
def wave_off() -> str:
    sighting = services.sightings.get(g.match, number_field("ended"))
    if sighting and sighting.outcome == "fault":
        services.sightings.save(g.match, replace(sighting, waved_off=True))
    return url_for("match.clock.show")


@blueprint.post("/camera/frames")
def report() -> Response:
    """A frame that the server already has comes by its name alone: the table still looks like that."""
    # A restart forgets the camera, and the first to report is it again.
    camera, game = once_per_request("camera", lambda: (services.cameras.get(g.match.id), g.game.stamp))
    if camera and camera.device != g.device:
        abort(_TAKEN)
    if not g.match.is_playing:
        return Response(status=204)
    digested = _digested(camera or TableCamera(g.device))

    def store() -> str:
        if services.cameras.get(g.match.id) is not camera or g.game.stamp != game or not g.match.is_playing:
            abort(_SEND_AGAIN)
        followed, present = digested.followed, (camera or TableCamera(g.device)).after(digested)
        if followed.sighting:
            services.sightings.add(g.match, followed.sighting, present.pictures[digested.view.name])
        perform(KeepSeenTable(followed.following.thread.turn, followed.to_keep, followed.sighting), Seen())
        services.cameras.put(g.match.id, present)
        return url_for(".viewfinder")

    return commit(store)


def _digested(camera: TableCamera) -> "Digested":
    name, turn, clear = str(number_field("frame")), number_field("turn"), "clear" in request.form
    rested_at = number_field("rested_at", 10**15) / 1000
    photos, known, jpeg = services.hosting.photos, camera.latest and camera.latest.view, None
    if upload := request.files.get("photo"):
        reading, jpeg = photos.read(upload.read(), upload.filename or "?", g.game.rules, None)
        set_current_match(services.matches.log(g.match.id))
    elif not known or known.name != name:
        abort(_SEND_THE_PICTURE)

    from vision.tracking import View
    from webapp.game.camera.following import CameraFrame
    from webapp.web.camera.frames import digest

    now, last_turn = services.hosting.now(), _last_turn()
    situation = Situation.of(g.log, now, waved_off=bool(last_turn and last_turn.waved_off))
    frame = CameraFrame(
        known if known and not jpeg else View(reading, name=name), clear, turn, now - rested_at
    )
    return photos.run(partial(digest, camera.following, situation, frame, jpeg))


@blueprint.get("/camera/viewfinder")
def viewfinder() -> str:
    camera = services.cameras.get(g.match.id)
    return render_template("camera/viewfinder.html", latest=camera and camera.latest)


@blueprint.get("/camera/frames/<int:frame>.jpg")
def picture(frame: int) -> Response:
    camera = services.cameras.get(g.match.id) or abort(404)
    return Response(camera.pictures.get(str(frame)) or abort(404), mimetype="image/jpeg")

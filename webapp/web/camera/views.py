"""The table camera: becoming it, its frames, and waving off what it found."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from flask import Blueprint, abort, g, render_template, request, url_for
from flask_babel import gettext as _
from werkzeug import Response

from vision.photo_errors import PhotoError
from webapp.game.camera.commands import KeepSeenTable
from webapp.game.camera.sightings import MarkedTable, Sighting
from webapp.game.camera.situation import Situation, camera_turn, endings
from webapp.game.commands import Seen
from webapp.game.topics import GAME
from webapp.web.camera.cameras import NOBODY, TableCamera
from webapp.web.commits import commit, number_field, perform, set_current_match, tap
from webapp.web.hosting import once_per_request
from webapp.web.refusals import Refusal
from webapp.web.services import services

if TYPE_CHECKING:
    from webapp.web.camera.frames import TrackedFrame

blueprint = Blueprint("camera", __name__)

_TAKEN, _SEND_THE_PICTURE, _SEND_AGAIN = 423, 410, 503
_SILENT_SECONDS = 12


@blueprint.app_template_global()
def is_camera() -> bool:
    camera = services.cameras.get(g.match.id)
    return camera is not None and camera.device == g.device


@dataclass(frozen=True)
class News:
    """What the clock page says of the camera."""

    last_turn: Sighting | None
    fault: Sighting | None
    """The latest, while it stands. It is stored, so that it outlasts the camera and the server."""
    at_fault: str
    began: MarkedTable | None


@blueprint.app_template_global()
def camera_news() -> News | None:
    if not g.match.is_playing:
        return None
    camera, turn, fault = services.cameras.get(g.match.id), camera_turn(g.log), _latest_fault()
    last_turn, fault = services.sightings.get(g.match, turn), fault if fault and fault.stands else None
    if not ((camera and camera.device) or fault):
        return None
    result = camera.latest.result if camera and camera.latest and camera.latest.result.turn == turn else None
    # Until the camera has heard of a wave-off, its start is still the table before the fault.
    is_outdated = result and result.state[turn].unsettled and _is_waved_off()
    seat = next((ending.seat for ending in endings(g.log) if fault and ending.ended == fault.ended), 0)
    began = result.began if result and not is_outdated else None
    return News(last_turn, fault, g.game.players[seat], began)


@blueprint.app_template_global()
def camera_cue() -> tuple[int, str]:
    """The turn, and what differs whenever the server needs to hear from the camera again within it."""
    return camera_turn(g.log), f"{g.log.stamp(GAME)} {g.game.position.begun} {_is_waved_off()} {is_camera()}"


@blueprint.after_app_request
def _tell_of_silence(response: Response) -> Response:
    """Every clock asks for its page every few seconds, and the camera's own asking is its sign of life."""
    if request.endpoint != "match.clock.show" or "version" not in g or not g.match.is_playing:
        return response
    camera, now = services.cameras.get(g.match.id), services.hosting.now()
    if is_camera():
        services.cameras.heard[g.match.id] = now
    if camera:
        is_behind = not camera.latest or camera.latest.result.turn != camera_turn(g.log)
        quiet = now - services.cameras.heard.get(g.match.id, now), is_behind * g.game.clock.spent(now)
        is_silent = bool(camera.device) and max(quiet) > _SILENT_SECONDS
    else:
        is_silent = services.sightings.any_in(g.match)
    if is_silent:
        response.headers["X-Camera-Silent"] = "yes"
    return response


def _latest_fault() -> Sighting | None:
    def is_in_play(ended: int) -> bool:
        return ended in (ending.ended for ending in endings(g.log))

    return services.sightings.latest_fault(g.match, is_in_play)


def _is_waved_off() -> bool:
    """Whether the latest fault was, and no table has been laid since."""
    fault = _latest_fault()
    later = (
        ending.ended for ending in takewhile(lambda each: fault and each.ended != fault.ended, endings(g.log))
    )
    sightings = (services.sightings.get(g.match, ended) for ended in later)
    return bool(fault and fault.waved_off and all(each and each.outcome == "unchanged" for each in sightings))


@blueprint.get("/camera")
def show() -> str:
    """Browsers give a camera's stream only to a page that came over HTTPS or from their own machine."""
    network, name = services.hosting.network, urlsplit(request.host_url).hostname or ""
    origin = None if request.is_secure or network.is_loopback(name) else network.secure_origin(name)
    return render_template(
        "camera/start.html",
        secure_page=origin and origin + url_for(".show", key=(g.night if g.table else g.match).key),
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
    frame = _tracked(camera or TableCamera(g.device))

    def store() -> str:
        if services.cameras.get(g.match.id) is not camera or g.game.stamp != game or not g.match.is_playing:
            abort(_SEND_AGAIN)
        result, present, fault = frame.result, (camera or TableCamera(g.device)).after(frame), _latest_fault()
        if (
            fault
            and fault.stands
            and result.valid_table is not None
            and fault.is_put_right_by(result.valid_table)
        ):
            services.sightings.save(g.match, replace(fault, put_right=True))
        if result.sighting:
            services.sightings.add(g.match, result.sighting, present.pictures[frame.view.name])
        perform(KeepSeenTable(result.turn, result.to_keep, result.sighting), Seen())
        services.cameras.put(g.match.id, present)
        return url_for(".viewfinder")

    return commit(store)


def _tracked(camera: TableCamera) -> "TrackedFrame":
    name, turn, clear = str(number_field("frame")), number_field("turn"), "clear" in request.form
    rested_at = number_field("rested_at", 10**15) / 1000
    photos, known, jpeg = services.hosting.photos, camera.latest and camera.latest.view, None
    if upload := request.files.get("photo"):
        try:
            reading, jpeg = photos.read(upload.read(), upload.filename or "?", g.game.rules, None)
        except PhotoError as error:
            if error.code == "too_dark":  # The usual advice names a flash.
                raise Refusal(_("More light would help."), 422) from error
            raise
        set_current_match(services.matches.log(g.match.id))
    elif not known or known.name != name:
        abort(_SEND_THE_PICTURE)

    from vision.joining.view import View
    from webapp.game.camera.turn_tracking import CameraFrame
    from webapp.web.camera.frames import tracked

    now = services.hosting.now()
    frame = CameraFrame(
        known if known and not jpeg else View(reading, name=name), clear, turn, now - rested_at
    )
    return photos.run(partial(tracked, camera.state, Situation.of(g.log, now, _is_waved_off()), frame, jpeg))


@blueprint.get("/camera/viewfinder")
def viewfinder() -> str:
    camera = services.cameras.get(g.match.id)
    return render_template("camera/viewfinder.html", latest=camera and camera.latest)


@blueprint.get("/camera/frames/<int:frame>.jpg")
def picture(frame: int) -> Response:
    camera = services.cameras.get(g.match.id) or abort(404)
    return Response(camera.pictures.get(str(frame)) or abort(404), mimetype="image/jpeg")

"""Which checks, and which seat, belong to the device that asks."""

from itertools import islice
from urllib.parse import quote

from flask import abort, g, redirect, request, url_for
from werkzeug import Response

from webapp.game.checks.check import Ask, Check, Question, SharedTurn
from webapp.game.checks.verdicts import has_outlived_its_turn
from webapp.game.topics import TURN
from webapp.web.cookies import remember
from webapp.web.services import services

_PLAYER_COOKIE = "meldcam_player"


def own_check(check_id: int) -> Check:
    """A check opens only on the device that made it. Not even the host sees another's rack."""
    check = services.checks.get(g.match, check_id)
    if not check or check.device != g.device:
        abort(404)
    if is_closed(check):
        abort(redirect(url_for("match.clock.show"), 303))
    return check


def recent_checks(asks: tuple[Ask, ...]) -> list[Check]:
    own = services.checks.of_device(g.match, g.device)
    wanted = (check for check in own if check.question.ask in asks and check.draft.rows)
    return list(islice((check for check in wanted if not is_closed(check)), 3))


def is_shared_device() -> bool:
    """The host's is the table's clock, or the only one there is."""
    return bool(g.is_host)


def shared_turn() -> SharedTurn | None:
    """A rack that is counted from Home belongs to the turn of the latest match."""
    if not is_shared_device():
        return None
    latest = services.matches.played(most=1) if g.match.practice else ()
    log = services.matches.log(latest[0].id) if latest else g.log
    return (log.match.id, log.stamp(TURN)) if log else None


def is_closed(check: Check) -> bool:
    return has_outlived_its_turn(check, g.match, shared_turn())


def own_seat() -> int:
    """That of the player on turn, unless this phone has asked out of turn, and so is another's own."""
    own = (seat for seat, name in g.game.seated.items() if quote(name) == request.cookies.get(_PLAYER_COOKIE))
    seat: int = g.game.position.seat
    return seat if is_shared_device() else next(own, seat)


def remembering_player(response: Response, question: Question) -> Response:
    if question.ask == "hint" and question.seat != own_seat():
        is_out_of_turn = question.seat != g.game.position.seat
        remember(response, _PLAYER_COOKIE, quote(question.player) * is_out_of_turn)
    return response


def own_or_shown(check_id: int) -> Check:
    shown = services.checks.get(g.match, check_id) if check_id == g.game.position.shown else None
    return shown or own_check(check_id)

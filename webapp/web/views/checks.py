"""Rulings, hints and racks: photographing or tapping in pieces, and acting on the verdict."""

from dataclasses import replace
from typing import get_args
from urllib.parse import quote

from flask import Blueprint, abort, g, render_template, request, url_for
from flask_babel import gettext as _
from werkzeug import Response

from webapp.game.checks import TABLE_ASKS, Ask, Check, Question
from webapp.game.commands import Seen, rulings
from webapp.game.draft import Draft
from webapp.game.refusals import Refused
from webapp.game.verdicts import advise, judge
from webapp.web import sentences
from webapp.web.commits import attempt, commit, earlier_answer, number_field, optional_number, perform, tap
from webapp.web.cookies import remember
from webapp.web.refusals import Refusal
from webapp.web.samples import samples
from webapp.web.services import services

blueprint = Blueprint("checks", __name__)

_PLAYER_COOKIE = "meldcam_player"


def own_check(check_id: int) -> Check:
    """A check opens only on the device that made it. Not even the host sees another's rack."""
    check = services.checks.get(g.match, check_id)
    if not check or check.device != g.device:
        abort(404)
    return check


def _recent(asks: tuple[Ask, ...]) -> list[Check]:
    own = services.checks.of_device(g.match, g.device)
    return [check for check in own if check.question.ask in asks and check.draft.rows][:3]


@blueprint.get("/ruling")
def ruling() -> str:
    usable = [s for s in samples().values() if s.suits(g.game.rules) and s.ask in TABLE_ASKS]
    return render_template("ruling.html", recent=_recent(TABLE_ASKS), samples=usable)


@blueprint.get("/hint")
def hint() -> str:
    return render_template("hint.html", recent=_recent(("hint",)), own_seat=_own_seat())


def _own_seat() -> int:
    """That of the player who last took a hint on this device, or else of the one on turn."""
    own = (seat for seat, name in g.game.seated.items() if quote(name) == request.cookies.get(_PLAYER_COOKIE))
    seat: int = next(own, g.game.position.seat)
    return seat


def _remembering_player(response: Response, question: Question) -> Response:
    if question.ask == "hint" and "seat" in request.form:
        remember(response, _PLAYER_COOKIE, quote(question.player))
    return response


def _ask(allowed: tuple[Ask, ...]) -> Ask:
    return next((ask for ask in allowed if ask == request.form["ask"]), None) or abort(400)


def _question() -> Question:
    """As the game stands when the photo arrives, which may not be so once it has been read."""
    ask, seat = _ask(get_args(Ask)), None
    if ask == "hint":
        rulings.require_hints(g.match)
        seat = number_field("seat") if "seat" in request.form else _own_seat()
    elif ask == "score":
        seat = number_field("seat")
    question = Question.asked(ask, g.game, services.hosting.now(), seat)
    return replace(question, for_hint=optional_number("for_hint"), sample="sample" in request.form)


def _sent_photo() -> tuple[bytes, str] | None:
    if "sample" in request.form:
        sample = samples().get(request.form["sample"]) or abort(404)
        return sample.path.read_bytes(), sample.path.name
    upload = request.files.get("photo")
    return None if upload is None else (upload.read(), (upload.filename or "?")[-80:])


@blueprint.post("/checks")
def create() -> Response:
    if answer := earlier_answer():
        return answer
    game, question, rules, jpeg = g.game, _question(), g.game.rules, None
    if photo := _sent_photo():
        reading, jpeg = services.hosting.photos.read(*photo, rules, g.match.id)
        if not reading.pieces:
            advice = dict.fromkeys(map(sentences.advice, reading.cautions))
            raise Refusal(" ".join([_("No pieces were found in that photo."), *advice]), 422)
        draft = Draft.of_photo(reading, question.place, rules)
    else:
        draft = question.blank_draft()

    def store() -> str:
        if g.game.stamp != game.stamp:
            raise Refused("moved_on")
        check = services.checks.add(g.match, g.device, question, draft, jpeg)
        if question.ask == "hint":
            perform(rulings.TakeHint(question.seat), Seen())
        return url_for("match.checks.show", check_id=check.id)

    return _remembering_player(commit(store), question)


@blueprint.get("/checks/<int:check_id>")
def show(check_id: int) -> str:
    check, table = own_check(check_id), None
    if check.question.ask == "hint":
        table = check.table_for_hint(g.match)
        verdict = advise(check, table or (), services.hosting.solve)
    else:
        verdict = judge(check)
    is_fresh = check.is_of_this_turn(g.match)
    can_keep = is_fresh and rulings.is_keepable(check)
    return render_template(
        "check.html",
        check=check,
        verdict=verdict,
        is_fresh=is_fresh,
        can_keep=can_keep,
        rival=rulings.rival_table(g.match, check) if can_keep else None,
        lacking=rulings.lacking_pieces(g.match, check) if can_keep else (),
        table_for_hint=table,
    )


@blueprint.get("/checks/<int:check_id>/photo.jpg")
def photo(check_id: int) -> Response:
    is_shown = check_id == g.game.position.shown
    check = services.checks.get(g.match, check_id) if is_shown else own_check(check_id)
    jpeg = (check and services.checks.photo(check)) or abort(404)
    return Response(jpeg, mimetype="image/jpeg")


@blueprint.post("/checks/<int:check_id>/question")
@tap
def rephrase(check_id: int) -> str:
    check, form = own_check(check_id), request.form
    question, game = check.question, g.match.stamped(check.game) or abort(404)
    if "ask" in form and question.place == "table":
        question = replace(question, ask=_ask(TABLE_ASKS), alone=optional_number("alone"))
    if "seat" in form and question.place == "rack":
        question = question.about(game, number_field("seat"))
    if "opening" in form:
        question = replace(question, opening=form["opening"] == "yes")
    if "vouched" in form:
        question = replace(question, vouched=True)
    if "late" in form:
        question = question.about_previous_turn(game)
    if question != check.question:
        perform(rulings.ChangeCheck(check))
        services.checks.save_question(check, question)
    return url_for(".show", check_id=check_id)


@blueprint.post("/checks/<int:check_id>/tablet")
@tap
def put_on_tablet(check_id: int) -> str:
    check = own_check(check_id)
    attempt(rulings.ShowRuling(check if request.form["show"] == "yes" else None))
    return url_for(".show", check_id=check_id)


@blueprint.post("/checks/<int:check_id>/accept")
@tap
def keep(check_id: int) -> str:
    check = own_check(check_id)
    perform(rulings.KeepTable(check, anyway="anyway" in request.form))
    if check.question.for_hint:
        return url_for(".show", check_id=check.question.for_hint)
    return url_for("match.clock.show")


@blueprint.post("/checks/<int:check_id>/opened")
@tap
def mark_opened(check_id: int) -> str:
    attempt(rulings.CreditOpening(own_check(check_id), optional_number("seat")))
    return url_for("match.clock.show")

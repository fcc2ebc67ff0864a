"""Rulings, hints and racks: photographing or tapping in pieces, and acting on the verdict."""

from contextlib import suppress
from dataclasses import replace
from typing import get_args
from urllib.parse import quote

from flask import Blueprint, abort, g, render_template, request, url_for
from werkzeug import Response

from webapp.game.checks import commands as rulings
from webapp.game.checks.check import TABLE_ASKS, Ask, Check, Question
from webapp.game.checks.corrections import Replace
from webapp.game.checks.draft import Draft
from webapp.game.checks.likely_question import likely_question
from webapp.game.checks.verdicts import advise, judge, public_numbers
from webapp.game.commands import Seen
from webapp.game.match.commands.scoring import CountRack
from webapp.game.refusals import Refused, Stale
from webapp.web.checks import photos
from webapp.web.checks.advice import advice
from webapp.web.checks.samples import samples
from webapp.web.commits import attempt, commit, earlier_answer, number_field, optional_number, perform, tap
from webapp.web.cookies import remember
from webapp.web.hosting import once_per_request
from webapp.web.refusals import Refusal, no_pieces
from webapp.web.services import services

blueprint = Blueprint("checks", __name__)
blueprint.add_app_template_filter(advice)
blueprint.add_app_template_global(public_numbers)

_PLAYER_COOKIE = "meldcam_player"


def own_check(check_id: int) -> Check:
    """A check opens only on the device that made it. Not even the host sees another's rack."""
    check = services.checks.get(g.match, check_id)
    if not check or check.device != g.device:
        abort(404)
    return check


def recent_checks(asks: tuple[Ask, ...]) -> list[Check]:
    own = services.checks.of_device(g.match, g.device)
    return [check for check in own if check.question.ask in asks and check.draft.rows][:3]


@blueprint.get("/ruling")
def ruling() -> str:
    usable = [s for s in samples().values() if s.suits(g.game.rules) and s.ask in TABLE_ASKS]
    return render_template("checks/ruling.html", recent=recent_checks(TABLE_ASKS), samples=usable)


def own_seat() -> int:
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


def _is_left_to_app() -> bool:
    """Whether the question is to be worked out from the photo and the game."""
    return request.form["ask"] == "likely"


def _question() -> Question:
    """As the game stands when the photo arrives, which may not be so once it has been read."""
    ask, seat = "melds" if _is_left_to_app() else _ask(get_args(Ask)), None
    if ask == "hint":
        rulings.require_hints(g.match)
        seat = number_field("seat") if "seat" in request.form else own_seat()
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
    game, question = once_per_request("question", lambda: (g.game, _question()))
    rules, jpeg = game.rules, None
    if photo := _sent_photo():
        reading, jpeg = services.hosting.photos.read(*photo, rules, g.match.id)
        if not reading.pieces:
            raise Refusal(no_pieces(reading.cautions), 422)
        draft = Draft.of_photo(reading, question.place, rules)
        if _is_left_to_app():
            question = likely_question(question, draft.melds(rules), game)
    else:
        draft = question.blank_draft()

    def store() -> str:
        if g.game.stamp != game.stamp:
            raise Refused("moved_on")
        check = services.checks.add(g.match, g.device, question, draft, jpeg)
        return _follow_up(check)

    return _remembering_player(commit(store), question)


def _follow_up(check: Check) -> str:
    """Does what a new check was plainly made for, and returns the page to show next."""
    question = check.question
    if question.ask == "hint":
        perform(rulings.TakeHint(question.seat), Seen())
    elif question.ask == "score" and "onward" in request.form and judge(check).state == "legal":
        with suppress(Stale):
            perform(CountRack(check))
            return url_for("match.scores.show", number=g.game.number)
    elif g.game.position.challenged and check.is_of_this_turn(g.match) and _is_left_to_app():
        perform(rulings.ShowRuling(check), Seen())
    return url_for("match.checks.show", check_id=check.id)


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
        "checks/check.html",
        check=check,
        verdict=verdict,
        is_fresh=is_fresh,
        can_keep=can_keep,
        rival=rulings.rival_table(g.match, check) if can_keep else None,
        lacking=rulings.lacking_pieces(g.match, check) if can_keep else (),
        table_for_hint=table,
    )


def _own_or_shown(check_id: int) -> Check:
    shown = services.checks.get(g.match, check_id) if check_id == g.game.position.shown else None
    return shown or own_check(check_id)


@blueprint.app_template_global()
def shown_photo_address(check: Check) -> str:
    """It changes when a row is moved to or from a rack, so that the tablet fetches the photo again."""
    return url_for("match.checks.photo", check_id=check.id, masked=len(public_numbers(check)))


@blueprint.get("/checks/<int:check_id>/photo.jpg")
def photo(check_id: int) -> Response:
    check = _own_or_shown(check_id)
    jpeg = services.checks.photo(check) or abort(404)
    if check.device != g.device or "masked" in request.args:
        jpeg = photos.for_all(jpeg, check)
    return Response(jpeg, mimetype="image/jpeg")


@blueprint.post("/checks/<int:check_id>/question")
@tap
def rephrase(check_id: int) -> str:
    check, form = own_check(check_id), request.form
    question, game = check.question, g.match.stamped(check.game) or abort(404)
    if "ask" in form and question.place == "table":
        # A photo that shows no table may be asked about as the rack that it is.
        allowed: tuple[Ask, ...] = TABLE_ASKS if judge(check).rows else (*TABLE_ASKS, "rack")
        question = replace(question, ask=_ask(allowed), alone=optional_number("alone"))
        if question.place == "rack" and check.draft.rows:
            as_rack = Replace(Draft.of_photo(check.draft.reading(), "rack", check.rules))
            services.checks.save_corrections(check, check.corrections.after(as_rack))
    if "seat" in form and question.place == "rack":
        question = question.about(game, number_field("seat"))
    if "opening" in form:
        question = replace(question, opening=form["opening"] == "yes")
    if "vouched" in form:
        question = replace(question, vouched=True)
    if "late" in form:
        question = (
            question.about_current_turn(game) if form["late"] == "no" else question.about_previous_turn(game)
        )
    _save_question(check, question)
    return url_for(".show", check_id=check_id)


@blueprint.post("/checks/<int:check_id>/alone")
@tap
def single_out(check_id: int) -> str:
    """Asks about the row of the piece `number` alone, or with none about the whole table again."""
    check = _own_or_shown(check_id)
    if check.question.place == "table":
        _save_question(check, replace(check.question, alone=optional_number("number")))
    on_clock = check.device != g.device or "on_clock" in request.args
    return url_for("match.clock.show") if on_clock else url_for(".show", check_id=check_id)


def _save_question(check: Check, question: Question) -> None:
    if question == check.question:
        return
    perform(rulings.ChangeCheck(check))
    if question.place == "rack" and g.game.position.shown == check.id:
        perform(rulings.ShowRuling(None), Seen())
    services.checks.save_question(check, question)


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

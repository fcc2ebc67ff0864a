"""Rulings, hints and racks: photographing or tapping in pieces, and showing the verdict."""

from contextlib import suppress
from dataclasses import replace
from typing import get_args

from flask import Blueprint, abort, g, render_template, request, url_for
from werkzeug import Response

from webapp.game.checks import commands as rulings
from webapp.game.checks.check import TABLE_ASKS, Ask, Check, Question
from webapp.game.checks.draft import Draft
from webapp.game.checks.likely_question import likely_question
from webapp.game.checks.verdicts import advise, judge, public_numbers
from webapp.game.commands import Seen
from webapp.game.match.commands.scoring import CountRack
from webapp.game.refusals import Refused, Stale
from webapp.web.checks import photos
from webapp.web.checks.acting import ask_field, give_to_hint
from webapp.web.checks.advice import advice
from webapp.web.checks.own import (
    is_closed,
    own_check,
    own_or_shown,
    own_seat,
    recent_checks,
    remembering_player,
    shared_turn,
)
from webapp.web.checks.samples import samples
from webapp.web.commits import commit, earlier_answer, number_field, optional_number, perform
from webapp.web.hosting import once_per_request
from webapp.web.refusals import Refusal, no_pieces
from webapp.web.services import services

blueprint = Blueprint("checks", __name__)
blueprint.add_app_template_filter(advice)
blueprint.add_app_template_global(public_numbers)


@blueprint.get("/ruling")
def ruling() -> str:
    usable = [s for s in samples().values() if s.suits(g.game.rules) and s.ask in TABLE_ASKS]
    return render_template("checks/ruling.html", recent=recent_checks(TABLE_ASKS), samples=usable)


def _is_left_to_app() -> bool:
    """Whether the question is to be worked out from the photo and the game."""
    return request.form["ask"] == "likely"


def _question() -> Question:
    """As the game stands when the photo arrives, which may not be so once it has been read."""
    ask, seat = "melds" if _is_left_to_app() else ask_field(get_args(Ask)), None
    if ask == "hint":
        rulings.require_hints(g.match)
        seat = number_field("seat") if "seat" in request.form else own_seat()
    elif ask == "score":
        seat = number_field("seat")
    question = Question.asked(ask, g.game, services.hosting.now(), seat)
    if "sample" in request.form:  # Its pieces are nobody's.
        return replace(question, sample=True, turns_played=0, most_held=())
    question = replace(question, shared_turn=shared_turn())
    if g.match.practice:
        return replace(question, most_held=())
    return replace(question, for_hint=optional_number("for_hint"), hint_step=1)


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
    else:
        draft = question.blank_draft()
    if _is_left_to_app() and photo:
        question = likely_question(question, draft.melds(rules), game)
    elif _is_left_to_app():
        question = replace(question, opening=likely_question(question, (), game).opening)

    def store() -> str:
        if g.game.stamp != game.stamp:
            raise Refused("moved_on")
        check = services.checks.add(g.match, g.device, question, draft, jpeg)
        return _follow_up(check)

    return remembering_player(commit(store), question)


def _follow_up(check: Check) -> str:
    """Does what a new check was plainly made for, and returns the page to show next."""
    question = check.question
    if question.ask == "hint":
        perform(rulings.TakeHint(question.seat, question.hint_step), Seen())
    elif question.for_hint and check.draft.size and judge(check).state == "legal" and judge(check).is_whole:
        return give_to_hint(check, question.for_hint)
    elif "remember" in request.form:
        with suppress(Refused):  # The ruling says why not.
            perform(rulings.KeepTable(check, only_remember=True), Seen())
            return url_for("match.clock.show")
    elif question.ask == "score" and "onward" in request.form and judge(check).state == "legal":
        with suppress(Stale):
            perform(CountRack(check))
            return url_for("match.scores.show", number=g.game.number)
    elif g.game.position.challenged and check.is_of_this_turn(g.match) and _is_for_all():
        perform(rulings.ShowRuling(check), Seen())
    return url_for("match.checks.show", check_id=check.id)


def _is_for_all() -> bool:
    return _is_left_to_app() and "private" not in request.form


@blueprint.get("/checks/<int:check_id>")
def show(check_id: int) -> str:
    check, table = own_check(check_id), None
    if check.question.ask == "hint":
        table = check.table_for_hint(g.match)
        verdict = advise(check, table.melds if table else (), services.hosting.solve)
    else:
        verdict = judge(check)
    is_fresh = check.is_of_this_turn(g.match)
    can_keep = is_fresh and rulings.is_keepable(check)
    is_close_up = check.question.ask in ("melds", "opening") and g.game.position.table.lacking_from(
        verdict.table
    )
    is_built_on = check.question.for_hint or (is_fresh and check.id == g.game.position.table.photo)
    can_remember = can_keep and not (is_close_up or check.question.for_hint)
    return render_template(
        "checks/check.html",
        check=check,
        verdict=verdict,
        is_fresh=is_fresh,
        can_keep=can_keep,
        can_remember=can_remember,
        can_accept=can_keep and rulings.is_acceptable(check, g.game),
        rival=rulings.rival_table(g.match, check) if can_remember else None,
        lacking=rulings.lacking_pieces(g.match, check) if can_remember else (),
        table_for_hint=table,
        questions_open=verdict.to_be_whole if is_built_on else verdict.questions,
    )


@blueprint.app_template_global()
def kept_check() -> Check | None:
    """The one whose photo shows the kept table, unless it has been deleted."""
    check = services.checks.get(g.match, g.game.position.table.photo or 0)
    return check if check and check.question.place == "table" and check.game == g.game.stamp else None


@blueprint.app_template_global()
def shown_photo_address(check: Check) -> str:
    """It changes when a row is moved to or from a rack, so that the tablet fetches the photo again."""
    return url_for("match.checks.photo", check_id=check.id, masked=len(public_numbers(check)))


@blueprint.get("/checks/<int:check_id>/photo.jpg")
def photo(check_id: int) -> Response:
    kept = kept_check() if check_id == g.game.position.table.photo else None
    check = kept or own_or_shown(check_id)
    jpeg = services.checks.photo(check) or abort(404)
    if check.device != g.device or "masked" in request.args or is_closed(check):
        jpeg = photos.for_all(jpeg, check)
    return Response(jpeg, mimetype="image/jpeg")

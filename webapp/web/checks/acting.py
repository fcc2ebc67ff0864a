"""What a player does with a check: asks it something else, shows it, or accepts it."""

from dataclasses import replace

from flask import Blueprint, abort, g, request, url_for

from webapp.game.checks import commands as rulings
from webapp.game.checks.check import TABLE_ASKS, Ask, Check, Question
from webapp.game.checks.corrections import Replace
from webapp.game.checks.draft import Draft
from webapp.game.checks.verdicts import judge
from webapp.game.commands import Seen
from webapp.game.match.game import HINT_STEPS
from webapp.game.match.position import KeptTable
from webapp.game.refusals import Refused
from webapp.web.checks.own import (
    own_check,
    own_or_shown,
)
from webapp.web.commits import attempt, number_field, optional_number, perform, tap
from webapp.web.services import services

blueprint = Blueprint("acting", __name__)


@blueprint.post("/checks/<int:check_id>/question")
@tap
def rephrase(check_id: int) -> str:
    check, form = own_check(check_id), request.form
    question, game = check.question, g.match.stamped(check.game) or abort(404)
    if "ask" in form and question.place == "table":
        # A photo that shows no table may be asked about as the rack that it is.
        allowed: tuple[Ask, ...] = TABLE_ASKS if judge(check).rows else (*TABLE_ASKS, "rack")
        question = replace(question, ask=ask_field(allowed), alone=optional_number("alone"))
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
    return url_for("match.checks.show", check_id=check_id)


@blueprint.post("/checks/<int:check_id>/alone")
@tap
def single_out(check_id: int) -> str:
    """Asks about the row of the piece `number` alone, or with none about the whole table again.

    Where an opening is to be pointed out, it adds that meld to it, or takes it out again.
    """
    check, number = own_or_shown(check_id), optional_number("number")
    if number in dict(judge(check).to_pick):
        picked = {*check.question.picked} ^ {number_field("number")}
        # Melds are tapped faster than pages come back, and one tap overwrites no other.
        _save_question(check, replace(check.question, picked=tuple(sorted(picked))), Seen())
    elif check.question.place == "table":
        _save_question(check, replace(check.question, alone=number))
    on_clock = check.device != g.device or "on_clock" in request.args
    return url_for("match.clock.show") if on_clock else url_for("match.checks.show", check_id=check_id)


def _save_question(check: Check, question: Question, seen: Seen | None = None) -> None:
    if question == check.question:
        return
    perform(rulings.ChangeCheck(check), seen)
    if question.place == "rack" and g.game.position.shown == check.id:
        perform(rulings.ShowRuling(None), Seen())
    services.checks.save_question(check, question)


@blueprint.post("/checks/<int:check_id>/more")
@tap
def tell_more(check_id: int) -> str:
    """Of a hint."""
    check, step = own_check(check_id), number_field("step", HINT_STEPS + 1)
    if check.question.ask == "hint" and step > check.question.hint_step:
        _save_question(check, replace(check.question, hint_step=step))
        perform(rulings.TakeHint(check.question.seat, step), Seen())
    return url_for("match.checks.show", check_id=check_id)


@blueprint.post("/checks/<int:check_id>/tablet")
@tap
def put_on_tablet(check_id: int) -> str:
    check = own_check(check_id)
    attempt(rulings.ShowRuling(check if request.form["show"] == "yes" else None))
    return url_for("match.checks.show", check_id=check_id)


@blueprint.post("/checks/<int:check_id>/accept")
@tap
def keep(check_id: int) -> str:
    check = own_check(check_id)
    if check.question.for_hint:
        return give_to_hint(check, check.question.for_hint)
    perform(rulings.KeepTable(check, "anyway" in request.form, "remember" in request.form))
    return url_for("match.clock.show")


@blueprint.post("/checks/<int:check_id>/opened")
@tap
def mark_opened(check_id: int) -> str:
    attempt(rulings.CreditOpening(own_check(check_id), optional_number("seat")))
    return url_for("match.clock.show")


def give_to_hint(check: Check, hint_id: int) -> str:
    """The table may be in mid-move, so it never becomes the one to put back."""
    if not rulings.is_keepable(check):
        raise Refused("not_keepable")
    hint = own_check(hint_id)
    table = KeptTable(judge(check).sure_melds, is_whole=judge(check).is_whole)
    _save_question(hint, replace(hint.question, hint_table=table))
    return url_for("match.checks.show", check_id=hint_id)


def ask_field(allowed: tuple[Ask, ...]) -> Ask:
    return next((ask for ask in allowed if ask == request.form["ask"]), None) or abort(400)

"""Rulings, hints and racks: photographing or tapping in pieces, and acting on the verdict."""

from dataclasses import replace
from typing import get_args

from flask import Blueprint, abort, g, render_template, request, url_for
from flask_babel import gettext as _
from werkzeug import Response

from scorer import Table
from webapp.game.draft import Draft
from webapp.game.match import TABLE_ASKS, Ask, Check, Question
from webapp.game.play import Play
from webapp.game.verdicts import Verdict, judge
from webapp.web import sentences
from webapp.web.commits import commit, earlier_answer, number_field, tap
from webapp.web.refusals import Refusal
from webapp.web.samples import samples
from webapp.web.services import services

blueprint = Blueprint("checks", __name__)


def own_check(check_id: int) -> Check:
    """A check opens only on the device that made it. Not even the host sees another's rack."""
    check = services.checks.get(g.match, check_id)
    if not check or check.device != g.device:
        abort(404)
    return check


def verdict_on(check: Check) -> Verdict:
    table = _table_for_hint(check) if check.question.ask == "hint" else None
    return judge(check.draft, check.question, g.match.rules, table or (), services.hosting.solve)


def _table_for_hint(check: Check) -> Table | None:
    play: Play = g.game.play
    return play.table.melds if play.table_is_current and check.game_id == g.game.id else None


def _recent(asks: tuple[Ask, ...]) -> list[Check]:
    own = services.checks.of_device(g.game, g.device)
    return [check for check in own if check.question.ask in asks and check.draft.rows][:3]


@blueprint.get("/ruling")
def ruling() -> str:
    usable = [s for s in samples().values() if s.suits(g.match.rules) and s.ask in TABLE_ASKS]
    return render_template("ruling.html", recent=_recent(TABLE_ASKS), samples=usable)


@blueprint.get("/hint")
def hint() -> str:
    return render_template("hint.html", recent=_recent(("hint",)))


def _ask(allowed: tuple[Ask, ...]) -> Ask:
    ask = next((ask for ask in allowed if ask == request.form["ask"]), None) or abort(400)
    if ask == "hint" and not g.match.hints:
        raise Refusal(_("This match is played without hints."), 403)
    return ask


def _question() -> Question:
    """As the game stands when the photo arrives, which may not be so once it has been read."""
    play, players, ask = g.game.play, len(g.match.players), _ask(get_args(Ask))
    seat = number_field("seat", players) if ask == "score" else play.seat(players)
    return Question(
        ask=ask,
        seat=seat,
        turn=play.turn,
        opening=seat not in play.opened,
        before=play.table if play.begun else None,
        vouched=play.clock.is_in_use(services.hosting.now()),
        for_hint=number_field("for_hint") if "for_hint" in request.form else None,
        sample="sample" in request.form,
    )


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
    game, question, rules, jpeg = g.game, _question(), g.match.rules, None
    if photo := _sent_photo():
        reading, jpeg = services.hosting.photos.read(*photo, rules, g.match.id)
        if not reading.pieces:
            advice = dict.fromkeys(map(sentences.advice, reading.cautions))
            raise Refusal(" ".join([_("No pieces were found in that photo."), *advice]), 422)
        draft = Draft.of_photo(reading, question.place, rules)
    else:
        # Tapping in a whole table starts from the last one.
        draft = Draft.of_table(
            question.before.melds if question.before and question.ask in ("turn", "table") else ()
        )

    def store() -> str:
        if g.game.id != game.id:
            raise _too_late()
        return url_for(
            "match.checks.show", check_id=services.checks.add(game, g.device, question, draft, jpeg)
        )

    return commit(store)


@blueprint.get("/checks/<int:check_id>")
def show(check_id: int) -> str:
    check = own_check(check_id)
    verdict = verdict_on(check)
    return render_template(
        "check.html",
        check=check,
        verdict=verdict,
        is_fresh=_is_fresh(check),
        can_accept=_can_accept(check, verdict),
        table_for_hint=_table_for_hint(check),
    )


@blueprint.get("/checks/<int:check_id>/photo.jpg")
def photo(check_id: int) -> Response:
    check = services.checks.get(g.match, check_id) if check_id == g.game.play.shown else own_check(check_id)
    jpeg = (check and services.checks.photo(check)) or abort(404)
    return Response(jpeg, mimetype="image/jpeg")


@blueprint.post("/checks/<int:check_id>/question")
@tap
def rephrase(check_id: int) -> str:
    check, form = own_check(check_id), request.form
    question = check.question
    if "ask" in form and question.place == "table":
        question = replace(question, ask=_ask(TABLE_ASKS))
    if "opening" in form:
        question = replace(question, opening=form["opening"] == "yes")
    if "vouched" in form:
        question = replace(question, vouched=True)
    if "late" in form and question.turns_unseen == 1:
        seat = (question.seat - 1) % len(g.match.players)
        question = replace(
            question, late=True, vouched=True, seat=seat, opening=seat not in g.game.play.opened
        )
    services.checks.save_question(check, question)
    return url_for(".show", check_id=check_id)


@blueprint.post("/checks/<int:check_id>/tablet")
@tap
def put_on_tablet(check_id: int) -> str:
    check = own_check(check_id)
    if check.question.place != "table" or check.game_id != g.game.id:
        abort(400)
    shown = check_id if request.form["show"] == "yes" else None
    services.matches.save_play(g.game, replace(g.game.play, shown=shown))
    return url_for(".show", check_id=check_id)


def _is_fresh(check: Check) -> bool:
    """Whether it was made in the turn that is being played."""
    same_turn = (check.game_id, check.question.turn) == (g.game.id, g.game.play.turn)
    return same_turn and not g.game.result and not g.match.practice


def _can_accept(check: Check, verdict: Verdict) -> bool:
    """Later turns are judged against an accepted table, so even a doubt that is harmless now bars it."""
    settled = not check.draft.doubtful_in("table")
    is_whole_table = check.question.ask in ("turn", "table")
    return is_whole_table and verdict.state in ("legal", "unjudged") and settled


def _too_late() -> Refusal:
    return Refusal(_("The game has moved on since that photo. Take a new one."), 409)


@blueprint.post("/checks/<int:check_id>/accept")
@tap
def accept(check_id: int) -> str:
    check, now = own_check(check_id), services.hosting.now()
    question, verdict, play = check.question, verdict_on(check), g.game.play
    if not _is_fresh(check):
        raise _too_late()
    if not _can_accept(check, verdict):
        raise Refusal(_("Only a valid table with no doubtful pieces can be kept."), 409)
    if question.ask == "turn" and verdict.state == "legal":
        play = play.with_opened(question.seat, True)
    if question.ask == "turn" and not question.late:
        play = play.next_turn(g.match.rules.turn_seconds, now)
    services.matches.save_undoably(g.game, play.with_table(check.draft.table()), now)
    if question.for_hint:
        return url_for(".show", check_id=question.for_hint)
    return url_for("match.clock.show")


@blueprint.post("/checks/<int:check_id>/opened")
@tap
def mark_opened(check_id: int) -> str:
    check = own_check(check_id)
    if not _is_fresh(check):
        raise _too_late()
    services.matches.save_undoably(
        g.game, g.game.play.with_opened(check.question.seat, True), services.hosting.now()
    )
    return url_for("match.clock.show")

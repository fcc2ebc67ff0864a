"""Turns everything that can go wrong with a request into a sentence for the player."""

import json
from collections.abc import Iterable

from flask import Flask, Response, current_app, g, make_response, render_template, request, url_for
from flask_babel import LazyString
from flask_babel import gettext as _
from flask_babel import lazy_gettext as _l
from werkzeug.exceptions import HTTPException

from scorer import InputError
from vision.photo_errors import CAUSES, PhotoError, WrongBoxError
from vision.reading import Caution
from webapp.game.refusals import Code, Refused
from webapp.storage.database import DiskFullError, StorageError
from webapp.web import sentences
from webapp.web.checks.advice import advice
from webapp.web.hosting import MOST_PER_MINUTE, TooManyPhotosError

_SENTENCES: dict[Code, LazyString] = {
    "stale": _l("That has just been changed, so your tap did nothing. Look again."),
    "match_over": _l("This match is over. Reopen it to play on."),
    "match_not_over": _l("End this match first."),
    "reopening_unconfirmed": _l("That would reopen the match. Confirm it first."),
    "game_over": _l("This game is over."),
    "game_not_over": _l("Score the game that is being played first, or abandon it."),
    "no_such_seat": _l("That player is not in this game."),
    "too_few_left": _l("A game needs two players. Abandon it, or end the match."),
    "long_name": _l("A name can have up to {most} letters."),
    "too_many_names": _l("A match can have up to {most} names, counting those who have left."),
    "bad_total": _l("A rack's total is a whole number from 0 to {most}."),
    "scores_changed": _l("A rack has just been changed. Look at the scores again, then confirm."),
    "no_hints": _l("This match is played without hints."),
    "moved_on": _l("The game has moved on since that photo. Take a new one."),
    "not_keepable": _l("That table cannot be kept as it is."),
    "other_table": _l("A different table has already been kept in this turn. Which is right?"),
    "lacks_pieces": _l("This table lacks pieces of the last one kept: {pieces}."),
    "rack_in_doubt": _l("Settle the doubtful pieces first."),
    "secret_rack": _l("A rack is never shown on the tablet."),
    "edit_does_not_fit": _l("That change does not fit the rows as they are now."),
    "table_changed": _l("The table has changed since the first photo. Take a new photo of all of it."),
    "no_overlap": _l("That photo could not be placed. Include a row or two that the first photo shows."),
    "no_figure": _l("Game {game} needs a whole number for {name}. Type 0 for whoever went out."),
    "no_one_winner": _l(
        "Game {game} needs one winner. Type 0 for whoever went out, or else type every rack "
        "and tick “The pool ran out”."
    ),
    "unbalanced": _l("In game {game} the winner has {gained}, but the others' figures add up to {lost}."),
    "bad_title": _l("Give it a name of up to {most} letters."),
    "title_taken": _l("There is a group called {name} already."),
    "too_many_people": _l("A group can have up to {most} people."),
    "one_person": _l("{name} and {other} have played in the same match or night, so they are two people."),
    "two_people": _l("Choose two different names."),
    "night_size": _l("A club night is for {least} to {most} players, not {count}."),
    "rounds_started": _l("Round {round} has started, so the night cannot be shorter than that."),
    "table_unfinished": _l(
        "Table {table} of round {round} has not finished. Type in its results, or end its match."
    ),
    "round_played": _l("Play has begun in that round, so it cannot be taken back."),
    "table_of_a_night": _l("This match is a table of a club night, which sets its players and its games."),
}
_STATUS: dict[Code, int] = {
    "no_such_seat": 400,
    "long_name": 400,
    "too_many_names": 400,
    "bad_total": 400,
    "secret_rack": 400,
    "no_hints": 403,
    "no_figure": 400,
    "no_one_winner": 400,
    "unbalanced": 400,
    "bad_title": 400,
    "too_many_people": 400,
    "two_people": 400,
    "night_size": 400,
}


class Refusal(Exception):
    """A request that changes nothing. The message is already in the player's language."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


def no_pieces(cautions: Iterable[Caution] = ()) -> str:
    tips = dict.fromkeys(map(advice, cautions))
    again = _("Take it again from above, close to the pieces, in good light and holding still.")
    return " ".join([_("No pieces were found in that photo."), *tips, again])


def _about_photo(error: PhotoError) -> str:
    """The cause, and what to do next."""
    match error.code:
        case "no_pieces":
            return no_pieces()
        case "too_dark":
            return _("The photo is too dark. Turn on a light, or the flash.")
        case "too_many_pieces":
            remedy = _("Photograph only the table that you are playing on.")
        case "too_many_bytes" | "too_many_pixels" | "too_much_memory":
            remedy = _("Take it again, or send a smaller copy.")
        case _:
            remedy = _("Take the photo again, or choose another.")
    name, cause = sentences.isolated(error.name), _(CAUSES[error.code])
    return _("Cannot read %(name)s: %(cause)s.", name=name, cause=cause) + " " + remedy


def _about_refusal(error: Refused) -> str:
    values = {
        name: sentences.names_of(value) if isinstance(value, tuple) else sentences.isolated(str(value))
        for name, value in error.details.items()
    }
    return str(_SENTENCES[error.code]).format(**values)


def _explain(error: Exception) -> tuple[str, int]:
    match error:
        case Refusal():
            return str(error), error.status
        case InputError():
            return " ".join(map(sentences.plain_sentence, error.messages)), 400
        case WrongBoxError():
            sentence = _(
                "These pieces look like another box's. To play with them, choose the rules “%(preset)s”.",
                preset=sentences.PRESETS[error.preset],
            )
            return sentence, 422
        case PhotoError():
            return _about_photo(error), 422
        case TooManyPhotosError():
            sentence = _(
                "Too many photos at once: the limit is %(most)s a minute. Try again shortly.",
                most=MOST_PER_MINUTE,
            )
            return sentence, 429
        case Refused():
            return _about_refusal(error), _STATUS.get(error.code, 409)
        case DiskFullError():
            sentence = _(
                "The disk is full or cannot be written, so that was not saved. "
                "Everything before it is safe. Free some space and try again."
            )
            return sentence, 507
        case StorageError() if not current_app.jinja_env.globals["SHARED"]:
            sentence = _(
                "The saved games are damaged. Clear this site's data in the browser's settings, "
                "open meldcam again and restore a backup under History."
            )
            return sentence, 500
        case StorageError():
            sentence = _(
                "The file of saved games is damaged. Stop meldcam, move meldcam.sqlite3 out of its folder, "
                "start again and restore a backup under History."
            )
            return sentence, 500
        case HTTPException(code=404):
            return _("There is nothing here, or not any longer."), 404
        case HTTPException(code=503):
            return _("Too many hints are being worked out. Try again in a few seconds."), 503
        case HTTPException(code=504):
            return _("The computer is too busy to work out a hint. Try again in a few seconds."), 504
        case HTTPException(code=413) if request.mimetype != "multipart/form-data":
            return _("That form is too long, so nothing was changed."), 413
        case HTTPException(code=413):
            return sentences.photo_too_large(), 413
        case HTTPException(code=int(status)) if status < 500:
            return _("That request makes no sense. Reload the page and try again."), status
    return _("Something went wrong, and nothing was changed."), 500


def _second_try(error: Exception) -> dict[str, str]:
    """What the page can offer in one tap: to send the same again, with these fields changed."""
    if not (isinstance(error, WrongBoxError) and g.match.practice):
        return {}
    label = _("Use “%(preset)s”", preset=sentences.PRESETS[error.preset])
    offer = {"label": label, "url": url_for("practice.start"), "fields": {"preset": error.preset}}
    return {"X-Second-Try": json.dumps(offer)}


def _answer(error: Exception) -> Response:
    message, status = _explain(error)
    if "X-Tap" in request.headers:
        return Response(message, status, _second_try(error), mimetype="text/plain")
    return make_response(render_template("refusal.html", message=message), status)


def init_app(app: Flask) -> None:
    # Flask logs any other exception, and passes it on as an HTTPException of status 500.
    for kind in (
        Refusal,
        InputError,
        PhotoError,
        TooManyPhotosError,
        Refused,
        DiskFullError,
        StorageError,
        HTTPException,
    ):
        app.register_error_handler(kind, _answer)

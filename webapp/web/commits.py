"""The one way in which a request changes anything: stored first, counted once, then announced."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec

from flask import abort, g, redirect, request
from werkzeug import Response

from webapp.game.commands import Command, Seen
from webapp.game.log import Log
from webapp.game.refusals import Stale
from webapp.game.topics import GAME, RESULTS
from webapp.storage import reserve
from webapp.web.services import services

P = ParamSpec("P")


def set_current_match(log: Log | None) -> None:
    """Make this the request's match: `g.log`, its `g.match`, that one's latest `g.game` and its `g.rules`."""
    g.log = log or abort(404)
    g.match, g.game, g.rules = g.log.match, g.log.match.game, g.log.match.game.rules


def seen_by_sender() -> Seen:
    """A page sends the length of the log that it showed, and when it was tapped."""
    return Seen(request.form.get("seen", type=int), tapped=request.form.get("tapped", type=float))


def perform(command: Command, seen: Seen | None = None) -> None:
    """Inside `commit`. Raises Refused, its Stale, or the scorer's InputError."""
    length, game = g.log.length, g.game.stamp
    set_current_match(
        services.matches.perform(g.log, command, services.hosting.now(), seen or seen_by_sender())
    )
    if g.log.stamp(GAME) > length:
        services.checks.delete_outlived(g.match)
        services.sightings.delete_outlived(g.match)
    if g.game.stamp != game:
        services.cameras.pass_on(g.match.id, g.match.id)
    if g.table and g.log.stamp(GAME, RESULTS) > length:
        announce(night_channel(g.table.night))


def night_channel(night_id: int) -> int:
    """What its open pages wait on. Those of a match wait on its id."""
    return -night_id


def announce(channel: int) -> None:
    """Inside `commit`: wake those pages, once the change is stored."""
    g.announced.add(channel)


def attempt(command: Command, seen: Seen | None = None) -> None:
    """The same, but a stale tap is dropped without a word, where the page itself shows why."""
    with suppress(Stale):
        perform(command, seen)


def _token() -> str | None:
    token = request.headers.get("X-Tap", "")[:80]
    return f"{request.path} {token}" if token else None


def earlier_answer() -> Response | None:
    """For a retry of a request that took effect, where that one led."""
    location = (token := _token()) and services.database.answer_to_tap(token)
    return redirect(location, 303) if location else None


def commit(change: Callable[[], str]) -> Response:
    """Run `change`, which returns the page to show next, in one transaction. It sees fresh state."""
    request.form  # noqa: B018  Parsed now, so that a slow body never holds up the database.
    g.announced = set()
    with services.database.transaction():
        if answer := earlier_answer():
            return answer
        if "match" in g:
            set_current_match(services.matches.log(g.match.id))
        location = change()
        if "match" in g:
            announce(g.match.id)
        services.hosting.heartbeat.note_alive()
        if token := _token():
            services.database.record_tap(token, location)
    for channel in g.announced:
        services.hosting.changes.publish(channel)
    return redirect(location, 303)


def tap(view: Callable[P, str]) -> Callable[P, Response]:
    """Makes a view out of a change."""

    @wraps(view)
    def committed(*args: P.args, **kwargs: P.kwargs) -> Response:
        return commit(lambda: view(*args, **kwargs))

    return committed


def deletion(view: Callable[P, str]) -> Callable[P, Response]:
    """A `tap` that frees space, and so must work on a full disk."""

    @wraps(view)
    def with_room(*args: P.args, **kwargs: P.kwargs) -> Response:
        with reserve.released(services.database.path.parent):
            return tap(view)(*args, **kwargs)

    return with_room


def optional_number(name: str) -> int | None:
    return number_field(name) if name in request.form else None


def number_field(name: str, below: int = 10**9) -> int:
    """A whole number from 0 that the page itself put in the form."""
    value = request.form.get(name, type=int)
    if value is None or not 0 <= value < below:
        abort(400)
    return value

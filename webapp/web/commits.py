"""The one way in which a request changes anything: stored first, counted once, then announced."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from flask import abort, g, redirect, request
from werkzeug import Response

from webapp.web.services import services

P = ParamSpec("P")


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
    with services.database.transaction():
        if answer := earlier_answer():
            return answer
        if "match" in g:
            g.match = services.matches.get(g.match.id) or abort(404)
            g.game = services.matches.current_game(g.match)
        location = change()
        services.hosting.heartbeat.note_alive()
        if token := _token():
            services.database.record_tap(token, location)
    if "match" in g:
        services.hosting.changes.publish(g.match.id)
    return redirect(location, 303)


def tap(view: Callable[P, str]) -> Callable[P, Response]:
    """Makes a view out of a change."""

    @wraps(view)
    def committed(*args: P.args, **kwargs: P.kwargs) -> Response:
        return commit(lambda: view(*args, **kwargs))

    return committed


def number_field(name: str, below: int = 10**9) -> int:
    """A whole number from 0 that the page itself put in the form."""
    value = request.form.get(name, type=int)
    if value is None or not 0 <= value < below:
        abort(400)
    return value

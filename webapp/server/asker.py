"""What the server's desks need to know of the request that this thread is answering."""

from flask import g, has_request_context, request


def browser() -> str | None:
    """The same for all tabs of one browser."""
    return g.get("device") if has_request_context() else None


def has_left() -> bool:
    """Whether nobody waits for the answer any longer."""
    return has_request_context() and request.environ.get("waitress.client_disconnected", bool)()

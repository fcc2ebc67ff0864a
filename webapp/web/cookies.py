"""The one kind of cookie that the app sets."""

from datetime import timedelta

from werkzeug import Response


def remember(response: Response, name: str, value: str, path: str = "/") -> None:
    # Lax, not Strict: a link opened from a QR scanner or a chat must still carry the cookie.
    response.set_cookie(name, value, timedelta(days=365), path=path, httponly=True, samesite="Lax")

"""The app's cookies. A browser takes none from a service worker, so they are kept beside the games."""

from collections.abc import Iterable
from pathlib import Path

from werkzeug.http import parse_cookie


class CookieJar:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._pairs: dict[str, str] = {}
        if path.exists():
            self._add(path.read_text("utf-8").splitlines())

    @property
    def header(self) -> str:
        return "; ".join(self._pairs.values())

    def take(self, set_cookies: Iterable[str]) -> None:
        """One person has the device, so a cookie holds for every path and does not expire."""
        before = self.header
        self._add(cookie.partition(";")[0] for cookie in set_cookies)
        if self.header != before:
            self._path.write_text("\n".join(self._pairs.values()), "utf-8")

    def _add(self, pairs: Iterable[str]) -> None:
        self._pairs.update((name, pair) for pair in pairs for name in parse_cookie(pair))

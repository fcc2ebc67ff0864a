"""One request, on its way to an answer.

A browser's Python has no threads, so a request that waited would hold up every other. It is given up
instead, and made again from its start when what it needs is there (see site/workers/app.js).
"""

import pickle
import time
from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, TypeVar
from urllib.parse import urlsplit

from flask import request
from werkzeug.test import EnvironBuilder

from webapp.web.hosting import FIRST_LOOKS

T = TypeVar("T")
_KEY = "meldcam.exchange"


class Postponed(BaseException):
    """Passes Flask's error handlers, and rolls a transaction back. `need` says what to wait for."""

    def __init__(self, **need: object) -> None:
        self.need = need


class Exchange:
    def __init__(self, root: str, method: str, url: str, headers: list[tuple[str, str]], body: bytes) -> None:
        """`root` is the address under which the app lives."""
        self._root, self._method, self._url, self._headers, self._body = root, method, url, headers, body
        self._arrived = time.monotonic()
        self._results: dict[Hashable, bytes] = {}
        self._first_looks: dict[str, object] = {}
        self._wanted: Hashable = None
        self._calls = count()

    @staticmethod
    def current() -> "Exchange":
        return request.environ[_KEY]

    def begin(self, cookies: str) -> dict[str, Any]:
        """The WSGI environment of a new attempt."""
        self._calls = count()
        address = urlsplit(self._url.removeprefix(self._root))
        builder = EnvironBuilder(
            address.path,
            self._root,
            address.query,
            self._method,
            headers=[*self._headers, ("Cookie", cookies)],
            data=self._body,
        )
        return builder.get_environ() | {_KEY: self, FIRST_LOOKS: self._first_looks}

    def result_of(self, work: Callable[[], T], name: Hashable = None) -> T:
        """What `work` gives or raises in the side worker. Work with no name is known by its order."""
        self._wanted = next(self._calls) if name is None else name
        if self._wanted not in self._results:
            raise Postponed(work=pickle.dumps(work))
        answer = pickle.loads(self._results[self._wanted])
        if isinstance(answer, Exception):
            raise answer
        return answer

    def worked(self, result: Any) -> None:
        """Takes JavaScript's buffer of what side.py gave."""
        self._results[self._wanted] = result.to_bytes()

    def wait_for_change(self, seconds: float) -> None:
        """Returns when the request is `seconds` old. It is made again at every change."""
        if (left := self._arrived + seconds - time.monotonic()) > 0:
            raise Postponed(seconds=left)

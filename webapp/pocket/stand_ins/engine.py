"""Calls site/workers/engine.js, and waits for its answer."""

import json
from typing import Any

import browser

from webapp.pocket.side import Trouble


def call(name: str, data: object = b"", **settings: object) -> tuple[Any, list[memoryview]]:
    """`data` is any contiguous buffer. Gives a value, and arrays of bytes."""
    answer = browser.call_engine(name, json.dumps(settings), data)
    if "trouble" in answer:
        raise Trouble(answer["trouble"])
    return answer.get("value"), answer["arrays"]

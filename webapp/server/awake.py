"""Keeps the laptop from going to sleep while people are playing."""

import threading
from collections.abc import Callable

QUIET_SECONDS = 30 * 60
"""With no tap for this long, the match is taken to be left."""
_LOOK_SECONDS = 5


def keep_awake(playing: Callable[[], bool], stopping: threading.Event) -> None:
    """Runs until `stopping` is set. The screen may still go dark, and closing the lid still sleeps."""
    while not stopping.wait(_LOOK_SECONDS):
        if playing():
            from wakepy import keep

            # A computer with no desktop offers no way to ask, and seldom sleeps.
            with keep.running(on_fail="pass"):
                while playing() and not stopping.wait(_LOOK_SECONDS):
                    pass

"""The features. Each is a folder beside this file, with its views, templates, static and translations.

`clock/templates/clock.html` is the template "clock/clock.html", and `clock/static/clock.js` is served as
/static/clock/clock.js. What all features share is in the folders of those names here, and has no prefix.
"""

from importlib import import_module
from pathlib import Path

from flask import Blueprint

_IN_A_MATCH = (
    "camera.turns",
    "camera.views",
    "checks.acting",
    "checks.added_photos",
    "checks.corrections",
    "checks.views",
    "clock.views",
    "course.views",
    "hints.views",
    "invite.views",
    "kept_table.views",
    "nights.paper",
    "rules.views",
    "scores.views",
    "setup.players",
)
_OUTSIDE_A_MATCH = (
    "backup.views",
    "groups.history",
    "groups.start",
    "groups.views",
    "history.photos",
    "history.views",
    "home.practice",
    "home.views",
    "nights.hosting",
    "nights.views",
    "phone_check.views",
    "rules.for_guests",
    "setup.views",
    "share.views",
    "timer.views",
)

_WEB = Path(__file__).parent


def blueprints(*, in_a_match: bool) -> list[Blueprint]:
    modules = _IN_A_MATCH if in_a_match else _OUTSIDE_A_MATCH
    return [import_module(f"webapp.web.{module}").blueprint for module in modules]


def own_folders(kind: str) -> dict[str, Path]:
    """The features' folders of that name, by feature."""
    return {folder.parent.name: folder for folder in sorted(_WEB.glob(f"*/{kind}"))}


def shared_folder(kind: str) -> Path:
    return _WEB / kind

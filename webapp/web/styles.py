"""The stylesheets that every page needs, joined: each request delays a page, on a phone most of all."""

from webapp.web.features import own_folders, shared_folder

_COMMON = (
    "base.css",
    "frame.css",
    "pieces.css",
    "checks/verdicts.css",
    "camera/seen_tables.css",
    "scores/scores.css",
)
JOINED = {"joined/clock.css": (*_COMMON, "clock/clock.css"), "joined/pages.css": (*_COMMON, "pages.css")}
"""By their names among the static files."""


def joined(name: str) -> bytes:
    folders = own_folders("static") | {"": shared_folder("static")}
    places = (sheet.rpartition("/") for sheet in JOINED[name])
    return b"\n".join((folders[feature] / file).read_bytes() for feature, _, file in places)

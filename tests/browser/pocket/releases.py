"""Looks into a built site, and makes changed copies of it."""

import gzip
import json
import shutil

from webapp.pocket.building.folders import write_folder
from webapp.pocket.building.release import pack


def release_of(site):
    return json.loads((site / "release.json").read_text())


def parts_of(site, path):
    return [f"parts/{name}" for name in release_of(site)["files"][path]["parts"]]


def first_part(site, path):
    """As the host sends it."""
    return (site / parts_of(site, path)[0]).read_bytes()


def contents(site, path):
    return b"".join(gzip.decompress((site / name).read_bytes()) for name in parts_of(site, path))


def changed_copy(site, folder, version, files):
    shutil.copytree(site, folder, ignore=shutil.ignore_patterns("source.zip"))
    release = release_of(site)
    index = (site / "index.html").read_bytes().replace(release["version"].encode(), version.encode())
    stages = {"shell": {"index.html": index}}
    for path, data in files.items():
        stages.setdefault(release["files"][path]["stage"], {})[path] = data
    changed = pack(stages, version)
    news = json.loads(changed["release.json"])
    release = news | {key: release[key] | news[key] for key in ("files", "sizes")}
    write_folder(folder, changed | {"index.html": index, "release.json": json.dumps(release).encode()})
    return folder


def next_version(site, folder):
    """The lasting page and one of the app's files differ."""
    return changed_copy(site, folder, "next", {"timer/en.html": b"next"})

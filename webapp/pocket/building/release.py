"""A release: files cut into compressed parts that are named by their hashes. site/sw.js joins them again.

So a host need not compress or know any file's type, a download resumes, and an update fetches what changed.
"""

import gzip
import hashlib
import json
from pathlib import PurePosixPath
from typing import Literal

from webapp.pocket.building.packages import Files

Stage = Literal["shell", "app", "reader"]
"""When a file is fetched: first, before the app starts, or behind it."""

PART_BYTES = 2**20
_HASH_LENGTH = 24
# The system's own table differs between machines.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_HASH_LENGTH]


def version_of(stages: dict[Stage, Files]) -> str:
    listing = sorted((path, _hash(data)) for files in stages.values() for path, data in files.items())
    return _hash(json.dumps(listing).encode())


def pack(stages: dict[Stage, Files], version: str) -> Files:
    """The parts, and last the release.json that lists them."""
    parts: Files = {}
    listed = {}
    for stage, files in stages.items():
        for path, data in files.items():
            pieces = [data[start : start + PART_BYTES] for start in range(0, len(data), PART_BYTES)]
            names = [_hash(piece) for piece in pieces]
            parts |= {
                name: gzip.compress(piece, 7, mtime=0) for name, piece in zip(names, pieces, strict=True)
            }
            kind = _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream")
            listed[path] = {"stage": stage, "type": kind, "parts": names}
    release = {
        "version": version,
        "files": listed,
        "sizes": {name: len(part) for name, part in parts.items()},
    }
    return {f"parts/{name}": part for name, part in parts.items()} | {
        "release.json": json.dumps(release).encode()
    }

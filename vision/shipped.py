"""Where the files that ship with meldcam lie.

A checkout has them at its top. A wheel has them inside the `meldcam` package, where they cannot clash with
a user's own `models`.
"""

from pathlib import Path

_TOP = Path(__file__).parents[1]
_HOME = _TOP / "meldcam" if (_TOP / "meldcam" / "models").is_dir() else _TOP

MODELS = _HOME / "models"
SAMPLE_IMAGES = _HOME / "sample_images"

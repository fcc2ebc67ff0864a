"""Writes sample_images/ from the project's own artwork: python -m vision.training.samples"""

import json
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from scorer import PRESETS, check_table, parse_table
from vision.boxes import BOXES
from vision.shipped import SAMPLE_IMAGES
from vision.training.artwork.outside import Art
from vision.training.scenes.compose import photograph


@dataclass(frozen=True)
class Sample:
    name: str
    preset: str
    melds: str
    seed: int
    on_rack: bool = False
    opening: bool = False


# The seeds are chosen for scenes that read without doubt: the samples show the product, and measure nothing.
SAMPLES = (
    Sample("valid-table", "classic", "r4 r5 r6 r7 | k9 b9 o9 | b10 J b12 b13 | o1 o2 o3 | k6 r6 o6 b6", 14),
    Sample("invalid-meld", "classic", "b3 b4 b5 | r13 o13 k13 k13 | k7 k8 k9 k10 | r2 b2 o2", 2),
    Sample("opening-27", "classic", "J r9 r10", 14, opening=True),
    Sample("rack", "classic", "k2 b5 b6 r9 | o11 o12 J k13", 6, on_rack=True),
    Sample("polish-table", "polish", "g5 g6 g7 g8 | b11 g11 y11 | y1 y2 J | r9 b9 g9 y9", 8),
    Sample("cards-table", "cards", "h5 h6 h7 | c7 h7 s7 | s10 s11 J s13 | d1 d2 d3 d4", 6),
    Sample("cards-hand", "cards", "c3 d6 h9 s12 s1", 4, on_rack=True),
    Sample("cards-hand-2", "cards", "d13 c10 h2 J", 8, on_rack=True),
    Sample("spanish-table", "spanish", "o4 o5 o6 | c12 e12 b12 | e1 e2 e3", 1),
    Sample("spanish-hand", "spanish", "b7 c3 o10 e6", 9, on_rack=True),
)


def write_sample(sample: Sample, folder: Path) -> None:
    rules = PRESETS[sample.preset]
    melds = parse_table(sample.melds, rules)
    table, rack = ((), [piece for meld in melds for piece in meld]) if sample.on_rack else (melds, ())
    scene = photograph(
        sample.seed, Art(), BOXES[rules.box], "".join(rules.suits), table, rack, (1600, 1200), 0.3
    )
    Image.fromarray(scene.pixels).save(folder / f"{sample.name}.jpg", quality=82, optimize=True)
    ruling = None if sample.on_rack else check_table(melds, rules, opening=sample.opening)
    answer = {
        "rules": sample.preset,
        "opening": sample.opening,
        "place": "rack" if sample.on_rack else "table",
        "melds": [" ".join(map(str, meld)) for meld in melds],
        "legal": None if ruling is None else ruling.legal,
        "reason": None if ruling is None else ruling.reason,
    }
    (folder / f"{sample.name}.json").write_text(json.dumps(answer, indent=2) + "\n")


if __name__ == "__main__":
    for each in SAMPLES:
        write_sample(each, SAMPLE_IMAGES)

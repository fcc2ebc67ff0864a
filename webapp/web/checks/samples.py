"""The sample photos, with which a newcomer can try a ruling."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scorer import PRESETS, RuleSet
from vision.shipped import SAMPLE_IMAGES
from webapp.game.checks.check import Ask


@dataclass(frozen=True)
class Sample:
    name: str
    path: Path
    rules: RuleSet
    ask: Ask
    pieces: tuple[str, ...]

    def suits(self, rules: RuleSet) -> bool:
        """Whether its pieces are those of a match with these rules."""
        return (self.rules.box, self.rules.suits) == (rules.box, rules.suits)


@cache
def samples() -> dict[str, Sample]:
    found = []
    for path in SAMPLE_IMAGES.glob("*.jpg"):
        about = json.loads(path.with_suffix(".json").read_text("utf-8"))
        ask: Ask = "hint" if about["place"] == "rack" else "opening" if about["opening"] else "melds"
        pieces = tuple(" ".join(about["melds"]).split())
        found.append(Sample(path.stem, path, PRESETS[about["rules"]], ask, pieces))
    found.sort(
        key=lambda sample: (list(PRESETS).index(sample.rules.preset), sample.ask == "hint", sample.name)
    )
    return {sample.name: sample for sample in found}

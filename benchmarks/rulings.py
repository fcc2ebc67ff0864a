"""How rendered tables are read and ruled on, from typefaces, textures and decks that training never saw.

python benchmarks/rulings.py faults --art DIR...   # 500 tables with a planted fault and 500 valid ones
python benchmarks/rulings.py faults --messy --art DIR...   # the same tables, as games in progress
python benchmarks/rulings.py full --art DIR...     # tables of 60 pieces or more
"""

import io
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
from PIL import Image

from scorer import PRESETS, RuleSet, check_meld, format_table
from vision import referee
from vision.boxes import BOXES
from vision.photo import load_photo
from vision.reader import read_photo
from vision.reading import PhotoError, Reading
from vision.training.artwork.outside import Art
from vision.training.scenes.compose import photograph
from vision.training.scenes.games import game_photo
from vision.training.scenes.tables import FAULTS, Table, faulty_table, valid_table

_PRESETS = ("classic", "polish", "cards", "spanish")


@dataclass(frozen=True)
class Studio:
    art: Art
    keep: Path | None
    messy: bool

    def read(self, name: str, seed: int, rules: RuleSet, table: Table, size: tuple[int, int]) -> Reading:
        path = self.keep and self.keep / f"{name}{'-messy' * self.messy}.jpg"
        if path and path.exists():
            data = path.read_bytes()
        else:
            if self.messy:
                scene = game_photo(seed, self.art, rules, table, size=size)
            else:
                scene = photograph(seed, self.art, BOXES[rules.box], "".join(rules.suits), table, size=size)
            Image.fromarray(scene.pixels).save(saved := io.BytesIO(), "JPEG", quality=92)
            data = saved.getvalue()
            if path:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        try:
            return read_photo(load_photo(data), rules)
        except PhotoError:
            return Reading(size, (), ())


def tally_pieces(table: Table, reading: Reading) -> Counter[str]:
    laid, read = Counter(piece for meld in table for piece in meld), Counter(s.piece for s in reading.pieces)
    rows = Counter(tuple(sorted(reading.pieces[i].piece for i in meld)) for meld in reading.melds)
    return Counter(
        pieces=laid.total(),
        corrections=max((laid - read).total(), (read - laid).total()),
        rows=len(table),
        rows_right=(rows & Counter(tuple(sorted(meld)) for meld in table)).total(),
    )


def tally_melds(table: Table, reading: Reading, rules: RuleSet) -> Counter[str]:
    """Of a valid table: the melds ruled valid without doubt, and the rows ruled invalid without doubt."""
    on_table = reading.melds_in("table")
    unsettled = {reading.melds[row] for row in referee.unsettled_rows(reading, rules)} if on_table else set()
    rows = [[reading.pieces[i].piece for i in meld] for meld in on_table if meld not in unsettled]
    right = Counter(tuple(sorted(row)) for row in rows) & Counter(tuple(sorted(meld)) for meld in table)
    blamed = sum(not check_meld(row, rules).legal for row in rows)
    return Counter(laid=len(table), cleared=right.total(), blamed=blamed)


def verdict(reading: Reading, rules: RuleSet, fault: str | None) -> str:
    try:
        answer = referee.check(reading, rules, opening=fault == "opening_too_low")
    except referee.NoPiecesError:
        return "unsure"
    # No box holds a copy too many, so a photo can only ask about one.
    if fault == "too_many_copies" and any(caution.code == fault for caution in reading.cautions):
        return "right"
    if not answer.sure or answer.value is None:
        return "unsure"
    if answer.value.reason == fault:
        return "right"
    return "wrongly legal" if answer.value.legal else "other fault" if fault else "wrongly illegal"


def _explain(name: str, outcome: str, table: Table, reading: Reading) -> None:
    rows = (
        " ".join(f"{reading.pieces[i].piece}{'?' * reading.pieces[i].doubtful}" for i in m)
        for m in reading.melds
    )
    codes = [caution.code for caution in reading.cautions]
    click.echo(f"{name}: {outcome} {codes}\n  {format_table(table)}\n  {' | '.join(rows)}")


def _faults(studio: Studio, seeds: range, verbose: bool) -> None:
    outcomes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    melds = Counter[str]()
    for seed in seeds:
        rules, rng = PRESETS[_PRESETS[seed % 4]], np.random.default_rng(seed)
        for kind, fault in (("faulty", FAULTS[seed // 4 % len(FAULTS)]), ("valid", None)):
            size = int(rng.integers(6, 30 if rules.box == "tiles" else 18))
            table = faulty_table(rng, rules, size, fault) if fault else valid_table(rng, rules, size)
            reading = studio.read(f"{kind}-{seed}", 2 * seed + bool(fault), rules, table, (2000, 1500))
            outcome = verdict(reading, rules, fault)
            outcomes[kind, rules.preset][outcome] += 1
            outcomes[kind, "~ all"][outcome] += 1
            if not fault:
                melds += tally_melds(table, reading, rules)
            if verbose and outcome != "right":
                _explain(f"{kind}-{seed}", outcome, table, reading)
    for (kind, preset), counts in sorted(outcomes.items()):
        shares = ", ".join(f"{name} {n} ({n / counts.total():.1%})" for name, n in counts.most_common())
        click.echo(f"{kind:7}{preset.strip('~ '):8} {shares}")
    click.echo("melds of valid tables: {cleared} of {laid} cleared, {blamed} blamed".format_map(melds))


def _full(studio: Studio, seeds: range, verbose: bool) -> None:
    for preset, pieces in (("xp", 100), ("polish", 60), ("cards", 60), ("spanish", 60)):
        rules, total = PRESETS[preset], Counter[str]()
        for seed in seeds:
            table = valid_table(np.random.default_rng(seed), rules, pieces)
            reading = studio.read(f"{preset}-{seed}", seed, rules, table, (2800, 2100))
            total += (tally := tally_pieces(table, reading))
            if verbose and tally["rows_right"] < len(table):
                _explain(f"{preset}-{seed}", f"{tally['corrections']} corrections", table, reading)
        click.echo(
            f"{preset:8}{len(seeds)} tables, {total['pieces']} pieces: "
            f"{1 - total['corrections'] / total['pieces']:.1%} right, "
            f"rows {total['rows_right'] / total['rows']:.1%}"
        )


@click.command(help=__doc__)
@click.argument("kind", type=click.Choice(["faults", "full"]))
@click.option("--art", type=click.Path(exists=True, path_type=Path), multiple=True, required=True)
@click.option("--cache", type=click.Path(path_type=Path), help="Keeps the scenes, to look at or read again.")
@click.option("--count", type=int, help="Tables of each kind.")
@click.option("--first-seed", default=0, help="Seeds from 10000 are for choosing thresholds.")
@click.option("--messy", is_flag=True, help="From a chair, under lamps, in crooked rows, among other things.")
@click.option("--verbose", "-v", is_flag=True)
def main(
    kind: str,
    art: tuple[Path, ...],
    cache: Path | None,
    count: int | None,
    first_seed: int,
    messy: bool,
    verbose: bool,
) -> None:
    measure, usual = (_faults, 500) if kind == "faults" else (_full, 20)
    measure(
        Studio(Art(art, cache, held_out=True), cache, messy),
        range(first_seed, first_seed + (count or usual)),
        verbose,
    )


if __name__ == "__main__":
    main()

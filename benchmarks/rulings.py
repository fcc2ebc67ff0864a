"""How rendered tables are read and ruled on, from typefaces, textures and decks that training never saw.

python benchmarks/rulings.py faults --art DIR...   # 500 tables with a planted fault and 500 valid ones
python benchmarks/rulings.py faults --messy --art DIR...   # the same tables, as games in progress
python benchmarks/rulings.py seated --art DIR...   # 200 views from behind a rack
python benchmarks/rulings.py full --art DIR...     # tables of 60 pieces or more
"""

import math
from bisect import bisect
from collections import Counter, defaultdict
from pathlib import Path

import click
import numpy as np
from studio import Case, Studio, seated, valid_and_faulty

from scorer import PRESETS, Ruling, check_table, format_table
from vision import referee
from vision.belief.prior import prior_for
from vision.reading import Reading
from vision.training.artwork.outside import Art
from vision.training.scenes.tables import Table, valid_table

_CHANCES = (0.8, 0.95, 0.99, 0.999)
"""The calibration's bands start here."""


def tally_pieces(table: Table, reading: Reading) -> Counter[str]:
    laid, read = Counter(piece for meld in table for piece in meld), Counter(s.piece for s in reading.pieces)
    rows = Counter(tuple(sorted(reading.pieces[i].piece for i in meld)) for meld in reading.melds)
    return Counter(
        pieces=laid.total(),
        corrections=max((laid - read).total(), (read - laid).total()),
        rows=len(table),
        rows_right=(rows & Counter(tuple(sorted(meld)) for meld in table)).total(),
    )


def ask(case: Case, reading: Reading) -> referee.Answer[Ruling]:
    try:
        return referee.check(reading, case.rules, opening=case.fault == "opening_too_low")
    except referee.NoPiecesError:
        return referee.Answer(None, {}, (referee.Doubt("table"),), chance=0)


def tally_melds(table: Table, answer: referee.Answer[Ruling]) -> Counter[str]:
    """Of a valid table: the melds ruled valid without doubt, and the rows ruled invalid without doubt."""
    rows = answer.judged.get("table", ())
    cleared = Counter(tuple(sorted(meld)) for row in rows if row.state == "valid" for meld in row.parts)
    right = cleared & Counter(tuple(sorted(meld)) for meld in table)
    return Counter(laid=len(table), cleared=right.total(), blamed=sum(row.state == "invalid" for row in rows))


def truth_of(case: Case) -> Ruling:
    """A row that parts into valid melds is valid."""
    melds = [part for row in case.table for part in prior_for(case.rules).parted(tuple(row)) or [tuple(row)]]
    return check_table(melds, case.rules, opening=case.fault == "opening_too_low")


def verdict(answer: referee.Answer[Ruling], truth: Ruling) -> str:
    ruling = answer.value
    # No box holds a copy too many, so a photo can only ask about one.
    if ruling and ruling.reason == truth.reason and (answer.sure or truth.reason == "too_many_copies"):
        return "right"
    if not (ruling and answer.sure):
        return "unsure"
    return "wrongly legal" if ruling.legal else "wrongly illegal" if truth.legal else "other fault"


def _explain(name: str, outcome: str, table: Table, reading: Reading) -> None:
    rows = (
        " ".join(f"{reading.pieces[i].piece}{'?' * reading.pieces[i].doubtful}" for i in m)
        + " (rack)" * (reading.pieces[m[0]].place == "rack")
        for m in reading.melds
    )
    codes = [caution.code for caution in reading.cautions]
    click.echo(f"{name}: {outcome} {codes}\n  {format_table(table)}\n  {' | '.join(rows)}")


def _faults(studio: Studio, seeds: range, verbose: bool) -> None:
    outcomes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    bands: dict[tuple[bool, int], list[tuple[float, bool]]] = defaultdict(list)
    melds = Counter[str]()
    for case in (case for seed in seeds for case in valid_and_faulty(seed)):
        truth, answer = truth_of(case), ask(case, reading := studio.read(case))
        outcome, kind = verdict(answer, truth), "valid" if truth.legal else "faulty"
        for group in (case.rules.preset, "~ all", *(["~ alike"] if case.fault == "look_alike" else [])):
            outcomes[kind, group][outcome] += 1
        if answer.value and (band := bisect(_CHANCES, answer.chance)):
            bands[answer.value.legal, band].append((answer.chance, answer.value.legal == truth.legal))
        if not case.fault:
            melds += tally_melds(case.table, answer)
        if verbose and outcome != "right":
            _explain(case.name, outcome, case.table, reading)
    for (kind, preset), counts in sorted(outcomes.items()):
        click.echo(f"{kind:7}{preset.strip('~ '):8} {_shares(counts)}")
    click.echo("melds of valid tables: {cleared} of {laid} cleared, {blamed} blamed".format_map(melds))
    for (legal, band), answers in sorted(bands.items()):
        expected, wrong = sum(1 - chance for chance, _ in answers), sum(not right for _, right in answers)
        said = f"{'legal' if legal else 'illegal':8}from {_CHANCES[band - 1]:<6}"
        click.echo(f"{said}{len(answers):4} answers: {expected:.2f} expected wrong, {wrong} wrong")


def _shares(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {n} ({n / counts.total():.1%})" for name, n in counts.most_common())


def _seated(studio: Studio, seeds: range, verbose: bool) -> None:
    outcomes, melds = Counter[str](), Counter[str]()
    for case in map(seated, seeds):
        reading, rack = studio.read_from_a_seat(case)
        answer = ask(case, reading)
        told = [
            row for row in answer.judged.get("table", ()) if row.public or row.state in ("valid", "invalid")
        ]
        pieces = [reading.pieces[index] for row in told for index in row.pieces]
        leaked = any(
            math.dist((seen.x, seen.y), at) < math.dist(*seen.outline[:2]) / 2
            for seen in pieces
            for at in rack
        )
        outcome = "rack ruled on or shared" if leaked else verdict(answer, truth_of(case))
        outcomes[outcome] += 1
        melds += tally_melds(case.table, answer)
        if verbose and outcome != "right":
            _explain(case.name, outcome, case.table, reading)
    click.echo(_shares(outcomes))
    click.echo("melds: {cleared} of {laid} cleared, {blamed} blamed".format_map(melds))


def _full(studio: Studio, seeds: range, verbose: bool) -> None:
    for preset, pieces in (("xp", 100), ("polish", 60), ("cards", 60), ("spanish", 60)):
        rules, total = PRESETS[preset], Counter[str]()
        for seed in seeds:
            table = valid_table(np.random.default_rng(seed), rules, pieces)
            reading = studio.read(Case(f"{preset}-{seed}", seed, rules, table, size=(2800, 2100)))
            total += (tally := tally_pieces(table, reading))
            if verbose and tally["rows_right"] < len(table):
                _explain(f"{preset}-{seed}", f"{tally['corrections']} corrections", table, reading)
        click.echo(
            f"{preset:8}{len(seeds)} tables, {total['pieces']} pieces: "
            f"{1 - total['corrections'] / total['pieces']:.1%} right, "
            f"rows {total['rows_right'] / total['rows']:.1%}"
        )


@click.command(help=__doc__)
@click.argument("kind", type=click.Choice(["faults", "seated", "full"]))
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
    measure, usual = {"faults": (_faults, 500), "seated": (_seated, 200), "full": (_full, 20)}[kind]
    measure(
        Studio(Art(art, cache, held_out=True), cache, messy),
        range(first_seed, first_seed + (count or usual)),
        verbose,
    )


if __name__ == "__main__":
    main()

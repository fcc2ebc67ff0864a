"""meldcam read --together."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import replace

import click

from scorer import RuleSet
from vision.tracking import View, together
from webapp.cli.console import BadInput, Status
from webapp.cli.inputs import read_shot

MOST_PHOTOS = 12
_LEFT_OUT = {
    "changed": "the table changed between this photo and the others, so it was left out.",
    "other_table": "it does not show the table of the other photos, so it was left out.",
    "unclear": "it shares too few readable pieces with the other photos to be placed, so it was left out.",
}


def read_together(paths: Sequence[str], rules: RuleSet, show: Callable[..., Status]) -> Status:
    """A later photo that is bad or does not fit is reported, and the others are still joined."""
    if len(paths) > MOST_PHOTOS:
        raise BadInput(f"--together takes at most {MOST_PHOTOS} photos, not {len(paths)}.")
    shots, status = [read_shot(paths[0], rules)], Status.DONE
    gc.enable()
    for path in paths[1:]:
        try:
            shots.append(read_shot(path, rules))
        except BadInput as error:
            error.show()
            status = Status.BAD_INPUT
    views = [View.of(shot.reading, shot.photo.pixels, shot.path) for shot in shots]
    joined = together(views, rules)
    left_out = [{"photo": views[each.view].name, "why": each.why} for each in joined.left_out]
    for each in left_out:
        click.echo(f"{each['photo']}: {_LEFT_OUT[each['why']]}", err=True)
    if any(each.why != "unclear" for each in joined.left_out):
        status = Status.BAD_INPUT
    first = shots[min(set(range(len(shots))) - {each.view for each in joined.left_out})]
    show(replace(first, reading=joined.reading), left_out=left_out)
    return status

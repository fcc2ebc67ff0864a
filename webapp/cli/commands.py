"""The commands and their options."""

import gc
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from scorer import PRESETS, Budget, InputError, RuleSet, check_players, find_player
from webapp.cli.console import BadInput, Status, print_json, print_lines
from webapp.cli.inputs import Shot, load_rules, read_shot, seconds, split_seats, unquoted

SOLVE_SECONDS = 10
_GRAVEST_FIRST = (Status.BAD_INPUT, Status.ILLEGAL, Status.UNSURE, Status.DONE)


class _Referee(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise BadInput(str(error)) from None
        except KeyboardInterrupt:
            ctx.exit(Status.INTERRUPTED)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_Referee, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="meldcam", message="%(package)s %(version)s")
def meldcam() -> None:
    """A referee for Rummikub and its card-game cousins, played on a real table.

    A table or a rack is the path of a photo, or typed: "r4 r5 r6 | k7 b7 J". Tiles are k black, b blue,
    r red and o orange, and J is a joker.

    Exit status: 0 done or legal, 1 illegal, 2 bad input, 3 the photo leaves the answer open.
    """


def _common_options(command: Callable[..., None]) -> Callable[..., None]:
    rules = click.option(
        "--rules",
        default="classic",
        metavar="PRESET|FILE.toml",
        callback=lambda _context, _option, name: load_rules(name),
        help=f"One of {', '.join(PRESETS)}, or a file of house rules. The default is classic.",
    )
    annotate = click.option(
        "--annotate",
        metavar="DIR",
        type=click.Path(file_okay=False, path_type=Path),
        help="Save each photo in DIR with what was read drawn on it.",
    )
    as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    return rules(annotate(as_json(command)))


_opening_option = click.option("--opening", is_flag=True, help="The player has not opened yet.")


def _for_each(arguments: Sequence[str], job: Callable[[str], Status]) -> Status:
    """A bad argument is reported, and the others are still done."""
    statuses: list[Status] = []
    for argument in arguments:
        if statuses:
            gc.enable()
        try:
            statuses.append(job(argument))
        except BadInput as error:
            error.show()
            statuses.append(Status.BAD_INPUT)
    return min(statuses, key=_GRAVEST_FIRST.index)


@meldcam.command()
@click.option("--host", help="The address to listen on. The default is the whole home network.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port to listen on.")
@click.option(
    "--data",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where games are kept. The default is your user's data folder.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(host: str | None, port: int | None, data: Path | None, no_browser: bool) -> None:
    """Run game night: the clock, rulings and the score sheet."""
    from webapp.server import serve as server

    gc.enable()
    server.serve(host, port, data, not no_browser)


@meldcam.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--cache",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where downloaded packages are kept. The default is your user's cache folder.",
)
def pocket(folder: Path, cache: Path | None) -> None:
    """Write a static site that runs meldcam on one phone.

    Any HTTPS file host can serve it, under any path. The build needs Node.js, and once the internet.
    """
    from webapp.pocket.building.site import build
    from webapp.pocket.building.tools import BuildError

    gc.enable()
    try:
        build(folder, cache, lambda step: click.echo(f"{step}...", err=True))
    except (BuildError, OSError) as error:
        raise BadInput(str(error)) from None
    trial = f'python -m http.server --bind 127.0.0.1 --directory "{folder}"'
    print_lines([f"Wrote the site to {folder}.", f"To try it at http://localhost:8000/, run: {trial}"])


@meldcam.command()
@click.argument("photos", metavar="PHOTO...", nargs=-1, required=True)
@click.option("--together", is_flag=True, help="The photos show one unchanged table: read them as one.")
@_common_options
def read(
    photos: tuple[str, ...], together: bool, rules: RuleSet, annotate: Path | None, as_json: bool
) -> None:
    """List the pieces in each photo, and the rows that they lie in."""

    def show(shot: Shot, **more: Any) -> Status:
        picture = None
        if annotate:
            from webapp.cli.pictures import save_reading

            picture = more["annotated"] = save_reading(shot, annotate)
        if as_json:
            print_json({"photo": shot.path, **shot.reading.to_json(), **more})
        else:
            from webapp.cli.text import reading_lines, saved_lines

            print_lines([*reading_lines(shot), *saved_lines([picture] if picture else [])])
        return Status.DONE

    if together:
        from webapp.cli.together import read_together

        sys.exit(read_together(photos, rules, show))
    sys.exit(_for_each(photos, lambda path: show(read_shot(path, rules))))


@meldcam.command()
@click.argument("tables", metavar="TABLE", nargs=-1, required=True)
@_opening_option
@_common_options
def check(tables: tuple[str, ...], opening: bool, **options: Any) -> None:
    """Rule on the melds of a table.

    With --opening, they must also make an opening. Several photos are ruled on one by one.
    """
    from webapp.cli.referee_call import RefereeCall

    def check_one(table: str) -> Status:
        return RefereeCall({"table": table}, **options).check(opening)

    sys.exit(_for_each(unquoted(tables, options["rules"]), check_one))


@meldcam.command()
@click.argument("before")
@click.argument("after")
@_opening_option
@_common_options
def turn(before: str, after: str, opening: bool, **options: Any) -> None:
    """Rule on a turn, from the table before it and after it.

    "" is an empty table.
    """
    from webapp.cli.referee_call import RefereeCall

    sys.exit(RefereeCall({"before": before, "after": after}, **options).turn(opening))


@meldcam.command()
@click.argument("words", metavar="RACK", nargs=-1, required=True)
@click.option("--table", default="", metavar="TABLE", help="The melds on the table. The default is none.")
@_opening_option
@click.option(
    "--seconds",
    "limit",
    type=seconds,
    default=SOLVE_SECONDS,
    metavar="N",
    help=f"After this long, give the best move found. The default is {SOLVE_SECONDS}.",
)
@_common_options
def solve(words: tuple[str, ...], table: str, opening: bool, limit: float, **options: Any) -> None:
    """Find the move that lays the most pieces."""
    from webapp.cli.referee_call import RefereeCall

    budget = Budget(limit, time.monotonic)
    rack, *others = unquoted(words, options["rules"])
    if others:
        raise BadInput("Give one rack. A photo of the table goes after --table.")
    sys.exit(RefereeCall({"rack": rack, "table": table}, **options).solve(opening, budget))


@meldcam.command()
@click.argument("seats", metavar="NAME=RACK...", nargs=-1, required=True)
@click.option("--unopened", metavar="NAME", multiple=True, help="A player who never opened. May be repeated.")
@_common_options
def score(seats: tuple[str, ...], unopened: tuple[str, ...], **options: Any) -> None:
    """Score a game from the racks left, given in seat order.

    A rack may be just its total, as in Ben=23. NAME= alone is the player who went out. Without one, the
    pool ran out and the lowest rack wins.
    """
    from webapp.cli.referee_call import RefereeCall

    racks = split_seats(seats, options["rules"])
    players = [name for name, _ in racks]
    check_players(players)
    idle = [find_player(name, players) for name in unopened]
    totals = {name: rack for name, rack in racks if isinstance(rack, int)}
    others = {name: rack for name, rack in racks if isinstance(rack, str)}
    sys.exit(RefereeCall(others, **options).score(players, totals, idle))

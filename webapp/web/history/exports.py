"""Past matches as files to download."""

import csv
import io
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from webapp.game.groups.archive import Filed
from webapp.game.match.scorecard import counted_once

_CSV_COLUMNS = ("match", "preset", "game", "started", "seat", "player", "rack", "score", "won")
_PLACE_COLUMNS = ("group", "night", "round", "table")
_FORMULA_STARTS = tuple("=+-@\t\r\uff1d\uff0b\uff0d\uff20")


def to_json(filed: Sequence[Filed]) -> dict[str, Any]:
    cards = [each.card for each in filed]
    matches = [
        {
            "match": card.id,
            "started": _date(card.started),
            "players": card.names,
            "rules": card.rules.to_dict(),
            "finished": card.finished,
            "winners": card.winners,
            "games": [
                {
                    "game": game.number,
                    "started": _date(game.started),
                    **game.result.to_json(),
                    "rules": game.rules.to_dict(),
                }
                for game in own.games
            ],
            **dict(zip(_PLACE_COLUMNS, _place(each), strict=True)),
        }
        for each, card, own in zip(filed, cards, counted_once(cards), strict=True)
    ]
    return {"format": 1, "matches": matches}


def to_csv(filed: Sequence[Filed]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_CSV_COLUMNS + _PLACE_COLUMNS)
    for each, card in zip(filed, counted_once([each.card for each in filed]), strict=True):
        group, *table = _place(each)
        for game in card.games:
            when, result = (card.id, game.rules.preset, game.number, _date(game.started)), game.result
            for seat, (name, score) in enumerate(result.scores.items(), 1):
                outcome = (result.racks[name], score, int(name in result.winners))
                writer.writerow((*when, seat, _as_text(name), *outcome, _as_text(group or ""), *table))
    # Without the byte-order mark Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def _place(filed: Filed) -> tuple[str | None, int | None, int | None, int | None]:
    group, table = filed.group.name if filed.group else None, filed.table
    return (group, table.night, table.round, table.number) if table else (group, None, None, None)


def _date(date: datetime) -> str:
    return date.isoformat(timespec="seconds")


def _as_text(name: str) -> str:
    """A spreadsheet would run a name like "=1+1". One that splits lines at ";" finds more cell starts."""
    return ";".join(
        "'" + part if part.lstrip(' "').startswith(_FORMULA_STARTS) else part for part in name.split(";")
    )

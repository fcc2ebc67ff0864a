"""Why the game says no. The pages have a sentence for each code."""

from typing import Literal

Code = Literal[
    "stale",
    "match_over",
    "match_not_over",
    "reopening_unconfirmed",
    "game_over",
    "game_not_over",
    "no_such_seat",
    "too_few_left",
    "long_name",
    "too_many_names",
    "bad_total",
    "scores_changed",
    "no_hints",
    "moved_on",
    "not_keepable",
    "other_table",
    "lacks_pieces",
    "rack_in_doubt",
    "secret_rack",
    "edit_does_not_fit",
    "table_changed",
    "no_overlap",
    "no_figure",
    "no_one_winner",
    "unbalanced",
    "bad_title",
    "title_taken",
    "too_many_people",
    "one_person",
    "two_people",
    "night_size",
    "rounds_started",
    "table_unfinished",
    "round_played",
    "table_of_a_night",
]


class Refused(Exception):
    """A command that changes nothing."""

    def __init__(self, code: Code, **details: object) -> None:
        super().__init__(code)
        self.code, self.details = code, details


class Stale(Refused):
    """What the command rests on has changed since its sender last looked."""

    def __init__(self) -> None:
        super().__init__("stale")

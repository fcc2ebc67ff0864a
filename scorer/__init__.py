"""The rules of the game. Pure: no images, HTTP, files or clock.

>>> check_table(parse_table("J r9 r10"), PRESETS["classic"], opening=True).reason
'opening_too_low'
"""

from scorer.budget import Budget
from scorer.house_rules import rules_from_dict, rules_from_toml
from scorer.messages import (
    ENGLISH,
    InputError,
    Message,
    NotationError,
    PositionError,
    RulesError,
    TooManyCopiesError,
)
from scorer.names import check_players, find_player, name_key
from scorer.notation import parse_piece, parse_pieces, parse_table
from scorer.openings import could_open, find_opening
from scorer.pieces import JOKER, Meld, Piece, Table, format_pieces, format_table
from scorer.rules import CLASSIC, PRESETS, RuleSet
from scorer.ruling import REASONS, MeldRuling, Ruling
from scorer.scoring import (
    GameScore,
    Standing,
    match_winners,
    rack_value,
    score_game,
    standings,
)
from scorer.solver import Move, solve
from scorer.tables import check_meld, check_table
from scorer.turns import check_turn

__all__ = [
    "CLASSIC",
    "ENGLISH",
    "JOKER",
    "PRESETS",
    "REASONS",
    "Budget",
    "GameScore",
    "InputError",
    "Meld",
    "MeldRuling",
    "Message",
    "Move",
    "NotationError",
    "Piece",
    "PositionError",
    "RuleSet",
    "RulesError",
    "Ruling",
    "Standing",
    "Table",
    "TooManyCopiesError",
    "check_meld",
    "check_players",
    "check_table",
    "check_turn",
    "could_open",
    "find_opening",
    "find_player",
    "format_pieces",
    "format_table",
    "match_winners",
    "name_key",
    "parse_piece",
    "parse_pieces",
    "parse_table",
    "rack_value",
    "rules_from_dict",
    "rules_from_toml",
    "score_game",
    "solve",
    "standings",
]

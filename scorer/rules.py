"""A box and its house rules as one checked value. The presets are values of it."""

from dataclasses import asdict, dataclass, replace
from difflib import get_close_matches
from typing import Any, Literal, get_args

from scorer.messages import RulesError, excerpt, say
from scorer.pieces import JOKER, Piece

BoxKind = Literal["tiles", "french", "spanish"]
TimeOut = Literal["draw_or_undo_and_draw_three", "keep_unplaced", "undo_and_draw_one"]
MatchBy = Literal["games", "points"]

MIN_PLAYERS, MAX_PLAYERS = 2, 6
MIN_MELD, MAX_GROUP = 3, 4

SUIT_NAMES: dict[str, dict[str, str]] = {
    "tiles": {"k": "black", "b": "blue", "r": "red", "o": "orange", "g": "green", "y": "yellow"},
    "french": {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"},
    "spanish": {"o": "oros", "c": "copas", "e": "espadas", "b": "bastos"},
}
"""The suits that each kind of box can hold."""

CHOICES: dict[str, tuple[str, ...]] = {
    "preset": ("classic", "xp", "polish", "cards", "spanish", "tournament"),
    "box": get_args(BoxKind),
    "time_out": get_args(TimeOut),
    "match_by": get_args(MatchBy),
}
LIMITS: dict[str, tuple[int, int]] = {
    "top_rank": (3, 13),
    "copies": (1, 4),
    "jokers": (0, 8),
    "dealt": (1, 40),
    "turn_seconds": (5, 3600),
    "opening_points": (0, 150),
    "joker_penalty": (0, 1000),
    "never_opened_penalty": (0, 1000),
    "could_have_opened_penalty": (0, 1000),
}
SWITCHES = (
    "opening_in_one_meld",
    "table_on_opening_turn",
    "drawn_piece_may_open",
    "joker_fixed",
    "keep_three",
    "borrowed_to_new_meld",
    "joker_to_new_meld",
    "one_after_top",
)


@dataclass(frozen=True)
class RuleSet:
    """The defaults are `classic`. Building one that makes no game raises RulesError."""

    preset: str = "classic"
    """The preset that these rules start from."""
    box: BoxKind = "tiles"
    suits: tuple[str, ...] = ("k", "b", "r", "o")
    top_rank: int = 13
    copies: int = 2
    jokers: int = 2
    usual_players: tuple[int, int] = (2, 4)
    dealt: int = 14
    turn_seconds: int = 60
    opening_points: int = 30
    opening_in_one_meld: bool = False
    table_on_opening_turn: bool = False
    drawn_piece_may_open: bool = False
    joker_fixed: bool = False
    keep_three: bool = False
    time_out: TimeOut = "draw_or_undo_and_draw_three"
    joker_penalty: int = 30
    match_by: MatchBy = "games"
    one_after_top: bool = False
    never_opened_penalty: int = 0
    """Replaces the rack's value for a player who never opened. 0 turns it off."""
    could_have_opened_penalty: int = 0
    """Replaces that penalty when the rack could have opened. 0 turns it off."""
    borrowed_to_new_meld: bool = False
    """With `keep_three`: a piece that leaves its meld may not be added to an earlier one."""
    joker_to_new_meld: bool = False
    """A joker that leaves its meld must end the turn in a new one."""

    def __post_init__(self) -> None:
        self._check_each_setting()
        self._check_together()

    @property
    def total_pieces(self) -> int:
        return len(self.suits) * self.top_rank * self.copies + self.jokers

    @property
    def face_points(self) -> int:
        """What all the pieces but the jokers count together."""
        return sum(range(self.top_rank + 1)) * len(self.suits) * self.copies

    @property
    def longest_run(self) -> int:
        return self.top_rank + self.one_after_top

    @property
    def largest_group(self) -> int:
        return min(MAX_GROUP, len(self.suits))

    @property
    def faces(self) -> tuple[Piece, ...]:
        """Each different piece once, without the joker."""
        return tuple(Piece(suit, rank) for suit in self.suits for rank in range(1, self.top_rank + 1))

    @property
    def all_pieces(self) -> tuple[Piece, ...]:
        return self.faces * self.copies + (JOKER,) * self.jokers

    @property
    def house_rules(self) -> dict[str, Any]:
        """The settings that differ from the preset."""
        usual = PRESETS[self.preset].to_dict()
        if set(self.suits) == set(usual["suits"]):
            usual["suits"] = list(self.suits)  # Their order is no rule.
        return {key: value for key, value in self.to_dict().items() if value != usual[key]}

    def copies_of(self, piece: Piece) -> int:
        if piece.is_joker:
            return self.jokers
        return self.copies if piece.suit in self.suits and 1 <= piece.rank <= self.top_rank else 0

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, which `scorer.house_rules.rules_from_dict` reads back."""
        return {key: list(v) if isinstance(v, tuple) else v for key, v in asdict(self).items()}

    def _check_each_setting(self) -> None:
        for key in CHOICES:
            check_choice(key, getattr(self, key))
        for key, (least, most) in LIMITS.items():
            value = getattr(self, key)
            if type(value) is not int or not least <= value <= most:
                raise RulesError(say("bad_number", key=key, value=shown(value), least=least, most=most))
        for key in SWITCHES:
            if not isinstance(getattr(self, key), bool):
                raise RulesError(say("bad_switch", key=key, value=shown(getattr(self, key))))
        suits, known = self.suits, SUIT_NAMES[self.box]
        if not (isinstance(suits, tuple) and 0 < len(suits) == sum(suit in suits for suit in known)):
            raise RulesError(say("bad_suits", value=shown(suits), choices=" ".join(known)))
        seats = range(MIN_PLAYERS, MAX_PLAYERS + 1)
        if self.usual_players not in [(few, many) for few in seats for many in seats if few <= many]:
            raise RulesError(say("bad_usual_players", value=shown(self.usual_players)))

    def _check_together(self) -> None:
        players = self.usual_players[0]
        if self.dealt * players >= self.total_pieces:
            raise RulesError(say("box_too_small", dealt=self.dealt, total=self.total_pieces, players=players))
        run = sum(range(self.top_rank + 1))
        if self.opening_in_one_meld:
            group = self.top_rank * self.largest_group if self.largest_group >= MIN_MELD else 0
            most = max(run + self.one_after_top, group)
        else:
            most = self.face_points
        if self.opening_points > most:
            raise RulesError(say("opening_out_of_reach", needed=self.opening_points, most=most))
        higher = self.could_have_opened_penalty
        if higher and not 0 < self.never_opened_penalty <= higher:
            raise RulesError(say("penalty_order", value=higher))


def shown(value: object) -> str:
    """A setting's value, much as TOML spells it."""
    if isinstance(value, bool):
        return str(value).lower()
    return excerpt(repr(list(value) if isinstance(value, tuple) else value))


def nearest(word: str, known: tuple[str, ...]) -> str:
    return get_close_matches(word[:100].lower(), known, n=1, cutoff=0)[0]


def check_choice(key: str, value: object) -> None:
    if value not in (choices := CHOICES[key]):
        closest = nearest(str(value), choices)
        raise RulesError(
            say("bad_choice", key=key, value=shown(value), nearest=closest, choices=", ".join(choices))
        )


CLASSIC = RuleSet()
_CARDS = RuleSet(
    preset="cards",
    box="french",
    suits=("c", "d", "h", "s"),
    jokers=4,
    opening_in_one_meld=True,
    table_on_opening_turn=True,
    drawn_piece_may_open=True,
    time_out="undo_and_draw_one",
    match_by="points",
)
PRESETS: dict[str, RuleSet] = {
    "classic": CLASSIC,
    "xp": RuleSet(preset="xp", copies=3, jokers=4, usual_players=(5, 6), match_by="points"),
    "polish": RuleSet(
        preset="polish",
        suits=("b", "g", "r", "y"),
        turn_seconds=120,
        joker_fixed=True,
        keep_three=True,
        borrowed_to_new_meld=True,
        time_out="keep_unplaced",
        joker_penalty=25,
        match_by="points",
    ),
    "cards": _CARDS,
    "spanish": replace(_CARDS, preset="spanish", box="spanish", suits=("o", "c", "e", "b"), top_rank=12),
    "tournament": RuleSet(
        preset="tournament",
        joker_to_new_meld=True,
        joker_penalty=50,
        never_opened_penalty=100,
        could_have_opened_penalty=200,
    ),
}

BORROWED: dict[str, tuple[str, ...]] = {
    "classic": (),
    "xp": (),
    "polish": ("scoring", "empty_pool", "match"),
    "cards": ("empty_pool", "match"),
    "spanish": ("empty_pool", "match"),
    "tournament": (),
}
"""What each preset's own rules say nothing of, and so borrow from the tile game. A rules sheet says so."""

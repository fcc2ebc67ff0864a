"""What each typed word says: a piece, only a suit, only a rank, or a range of pieces."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from scorer.messages import NotationError, excerpt, say
from scorer.rules import SUIT_NAMES, RuleSet
from scorer.vocabulary import JOKER_WORDS, RANK_LETTERS, RANK_WORDS, SUIT_WORDS

_ANY_SUIT = frozenset(chain(*SUIT_NAMES.values(), *SUIT_WORDS.values()))
_DASH = re.compile("[-\u2010-\u2015\u2212]|\\.{2,3}")
_JOINED_PIECES = (re.compile(r"(?<!\D)\D++\d+"), re.compile(r"(?<!\d)\d++\D+"))
_LONGEST_SPELLING = 24


class Token(NamedTuple):
    word: str
    """As typed."""
    suit: str = ""
    ranks: tuple[int, ...] = ()
    rank_first: bool = False
    gap: str = ""
    """What was typed before it."""

    @property
    def kind(self) -> str:
        """A Suit, Ranks, a Joker, or a Piece, which is a Q when its rank comes first."""
        if self.suit and self.ranks:
            return "Q" if self.rank_first else "P"
        return "S" if self.suit else "R" if self.ranks else "J"


def plain(word: str) -> str:
    """In lower case, without accents, and without the `?` that marks a doubtful piece or a full stop."""
    letters = unicodedata.normalize("NFD", word.lower().replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).rstrip("?.")


def tokens_of(word: str, rules: RuleSet) -> list[Token]:
    text = plain(word)
    if token := _token(text, word, rules):
        return [token]
    dashed = _DASH.split(text)
    for parts in (dashed, *(pattern.findall(text) for pattern in _JOINED_PIECES)):
        if len(parts) > 1 and (parts is dashed or "".join(parts) == text):
            tokens = [token for part in parts if (token := _token(part, word, rules))]
            if len(tokens) == len(parts):
                return _range_or_list(tokens, rules) if parts is dashed else tokens
    raise unknown_piece(word, rules)


def unknown_piece(word: str, rules: RuleSet) -> NotationError:
    text, suits = excerpt(word), " ".join(rules.suits)
    spelling = plain(word)
    if any(suit in _ANY_SUIT and not _suit(suit, rules) for suit, _, _ in _spellings(spelling, rules)) or (
        spelling in _ANY_SUIT and not _suit(spelling, rules)
    ):
        return NotationError(say("suit_not_in_box", text=text, suits=suits))
    return NotationError(say("unknown_piece", text=text, suits=suits, example=f"{rules.suits[0]}3"))


def _token(text: str, word: str, rules: RuleSet) -> Token | None:
    if text in JOKER_WORDS:
        return Token(word)
    if suit := _suit(text, rules):
        return Token(word, suit)
    # Among tiles a letter by itself is more likely a slip than a rank.
    if (rank := _rank(text, rules)) is not None and (rules.box != "tiles" or text.isdigit()):
        return Token(word, "", (_in_box(rank, word, rules),))
    for spelt, rank, rank_first in _spellings(text, rules):
        if suit := _suit(spelt, rules):
            if rules.box == "tiles" and "j" in (text[0], text[-1]) and not text[-1].isdigit():
                raise NotationError(say("joker_or_eleven", text=excerpt(word), example=f"{suit}11"))
            return Token(word, suit, (_in_box(rank, word, rules),), rank_first)
    return None


def _spellings(text: str, rules: RuleSet) -> Iterator[tuple[str, int, bool]]:
    """Each way to cut the text into something and a rank, and whether the rank comes first."""
    cuts = range(1, min(len(text), _LONGEST_SPELLING))
    for suit, rank, rank_first in chain(
        ((text[:cut], text[cut:], False) for cut in cuts), ((text[cut:], text[:cut], True) for cut in cuts)
    ):
        if (number := _rank(rank, rules)) is not None:
            yield suit, number, rank_first


def _range_or_list(tokens: list[Token], rules: RuleSet) -> list[Token]:
    """One dash within a suit makes a range, as in `r7-9`. Other dashes only part pieces."""
    first, last = tokens[0], tokens[-1]
    if len(tokens) > 2 or len({first.suit, last.suit} - {""}) > 1:
        return tokens
    ends = [token.ranks or _jack(rules) for token in tokens if token.kind != "S"]
    if len(ends) < 2 or not all(ends):
        return tokens
    (start,), (end,) = ends
    # `r12-1` and `h10-A` may go down, or up and round the corner.
    if end == 1 and 2 * start > rules.top_rank + 2:
        raise NotationError(say("unclear_range", text=excerpt(first.word)))
    ranks = range(start, end + 1) if start <= end else range(start, end - 1, -1)
    if len(ranks) == 1:
        return tokens
    return [Token(first.word, first.suit or last.suit, tuple(ranks), first.rank_first or not first.suit)]


def _jack(rules: RuleSet) -> tuple[int, ...]:
    return (RANK_LETTERS["j"],) if rules.box == "french" else ()


def _suit(text: str, rules: RuleSet) -> str | None:
    letter = SUIT_WORDS[rules.box].get(text, text)
    if rules.box == "tiles" and letter not in rules.suits:
        letter = {"o": "y", "y": "o"}.get(letter, letter)
    return letter if letter in rules.suits else None


def _rank(text: str, rules: RuleSet) -> int | None:
    if re.fullmatch("[0-9]{1,4}", text):
        return int(text)
    return RANK_WORDS[rules.box].get(text) or RANK_LETTERS.get(text)


def _in_box(rank: int, word: str, rules: RuleSet) -> int:
    if not 1 <= rank <= rules.top_rank:
        raise NotationError(say("rank_not_in_box", text=excerpt(word), top=rules.top_rank))
    return rank

"""The words and signs that players type for suits, ranks and the joker.

They are English, Portuguese, Polish and Spanish, in lower case and without accents.
"""

from typing import TypeVar

T = TypeVar("T")


def _by_word(words: dict[T, str]) -> dict[str, T]:
    return {word: meaning for meaning, spellings in words.items() for word in spellings.split()}


SUIT_WORDS = {
    "tiles": _by_word(
        {
            "k": "black preto preta czarny czarna czarne negro negra",
            "b": "blue azul niebieski niebieska niebieskie",
            "r": "red vermelho vermelha czerwony czerwona czerwone rojo roja",
            "o": "orange laranja pomaranczowy pomaranczowa pomaranczowe naranja",
            "g": "green verde zielony zielona zielone",
            "y": "yellow amarelo amarela zolty zolta zolte amarillo amarilla",
        }
    ),
    "french": _by_word(
        {
            "c": "♣ ♧ club clubs paus trefl trebol treboles",
            "d": "♦ ♢ diamond diamonds ouro ouros karo diamante diamantes",
            "h": "♥ ♡ ❤ heart hearts copa copas kier corazon corazones",
            "s": "♠ ♤ spade spades espada espadas pik pica picas",
        }
    ),
    "spanish": _by_word(
        {
            "o": "oro oros ouro ouros coin coins",
            "c": "copa copas cup cups",
            "e": "espada espadas sword swords",
            "b": "basto bastos paus club clubs",
        }
    ),
}
RANK_WORDS = {
    "tiles": {},
    "french": _by_word(
        {1: "ace as", 10: "t", 11: "jack valete walet jota", 12: "queen dama reina", 13: "king rei krol rey"}
    ),
    "spanish": _by_word({1: "ace as", 10: "t sota", 11: "caballo cavalo", 12: "rey rei"}),
}
RANK_LETTERS = {"a": 1, "j": 11, "q": 12, "k": 13}
JOKER_WORDS = {"j", "joker", "jocker", "wild", "curinga", "coringa", "dzoker", "comodin", "🃏", "*", "★", "☺"}
OF_WORDS = {"of", "de"}
AND_WORDS = {"and", "&", "+"}

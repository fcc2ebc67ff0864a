import re

import pytest
from hypothesis import settings

from scorer import CLASSIC, Piece, parse_piece
from vision.reading import Caution, Reading, SeenPiece

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_ROW = re.compile(r"\s*(?P<rack>rack)?(?:@(?P<where>[\d,]+))?(?P<words>.*)")


def build_reading(text, *cautions, rules=CLASSIC):
    """A Reading that is written like the table looks: "r4 r5?o5 r6 | rack k1 J?- !hole".

    `?o5` is another reading that the image leaves open, and `?-` is "no piece here". `!hole` is a caution
    on its row, and `!hole_` a mild one; a code passed as an argument concerns any row.
    `r5~o` may be orange along with all tiles so marked. `@x,y,width` places a row in the photo.
    """
    pieces, melds, found = [], [], [Caution(code) for code in cautions]
    for row, part in enumerate(filter(None, text.split("|"))):
        match = _ROW.match(part)
        x, y, width = map(int, (match["where"] or f"100,{100 + 90 * row},50").split(","))
        half_width, half_height, start = width // 2, width * 7 // 10, len(pieces)
        for word in match["words"].split():
            if word.startswith("!"):
                found.append(Caution(word.strip("!_"), at=(x, y), meld=row, mild=word.endswith("_")))
                continue
            word, _, ink = word.partition("~")
            piece, *others = (None if name == "-" else parse_piece(name, rules) for name in word.split("?"))
            others += [Piece(ink, piece.rank)] if ink else []
            left, right, top, bottom = x - half_width, x + half_width, y - half_height, y + half_height
            outline = ((left, top), (right, top), (right, bottom), (left, bottom))
            place, confidence = match["rack"] or "table", 0.6 if others else 0.99
            pieces.append(SeenPiece(piece, x, y, outline, place, confidence, tuple(others), ink or None))
            x += width
        melds.append(tuple(range(start, len(pieces))))
    return Reading((1200, 900), tuple(pieces), tuple(melds), tuple(found))


@pytest.fixture(scope="session")
def reading_of():
    return build_reading

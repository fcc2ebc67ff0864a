"""Photos as the other devices of a match may see them."""

from collections.abc import Sequence
from functools import partial

from scorer import RuleSet
from vision.reading import Point, SeenPiece
from webapp.game.checks.check import Check
from webapp.game.checks.verdicts import public_numbers
from webapp.web.services import services


def only_public(
    jpeg: bytes, size: Point, public: Sequence[SeenPiece], others: Sequence[SeenPiece], rules: RuleSet
) -> bytes:
    """For `Photos.run`. The imports wait until then, since the clock starts without NumPy."""
    from vision.decoding import encode_jpeg
    from vision.masking import show_only
    from vision.photo import load_photo

    return encode_jpeg(show_only(load_photo(jpeg).pixels, size, public, others, rules))


def for_all(jpeg: bytes, check: Check) -> bytes:
    """A piece that was removed from a rack's row is still in the photo, and stays hidden."""
    draft, numbers = check.draft, public_numbers(check)
    public = [draft.pieces[number] for number in numbers]
    others = [seen for number, seen in enumerate(draft.pieces) if number not in numbers]
    assert draft.size, "it has a photo"
    return services.hosting.photos.run(partial(only_public, jpeg, draft.size, public, others, check.rules))

"""Photos as the other devices of a match may see them."""

from functools import partial

from vision.reading import Reading
from webapp.game.checks.draft import Draft
from webapp.web.services import services


def without_racks(jpeg: bytes, reading: Reading) -> bytes:
    """For `Photos.run`. The imports wait until then, since the clock starts without NumPy."""
    from vision.decoding import encode_jpeg
    from vision.masking import hide_racks
    from vision.photo import load_photo

    return encode_jpeg(hide_racks(load_photo(jpeg).pixels, reading))


def secret_pieces(draft: Draft) -> int:
    """A piece that was removed from a rack's row is still in the photo, and counts."""
    return sum(seen.place == "rack" for seen in draft.pieces)


def for_all(jpeg: bytes, draft: Draft) -> bytes:
    if not (draft.size and secret_pieces(draft)):
        return jpeg
    reading = Reading(draft.size, draft.pieces, tuple((number,) for number in range(len(draft.pieces))))
    return services.hosting.photos.run(partial(without_racks, jpeg, reading))

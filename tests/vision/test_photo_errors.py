import pickle
from typing import get_args

import pytest

from vision.photo_errors import CAUSES, PhotoCode
from vision.reading import PhotoError, Reading, WrongBoxError
from vision.referee import NoPiecesError


def test_every_code_has_a_cause():
    assert set(CAUSES) == set(get_args(PhotoCode))


def test_the_name_is_kept_apart_from_the_message():
    error = PhotoError.of("empty", "at 21: 05.jpg")
    assert (error.name, error.code) == ("at 21: 05.jpg", "empty")
    assert str(error) == "at 21: 05.jpg: the file is empty"


@pytest.mark.parametrize(
    "error",
    [
        PhotoError("p.jpg: no good"),
        PhotoError.of("too_dark", "p.jpg"),
        WrongBoxError("p.jpg: cards", "cards"),
        NoPiecesError("table", Reading((4, 3), (), ())),
    ],
    ids=repr,
)
def test_an_error_passes_between_processes_whole(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), copy.code, vars(copy)) == (
        type(error),
        str(error),
        error.code,
        vars(error),
    )

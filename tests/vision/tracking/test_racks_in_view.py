import pytest

from scorer import CLASSIC
from vision.tracking import with_racks


@pytest.mark.parametrize(
    ("table", "dealing", "racks"),
    [
        ("r1 r2 r3 | o9 o9 r7 k8 k3 k5", False, 1),
        ("r1 r2 k9 r4 r5", False, 0),
        ("r5 r1 r3 r6 r2 r4", False, 0),
        ("k1 k2 k3 r7 b2 o7 k7", False, 0),
        ("k1 b5 o9", False, 0),
        ("k1 k2 k3 | b7 b8 o4 o5 | r13", True, 2),
        ("k1 k2 k3 | r4 r5 r6 | b7 o8 b9", True, 0),
    ],
)
def test_a_row_is_on_a_rack_only_if_no_slip_or_misreading_explains_it(reading_of, table, dealing, racks):
    assert len(with_racks(reading_of(table), CLASSIC, dealing=dealing).melds_in("rack")) == racks


@pytest.mark.parametrize(("scrap", "place"), [("@650,800,50 k4", "rack"), ("@650,500,50 k4", "table")])
def test_a_piece_beyond_a_gap_in_a_rack_is_on_it(reading_of, scrap, place):
    reading = with_racks(reading_of(f"@300,800,50 o9 o9 r7 k8 k3 k5 | {scrap}"), CLASSIC)
    assert reading.pieces[-1].place == place

import pytest

from mushgm.text.times import date, moment, time_of_day, zones_called

NEW_YEARS_EVE = 1_798_759_800  # 2026-12-31 23:30 UTC
MIDSUMMER = 1_782_043_200  # 2026-06-21 12:00 UTC


def test_every_time_names_its_zone():
    assert moment(NEW_YEARS_EVE) == "2026-12-31 23:30 UTC"
    assert date(NEW_YEARS_EVE, "Europe/Berlin") == "2027-01-01 CET"
    assert time_of_day(MIDSUMMER, "Europe/Berlin") == "14:00 CEST"
    assert time_of_day(MIDSUMMER, "America/Sao_Paulo") == "09:00 UTC-03"


def test_a_stored_zone_that_this_machine_lacks_is_shown_as_utc():
    assert time_of_day(MIDSUMMER, "Mars/Olympus") == "12:00 UTC"


@pytest.mark.parametrize(
    ("typed", "zones"),
    [
        ("europe / BERLIN", ["Europe/Berlin"]),
        ("new york", ["America/New_York"]),
        ("Eastern", ["Canada/Eastern"]),
        ("utc", ["UTC"]),
        ("West", ["Australia/West", "Brazil/West"]),
        ("EST", []),
        ("GMT+5", []),
        ("../../etc/passwd", []),
    ],
)
def test_a_zone_as_people_type_it(typed, zones):
    assert zones_called(typed) == zones

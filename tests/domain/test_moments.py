import pytest

from whilom.domain.errors import WhilomError
from whilom.domain.moments import FOREVER, parse_moment


@pytest.mark.parametrize(
    ("text", "zone", "start", "end", "spelled"),
    [
        ("2020", None, "2020-01-01T00:00", "2021-01-01T00:00", "2020"),
        ("0360", None, "0360-01-01T00:00", "0361-01-01T00:00", "0360"),
        ("2020-02", None, "2020-02-01T00:00", "2020-03-01T00:00", "2020-02"),
        (" 2020/2/9 ", None, "2020-02-09T00:00", "2020-02-10T00:00", "2020-02-09"),
        ("20200209", None, "2020-02-09T00:00", "2020-02-10T00:00", "2020-02-09"),
        ("2020-W02", None, "2020-01-06T00:00", "2020-01-13T00:00", "2020-01-06"),
        ("2025-03-30", "europe/berlin", "2025-03-29T23:00", "2025-03-30T22:00", "2025-03-30"),
        ("2025-03-04T09:12:00+01:00", None, "2025-03-04T08:12", "2025-03-04T08:12", "2025-03-04T09:12:00+01:00"),
        ("2025-03-04 09:12", "Asia/Tokyo", "2025-03-04T00:12", "2025-03-04T00:12", "2025-03-04T09:12:00+09:00"),
        ("2025-03-04t09:12:00z", None, "2025-03-04T09:12", "2025-03-04T09:12", "2025-03-04T09:12:00Z"),
        ("2025-03-04T09:12-00:30", None, "2025-03-04T09:42", "2025-03-04T09:42", "2025-03-04T09:12:00-00:30"),
    ],
)
def test_a_time_keeps_its_period_and_precision(text, zone, start, end, spelled):
    moment = parse_moment(text, zone)
    assert (moment.start.isoformat()[:16], moment.end.isoformat()[:16], str(moment)) == (start, end, spelled)


@pytest.mark.parametrize("zone", ["UTC", "Asia/Tokyo", "America/Los_Angeles"])
def test_the_first_and_last_years_work_in_any_zone(zone):
    assert str(parse_moment("0001", zone)) == "0001"
    assert parse_moment("9999", zone).end == FOREVER


@pytest.mark.parametrize(
    "text", ["", "soon", "03/04/2024", "2024-13", "2023-02-29", "0000", "1700000000", "1712051200000", "20240"]
)
def test_what_is_not_a_time_is_refused_with_the_right_form(text):
    with pytest.raises(WhilomError, match="year first"):
        parse_moment(text)


def test_an_unknown_zone_is_refused():
    with pytest.raises(WhilomError, match="IANA"):
        parse_moment("2020", "../etc/passwd")

from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.page import parse_page
from newsloom.page.dates import find_times, read_time

SEEDED = settings(derandomize=True, deadline=None, database=None)
NOW = datetime(2025, 3, 1, 10, 0, tzinfo=UTC)
DAYS = st.dates(date(1995, 1, 1), date(2060, 12, 31))


def page(language="en", head="", body="", now=NOW):
    return parse_page(f'<html lang="{language}"><head>{head}</head><body>{body}</body></html>', fetched_at=now)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2024-03-05T09:30:15.120+0530", "2024-03-05T09:30:15+05:30"),
        ("2024-03-05T09:30Z", "2024-03-05T09:30+00:00"),
        ("March 5th, 2024 at 12:05 a.m. EST", "2024-03-05T00:05-05:00"),
        ("9:30 PM, 5 March 2024", "2024-03-05T21:30"),
        ("5. März 2024, 09.30 Uhr", "2024-03-05T09:30"),
        ("le 1er août 2024 à 9h05", "2024-08-01T09:05"),
        ("5 marzo 2024", "2024-03-05"),
        ("5 Şubat 2024 18:00", "2024-02-05T18:00"),
        ("5 марта 2024 г., 09:30 мск", "2024-03-05T09:30+03:00"),
        ("16 января 12 (15:48)", "2012-01-16T15:48"),
        ("2024年3月5日 下午3:20", "2024-03-05T15:20"),
        ("2024년 3월 5일 오후 3시 20분", "2024-03-05T15:20"),
        ("平成３１年４月３０日", "2019-04-30"),
        ("令和元年5月1日", "2019-05-01"),
        ("民國113年3月5日", "2024-03-05"),
        ("٥ مارس ٢٠٢٤", "2024-03-05"),
        ("5\u200f/3\u200f/2019", "2019-05-03"),
        ("5 March 2024 10:15 GMT+5:30", "2024-03-05T10:15+05:30"),
        ("5 March 2024 10:15 GMT +0100", "2024-03-05T10:15+01:00"),
        ("5 March 2024 10:15 UTC−5", "2024-03-05T10:15-05:00"),
        ("5 March 2024 10:15 GMT - 5 min read", "2024-03-05T10:15+00:00"),
        ("5 March 2024 10:00-12:00", "2024-03-05T10:00"),
        ("2024-03-05T03:00-05:00", "2024-03-05T03:00-05:00"),
        ("Tue Mar 05 10:15:00 CET 2019", "2019-03-05T10:15:00+01:00"),
        ("Mar 5 '19 at 10:15", "2019-03-05T10:15"),
        ("5 Mar 19", "2019-03-05"),
        ("March 5-7, 2019", "2019-03-05"),
        ("1709631000", "2024-03-05T09:30:00+00:00"),
        ("/news/20240305/bridge", "2024-03-05"),
    ],
)
def test_a_time_keeps_the_precision_and_zone_that_it_states(text, expected):
    assert read_time(text, page()) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Yesterday, 21:40", "2025-02-28T21:40"),
        ("前天 08:00", "2025-02-27T08:00"),
        ("vor 3 Stunden", "2025-03-01T07:00+00:00"),
        ("il y a 2 jours", "2025-02-27"),
        ("1 day 5 hours ago", "2025-02-28T05:00+00:00"),
        ("1.5 hours ago", "2025-03-01T08:30+00:00"),
        ("1000 days ago", "2022-06-05"),
        ("the day before yesterday", "2025-02-27"),
        ("29 December", "2024-12-29"),
        ("2月14日", "2025-02-14"),
    ],
)
def test_a_partial_time_needs_the_fetch_time(text, expected):
    assert read_time(text, page()) == expected
    assert read_time(text, page(now=None)) is None


@pytest.mark.parametrize(
    "text", ["0000-00-00", "99999-12-31", "2023-02-29", "© 2024", "3-1 win", "2024-01-1-2024-01-1-", "may be 5"]
)
def test_what_is_no_date_gives_none(text):
    assert read_time(text, page()) is None


@pytest.mark.parametrize("text", ["2 months ago", "1 year 2 days ago"])
def test_a_vague_time_gives_none(text):
    assert read_time(text, page()) is None


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [
        ({"language": "en-US"}, "2024-04-03"),
        ({"language": "en-GB"}, "2024-03-04"),
        ({"language": "fr"}, "2024-03-04"),
        ({"language": "en-US", "body": "<p>25/02/2024</p>"}, "2024-03-04"),
        ({"language": "fr", "head": '<meta name="date" content="2024-04-03">'}, "2024-04-03"),
    ],
)
def test_day_and_month_are_ordered_by_the_page(evidence, expected):
    assert read_time("04/03/2024", page(**evidence)) == expected


@SEEDED
@given(DAYS, st.times(), st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%Y年%m月%d日", "%d %B %Y", "%b %d, %Y"]))
def test_a_written_time_reads_back(day, time, form):
    moment = datetime.combine(day, time)
    assert read_time(moment.strftime(f"{form} %H:%M"), page()) == moment.isoformat(timespec="minutes")


@SEEDED
@given(DAYS, st.integers(1, 12), st.integers(1, 28))
def test_a_date_without_a_year_is_within_the_year_before_the_fetch(fetched, month, day):
    found = read_time(f"{month}月{day}日", page(now=datetime.combine(fetched, NOW.timetz())))
    assert -1 <= (fetched - date.fromisoformat(found)).days <= 365


@settings(SEEDED, max_examples=500)
@given(st.lists(st.sampled_from([*"0123456789-/.: T+Z年月日٣²İ", "2024", "12", "may", "pm", " ago", "h"]), max_size=20))
def test_any_text_gives_real_times_that_lie_within_it(pieces):
    text = "".join(pieces)
    for moment in find_times(text, page()):
        assert 0 <= moment.start < moment.end <= len(text)
        assert datetime.fromisoformat(moment.isoformat()).date() == moment.day

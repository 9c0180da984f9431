import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.records.counts import read_count

seeded = settings(derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("1.2k views", 1200),
        ("1,2K", 1200),
        ("3万", 30_000),
        ("1.5萬", 15_000),
        ("2M", 2_000_000),
        ("4,5 тыс.", 4500),
        ("2 mil", 2000),
        ("1,23,456", 123_456),
        ("１２", 12),
        ("٣٤", 34),
        ("−3", -3),
        ("12 members", 12),
        ("10:15", None),
        ("none yet", None),
    ],
)
def test_a_count_is_read_as_displayed(text, count):
    assert read_count(text) == count


@seeded
@given(st.integers(0, 10**12 - 1), st.sampled_from(["", ",", ".", " ", "\xa0", "'", "’", "٬"]))
def test_any_grouping_of_digits_gives_the_number(count, separator):
    assert read_count(f"Views: {f'{count:,}'.replace(',', separator)}") == count


@seeded
@given(st.text("0123456789.,:/ -kKmM万亿²½٣İ\xa0", max_size=40) | st.text(max_size=20))
def test_any_text_gives_a_whole_number_or_nothing(text):
    assert isinstance(read_count(text), int | None)

"""Where a line states a time, even one too vague to give a date, such as "Mar 5" or "3 years ago"."""

import re
from dataclasses import replace
from datetime import datetime

from newsloom.page import Block, Page, Source
from newsloom.page.dates import TIME_AGO, find_times, read_time
from newsloom.page.lexicon import any_of, lower, meanings, words
from newsloom.page.marks import marks
from newsloom.selection import Span

_MONTH, _AGO = any_of(meanings("months")), any_of(words("ago"))
_UNIT = any_of([*meanings("units"), *words("long_units")])
_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)?"
_RELATIVE = re.compile(rf"{TIME_AGO.pattern}|^\d{{1,3}}\s?{_UNIT}$")
# A month in a language that has no word list.
_FOREIGN = rf"(?<![\d.,])[0-3]?\d\.?\s[^\W\d]{{3,12}}\.?,?\s(?:19|20)\d\d(?!\d)(?:,?\s(?:\S{{1,3}}\s)?{_CLOCK})?"
_VAGUE = re.compile(rf"{_FOREIGN}|{_MONTH}\.?,?\s['’]?(?:\d{{4}}|\d\d)(?!\d)|(?:[^\W\d]{{2,10}},?\s){{0,2}}{_CLOCK}")
_BRACKET_AFTER_CLOCK = re.compile(r"(?<=\(\d\d:\d\d)\)")
_NUMERIC = re.compile(
    rf"\d(?::\d\d|[-/.]\d\d?[-/.]\d|\s?[年月년월]|\s?[^\x00-\u2fff]{{1,3}}\s?{_AGO}|\.?\s[^\W\d]{{3,12}}\.?,?\s20\d\d)"
)
# The 1997 of "ann1997 May 6" is no year.
_NUMBERED_NAME = re.compile(r"(?<=[A-Za-z])[-_]?\d{4}(?= [A-Z][a-z]{2})")
_PERSON = marks("author", "name")
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W\d]+")
_TIME_WORDS = frozenset([*meanings("months"), *words("ago"), *meanings("days_ago")])
_WORDED = re.compile(rf"{_RELATIVE.pattern}|^{any_of(meanings('days_ago'))}")
# Any day will do: it lets a time without a year be found, and is never part of an answer.
_SOME_DAY = datetime(2000, 12, 31)


def looks_dated(text: str) -> bool:
    """A quick test that is rarely wrong."""
    if not _DIGIT.search(text):
        return len(text) < 25 and bool(_WORDED.search(text.lower()))
    if _NUMERIC.search(text):
        return True
    text = text.lower()
    return not _TIME_WORDS.isdisjoint(_WORD.findall(text)) or (len(text) < 16 and bool(_WORDED.search(text)))


def find_stamps(page: Page, source: Source) -> list[Span]:
    known: dict[int, list[Span]] = page.memo.setdefault("stamps", {})
    if source.index not in known:
        known[source.index] = _find_stamps(page, source)
    return known[source.index]


def _find_stamps(page: Page, source: Source) -> list[Span]:
    text = _NUMBERED_NAME.sub(lambda name: "_" * len(name[0]), source.text)
    if relative := _RELATIVE.search(lower(text)):  # "7 days ago 7 replies" has August 7th in it, in Spanish.
        text = text[: relative.start()]
    stretches = [(moment.start, moment.end) for moment in find_times(text, _timeless(page))]
    stretches += [relative.span()] if relative else []
    stretches = [(start, end + bool(_BRACKET_AFTER_CLOCK.match(text, end))) for start, end in stretches]
    if not stretches:
        stretches = [(_after_name(source, *vague.span()), vague.end()) for vague in _VAGUE.finditer(lower(text))]
    return [Span(source.index, *stretch) for stretch in stretches]


def _after_name(source: Source, start: int, end: int) -> int:
    """The word before a clock is a weekday, unless it is in an element that names a person."""
    if not isinstance(source, Block):
        return start
    names = (last for _, last, box in source.pieces() if (box.marks & _PERSON or box.tag == "a") and start < last < end)
    return end - len(source.text[max(names, default=start) : end].lstrip(", "))


def sortable_time(page: Page, text: str) -> str | None:
    """Good for putting a page's times in order, and for nothing else."""
    return read_time(text, _timeless(page))


def _timeless(page: Page) -> Page:
    if "timeless" not in page.memo:
        page.memo["timeless"] = replace(page, fetched_at=_SOME_DAY, memo={})
        page.memo["timeless"].language = page.language
    return page.memo["timeless"]

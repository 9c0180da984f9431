"""Finding the times in a short text, as precise as the text states them and no more."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from newsloom.page.clock import Clock, clock_after, clock_before
from newsloom.page.lexicon import any_of, lower, meanings, trie, words
from newsloom.page.page import Page

Form = Literal["year-first", "numeric", "named-month", "no-year", "relative", "packed"]

_YEARS = range(1900, 2100)
_MONTHS = {word: int(number) for word, number in meanings("months").items()}
_ERAS = {word: int(year) for word, year in meanings("eras").items()}
_DAYS_AGO = {word: int(days) for word, days in meanings("days_ago").items()}
_UNITS = meanings("units")
_BUDDHIST_ERA = 543
_MINGUO_ERA = 1911

_MONTH = f"(?P<name>{any_of(_MONTHS)})"
_FILLER = rf"(?:\s?{any_of(words('date_fillers'))})"
_DASH = "(?:\u200f?[-/.／．－‐‑])"  # Arabic pages put a direction mark before each.
_DAY = r"(?P<day>\d\d?+)"
_SHORT_YEAR = r"(?<=[-'’])\d\d(?!:)|\d\d(?=\s\(?\d\d?:\d\d)|(?<=\D )\d\d$"
_YEAR_LAST = rf"(?:\.?{_FILLER}?\s?[,،]?[\s/-]*['’]?(?P<year>\d{{4}}|{_SHORT_YEAR})(?!\d))?"
_YEAR_AFTER_CLOCK = re.compile(r"(?: [a-z]{2,3}t)?,? ((?:19|20)\d\d)(?![\d/.-]?\d)")
_FROM_YEAR = [
    rf"(?<!\d-)(?P<year>\d{{3,4}})\s?(?:{_DASH}|[年년])\s?(?P<month>\d\d?)\s?(?:{_DASH}|[月월])\s?{_DAY}(?!-\d{{4}}-)(?:\s?[日일号號])?",
    rf"(?P<year>\d{{4}})[,.]?[\s/-]{_MONTH}\.?[\s/-]{_DAY}(?![\d:])",
]
_FROM_DAY_OR_MONTH = [
    rf"(?<!\d{{4}}-)(?P<one>\d\d?)(?P<dash>{_DASH})\s?(?P<other>\d\d?)(?P=dash)\s?(?P<year>\d{{4}}|\d\d(?![\d.]))",
    rf"(?:(?P<year>\d\d?)\s?[年년]\s?)?(?P<month>\d\d?)\s?[月월]\s?{_DAY}\s?[日일号號]",
    rf"{_DAY}\.?{_FILLER}{{0,2}}[\s/-]*{_MONTH}(?:\s?/\s?[^\W\d]+)?{_YEAR_LAST}",
    r"(?P<one>\d\d)(?P<dash>[-/.])(?P<other>\d\d)\.?(?=,?\s\d\d?:\d\d)",
]
# Tried in order at each number, by its digits. A date that starts with a word is found by looking back from its number.
_FORMS = {digits: list(map(re.compile, _FROM_YEAR if digits > 2 else _FROM_DAY_OR_MONTH)) for digits in range(1, 5)}
_AFTER_MONTH = re.compile(rf"{_DAY}(?![\d:])(?:[-–]\d\d?(?=, \d{{4}}))?{_FILLER}?{_YEAR_LAST}")
_MONTH_BEFORE = re.compile(r"([^\W\d_]{3,})\.?[\s/-]?$")
_ERA_BEFORE = re.compile(rf"({any_of(_ERAS)})\s?(元年\s?)?$")
_NUMBER = re.compile(r"\d+")
_AGO = any_of(words("ago"))
_COUNT = rf"(?<!\d)(?<!\d[.,])\d{{1,4}}(?:[.,]\d(?!\d))?|{any_of(words('one'))}"
_AMOUNT = re.compile(rf"({_COUNT})\+?\s?({any_of([*_UNITS, *words('long_units')])})\.?")
TIME_AGO = re.compile(rf"(?:{_AMOUNT.pattern},?\s?){{1,3}}{_AGO}|{_AGO}\s{_AMOUNT.pattern}")
"""Such as "1 day 5 hours ago", or "2 years ago", which gives no date."""
_DAY_WORD = re.compile(any_of(_DAYS_AGO))
# One quick search spares nearly every line those slow ones.
_MAY_BE_RELATIVE = re.compile(trie({*words("ago"), *_DAYS_AGO}))
_PACKED = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/_]?(\d\d)[-/_]?(\d\d)(?:t?(\d\d):?(\d\d):?(\d\d)?$)?")
_EPOCH = re.compile(r"(1\d{9})(?:\d{3})?")
_SLASHED = re.compile(r"(?<![\d/])(\d\d?)[/-](\d\d?)[/-](?:\d{4}|\d\d)(?![\d/])")
_YEAR_FIRST_LANGUAGES = ("zh", "ja", "ko")


@dataclass(frozen=True, slots=True)
class Moment:
    """A time that a text states at `start` to `end`."""

    start: int
    end: int
    day: date
    clock: Clock | None
    form: Form

    def isoformat(self) -> str:
        return f"{self.day}T{self.clock.isoformat()}" if self.clock else str(self.day)

    def days(self) -> set[date]:
        return days_of(self.isoformat())


def days_of(time: str) -> set[date]:
    """An ISO 8601 time's calendar day where it was written, and in UTC."""
    moment = datetime.fromisoformat(time)
    return {moment.date(), (moment.astimezone(UTC) if moment.tzinfo else moment).date()}


def read_time(text: str, page: Page) -> str | None:
    """ISO 8601 for the first time in a short text."""
    moments = find_times(text, page) or find_packed_times(text)
    return moments[0].isoformat() if moments else None


def find_times(text: str, page: Page) -> list[Moment]:
    """Every time in a text. What is relative or has no year needs the page's `fetched_at`, or else its other dates."""
    text = lower(text)
    moments = []
    end = 0
    for number in _NUMBER.finditer(text):
        if number.start() >= end and (dated := _date_at(text, number.start(), len(number[0]), page)):
            moments.append(_with_clock(text, *dated, earliest=end))
            end = moments[-1].end
    if not moments and page.fetched_at and _MAY_BE_RELATIVE.search(text):
        relative = _time_ago(text, page.fetched_at) or _named_day(text, page.fetched_at)
        return [relative] if relative else []
    return moments


def find_packed_times(text: str) -> list[Moment]:
    """A time as machines write it in URLs and metadata: 20240305, or seconds since 1970."""
    if epoch := _EPOCH.fullmatch(text):
        time = datetime.fromtimestamp(int(epoch[1]), UTC)
        return [Moment(0, len(text), time.date(), Clock(time.hour, time.minute, time.second, "+00:00"), "packed")]
    for found in _PACKED.finditer(text.lower()):
        if day := _day(int(found[1]), int(found[2]), int(found[3])):
            clock = Clock(int(found[4]), int(found[5]), int(found[6]) if found[6] else None, "") if found[4] else None
            return [Moment(*found.span(), day, clock if clock and clock.exists() else None, "packed")]
    return []


def _date_at(text: str, start: int, digits: int, page: Page) -> tuple[int, int, date, Form] | None:
    for pattern in _FORMS.get(digits, ()):
        if (found := pattern.match(text, start)) and (dated := _read_date(text, found, page)):
            return dated
    word = _MONTH_BEFORE.search(text, max(start - 12, 0), start) if digits <= 2 else None
    if word and word[1] in _MONTHS and (found := _AFTER_MONTH.match(text, start)):
        year = _year_of(found)
        if day := _resolve(year, _MONTHS[word[1]], int(found["day"]), page):
            return word.start(), found.end(), day, "named-month" if year else "no-year"
    return None


def _read_date(text: str, found: re.Match[str], page: Page) -> tuple[int, int, date, Form] | None:
    parts = found.groupdict()
    start, written_year, year = found.start(), parts.get("year"), _year_of(found)
    form: Form
    if "one" in parts:
        form, one, other = "numeric", int(parts["one"]), int(parts["other"])
        year_first = (page.language or "").startswith(_YEAR_FIRST_LANGUAGES)
        if year_first and written_year and len(written_year) == 2:
            year, month, day = _full_year(parts["one"]), other, int(written_year)
        elif other > 12 or (one <= 12 and (year_first or (parts["dash"] != "." and _month_first(page, one, other)))):
            month, day = one, other
        else:
            month, day = other, one
    elif "name" in parts:
        form, month, day = "named-month", _MONTHS[parts["name"]], int(parts["day"])
    else:
        form, month, day = "year-first", int(parts["month"]), int(parts["day"])
        if era := _ERA_BEFORE.search(text, max(start - 8, 0), start):
            start, year = era.start(), _ERAS[era[1]] + int(written_year or 1)
    resolved = _resolve(year, month, day, page)
    return (start, found.end(), resolved, form if year else "no-year") if resolved else None


def _year_of(found: re.Match[str]) -> int | None:
    """Programs write the year last, as in "Tue Mar 05 10:15:00 CET 2019"."""
    if written := found.groupdict().get("year"):
        return _full_year(written)
    clock = clock_after(found.string, found.end())
    last = _YEAR_AFTER_CLOCK.match(found.string, clock[1]) if clock else None
    return int(last[1]) if last else None


def _full_year(written: str) -> int:
    year = int(written)
    if len(written) <= 2:
        return year + (2000 if year < 70 else 1900)
    if 90 <= year < 140:
        return year + _MINGUO_ERA
    return year - _BUDDHIST_ERA if year > 2500 else year


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in _YEARS else None
    except ValueError:
        return None


def _resolve(year: int | None, month: int, day: int, page: Page) -> date | None:
    """A date without a year is the last such day before the fetch."""
    if year is not None:
        return _day(year, month, day)
    if page.fetched_at is None:
        return _stated_days(page).get((month, day))
    latest = page.fetched_at.date() + timedelta(days=1)  # The page's zone may be ahead of the crawler's.
    options = (_day(year, month, day) for year in range(latest.year, latest.year - 5, -1))
    return next((option for option in options if option and option <= latest), None)


def _stated_days(page: Page) -> dict[tuple[int, int], date]:
    """The days in the page's metadata and URL, which are written year first; the first for each month and day."""
    if "stated days" not in page.memo:
        days = page.memo["stated days"] = {}
        for source in page.metadata:
            for moment in find_packed_times(source.text) if "20" in source.text else ():
                days.setdefault((moment.day.month, moment.day.day), moment.day)
    return page.memo["stated days"]


def _month_first(page: Page, one: int, other: int) -> bool:
    """Whether 03/04 is in March: by the page's metadata, else its other dates, else its language and region."""
    for stated in _stated_days(page):
        if stated in ((one, other), (other, one)):
            return stated == (one, other)
    if "month first" not in page.memo:
        pairs = _SLASHED.findall("\n".join(block.text[:200] for block in page.blocks))
        lead = sum((int(second) > 12) - (int(first) > 12) for first, second in pairs)
        american = page.language == "en" and not re.match("en-(?!us)", page.locale)
        page.memo["month first"] = lead > 0 if lead else american
    return page.memo["month first"]


def _with_clock(text: str, start: int, end: int, day: date, form: Form, earliest: int = 0) -> Moment:
    if after := clock_after(text, end):
        clock, end = after
        year = _YEAR_AFTER_CLOCK.match(text, end)
        return Moment(start, year.end() if year and int(year[1]) == day.year else end, day, clock, form)
    if before := clock_before(text, earliest, start):
        return Moment(before[1], end, day, before[0], form)
    return Moment(start, end, day, None, form)


def _time_ago(text: str, now: datetime) -> Moment | None:
    found = TIME_AGO.search(text)
    amounts = _AMOUNT.findall(found[0]) if found else []
    if found is None or not all(unit in _UNITS for _, unit in amounts):
        return None
    then = now
    for count, unit in amounts:
        then -= timedelta(**{_UNITS[unit]: float(count.replace(",", ".")) if count[0].isdecimal() else 1})
    has_clock = _UNITS[amounts[-1][1]] not in ("days", "weeks")
    clock = Clock(then.hour, then.minute, None, then.isoformat("T", "minutes")[16:]) if has_clock else None
    return Moment(*found.span(), then.date(), clock, "relative")


def _named_day(text: str, now: datetime) -> Moment | None:
    if not (found := _DAY_WORD.search(text)):
        return None
    moment = _with_clock(text, *found.span(), now.date() - timedelta(days=_DAYS_AGO[found[0]]), "relative")
    # With no time of day, "today" in a longer line is only a word.
    stands_apart = len(text) - len(found[0]) < 12 or re.search(r"[|·•,:]\s*$", text[: found.start()])
    return moment if moment.clock or stands_apart else None

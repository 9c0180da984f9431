"""The time of day that stands beside a date."""

import re
from typing import NamedTuple

from newsloom.page.lexicon import any_of, meanings, words

_HALVES = meanings("day_halves")
_ZONES = meanings("zones")
_HALF = any_of(_HALVES)
_FILLER = any_of(words("date_fillers"))

_CLOCK = (
    rf"(?:(?P<half_before>{_HALF})\s?)?"
    r"(?<!\d)(?P<hour>\d\d?)(?:\s?[:：]\s?|h|[時时点點시]\s?|\.(?=\d\d(?![\d.])))(?P<minute>\d\d|\d(?=[分분]))"
    r"(?:[:：分](?P<second>\d\d)(?:[.,]\d+|秒)?|[分분])?"
    rf"(?:\s?(?P<half>{_HALF}))?(?:\s{_FILLER})?"
    r"(?:\s?\(?(?:(?:gmt|utc)\s?(?P<named_offset>(?:\+\s?|[−–-])\d\d?(?:[:.]?(?:00|30|45))?)(?![\d:])"
    r"|(?P<offset>[+−-](?:0\d|1[0-4]):?(?:00|30|45)|(?<=\d)[+-](?:0\d|1[0-4])$)"
    rf"|(?P<zone>{any_of(_ZONES)})))?"
)
_PUNCTUATION = r"[\s,،.|/·•@(–—-]*"
_WEEKDAY = r"(?:（?[^\W\d]{1,9}[)）]|(?:星期|[周週]).|[^\W\d]{3,12}(?=,?\s\d))"
_AFTER = re.compile(rf"(?:t|{_PUNCTUATION}(?:(?:{_FILLER}|{_WEEKDAY}){_PUNCTUATION}){{0,2}}?){_CLOCK}")
_BEFORE = re.compile(rf"{_CLOCK}\)?{_PUNCTUATION}(?:[^\W\d]{{2,10}}{_PUNCTUATION}){{0,2}}$")
_OFFSET = re.compile(r"(.)\s?(\d\d?)[:.]?(\d\d)?")
_LOOK_BACK = 36


class Clock(NamedTuple):
    hour: int
    minute: int
    second: int | None
    zone: str
    """The offset from UTC as ISO 8601 writes it, or "" if none is stated."""

    def exists(self) -> bool:
        return self.hour < 24 and self.minute < 60 and (self.second or 0) < 60

    def isoformat(self) -> str:
        seconds = "" if self.second is None else f":{self.second:02}"
        return f"{self.hour:02}:{self.minute:02}{seconds}{self.zone}"


def clock_after(text: str, start: int) -> tuple[Clock, int] | None:
    """The time that follows a date ending at `start` in lower-case text, and where that time ends."""
    found = _AFTER.match(text, start)
    return (clock, found.end()) if found and (clock := _read(found)) else None


def clock_before(text: str, earliest: int, end: int) -> tuple[Clock, int] | None:
    """The time that leads up to a date starting at `end`, and where that time starts."""
    found = _BEFORE.search(text, max(earliest, end - _LOOK_BACK), end)
    return (clock, found.start()) if found and (clock := _read(found)) else None


def _read(found: re.Match[str]) -> Clock | None:
    hour = int(found["hour"])
    if (half := found["half"] or found["half_before"]) and hour <= 12:
        hour = hour % 12 + (12 if _HALVES[half] == "pm" else 0)
    clock = Clock(hour, int(found["minute"]), int(found["second"]) if found["second"] else None, _zone(found))
    return clock if clock.exists() else None


def _zone(found: re.Match[str]) -> str:
    if not (offset := _OFFSET.fullmatch(found["named_offset"] or found["offset"] or "")):
        return _ZONES.get(found["zone"], "")
    sign, hours, minutes = "+" if offset[1] == "+" else "-", int(offset[2]), int(offset[3] or 0)
    is_iso = found["second"] or found["named_offset"] or found[0].startswith("t")
    is_range = sign == "-" and ":" in offset[0] and hours >= int(found["hour"]) and not is_iso  # As in 10:00-12:00.
    return "" if is_range or hours > 14 else f"{sign}{hours:02}:{minutes:02}"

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
    r"(?:\s?\(?(?:(?:gmt|utc)\s?(?P<hours>[+-]\d\d?)(?![\d:])"
    r"|(?:gmt|utc)?(?P<offset>[+-](?:0\d|1[0-4]):?(?:00|30|45)|(?<=\d)[+-](?:0\d|1[0-4])$)"
    rf"|(?P<zone>{any_of(_ZONES)})))?"
)
_PUNCTUATION = r"[\s,،.|/·•@(–—-]*"
_WEEKDAY = r"(?:（?[^\W\d]{1,9}[)）]|(?:星期|[周週]).|[^\W\d]{3,12}(?=,?\s\d))"
_AFTER = re.compile(rf"(?:t|{_PUNCTUATION}(?:(?:{_FILLER}|{_WEEKDAY}){_PUNCTUATION}){{0,2}}?){_CLOCK}")
_BEFORE = re.compile(rf"{_CLOCK}\)?{_PUNCTUATION}(?:[^\W\d]{{2,10}}{_PUNCTUATION}){{0,2}}$")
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
    if offset := found["offset"]:
        zone = f"{offset[0]}{int(offset[1:3]):02}:{offset[3:].lstrip(':') or '00'}"
    elif found["hours"] and abs(int(found["hours"])) <= 14:
        zone = f"{int(found['hours']):+03}:00"
    else:
        zone = _ZONES.get(found["zone"], "")
    clock = Clock(hour, int(found["minute"]), int(found["second"]) if found["second"] else None, zone)
    return clock if clock.exists() else None

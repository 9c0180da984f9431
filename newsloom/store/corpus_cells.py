"""A corpus's values as people and their tools write them."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from newsloom.page import parse_page
from newsloom.page.dates import find_packed_times, find_times
from newsloom.page.names import split_names

_DAY_AND_MONTH = re.compile(r"(?<![\d/.-])(\d\d?)[-/]\s?(\d\d?)[-/]\s?\d")
_EXAMPLE = "write it like 2026-03-04T18:05"


def iso_time(cell: Any) -> Any:
    """ISO 8601 for any spelling that can mean only one time. A long number counts from 1970, as pandas writes it."""
    if isinstance(cell, date):
        return cell.isoformat()
    if not isinstance(cell, str | int | float):
        return cell
    if not (text := str(cell).strip().removesuffix(".0")):
        return ""
    if text.isdecimal():
        moments = find_packed_times(text)
    else:
        with suppress(ValueError):
            datetime.fromisoformat(text)
            return re.sub(r"(?<=\d) (?=\d)", "T", text).replace(" ", "")
        if _has_two_readings(text):
            raise ValueError(f"{text!r} could have the day or the month first; {_EXAMPLE}")
        moments = [moment for moment in find_times(text, parse_page("<html>")) if str(moment.day.year) in text]
    if len(moments) != 1:
        raise ValueError(f"{text!r} is not one time with its full year; {_EXAMPLE}")
    return moments[0].isoformat()


def _has_two_readings(text: str) -> bool:
    numbers = set(map(int, pair.groups())) if (pair := _DAY_AND_MONTH.search(text)) else set()
    return len(numbers) == 2 and max(numbers) <= 12


def name_list(cell: Any) -> Any:
    """One string may hold several names. A single name stays as it was written."""
    if isinstance(cell, str):
        cell = names if len(names := split_names(cell)) > 1 else [cell]
    if isinstance(cell, list) and all(isinstance(name, str) for name in cell):
        return [name.strip() for name in cell if name.strip()]
    return cell


def plain_text(cell: Any) -> Any:
    return cell.replace("\r\n", "\n").strip() if isinstance(cell, str) else cell

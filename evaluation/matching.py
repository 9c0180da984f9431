"""Whether one answer is right. docs/evaluation.md states the same rules in words."""

from collections import Counter
from datetime import UTC, date, datetime
from typing import Any

from newsloom.page.text import tokens
from newsloom.selection import FieldName

RIGHT_BODY_F1 = 0.9
_SHINGLE = 4
_CONJUNCTIONS = frozenset({"and", "und", "et", "y", "e", "ve", "и"})


def is_right(field: FieldName, answer: Any, label: Any) -> bool:
    """An empty label says that the page lacks the field, and then only an empty answer is right."""
    if not (answer and label):
        return not (answer or label)
    match field:
        case "title":
            return "".join(tokens(answer)) == "".join(tokens(label))
        case "authors":
            return name_tokens(answer) == name_tokens(label)
        case "published":
            return bool(_days(answer) & _days(label))
        case "body":
            return body_f1(answer, label) >= RIGHT_BODY_F1


def name_tokens(names: list[str]) -> set[str]:
    return {token for name in names for token in tokens(name)} - _CONJUNCTIONS


def shingles(text: str) -> Counter[tuple[str, ...]]:
    """Every run of four tokens; a shorter text is one shingle."""
    words = tokens(text)
    size = min(_SHINGLE, len(words))
    return Counter(zip(*(words[start:] for start in range(size)), strict=False))


def body_f1(answer: str, label: str) -> float:
    answered, labelled = shingles(answer), shingles(label)
    size = answered.total() + labelled.total()
    return 2 * (answered & labelled).total() / size if size else 1.0


def has_time_of_day(time: str) -> bool:
    return len(time) > len("2026-03-04")


def same_minute(answer: str, label: str) -> bool:
    """As instants where both have a zone, else by the clock."""
    if not has_time_of_day(answer):
        return False
    ours, theirs = (datetime.fromisoformat(time).replace(second=0, microsecond=0) for time in (answer, label))
    if ours.tzinfo and theirs.tzinfo:
        return ours == theirs
    return ours.replace(tzinfo=None) == theirs.replace(tzinfo=None)


def _days(time: str) -> set[date]:
    try:
        moment = datetime.fromisoformat(time)
        return {moment.date(), (moment.astimezone(UTC) if moment.tzinfo else moment).date()}
    except ValueError, OverflowError:
        return set()

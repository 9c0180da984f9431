"""Which of an outline's options a label chooses."""

from dataclasses import replace
from typing import Any

from evaluation.matching import has_time_of_day, is_right, name_tokens, same_minute
from newsloom.llm.options import Option
from newsloom.llm.outline import Outline
from newsloom.llm.question import Choice
from newsloom.page import Page
from newsloom.selection import FieldName
from newsloom.selection.ranking import Ranking
from newsloom.store.labels import Fields
from training.alignment import Alignment


def right_choice(outline: Outline, label: Fields, alignment: Alignment) -> Choice:
    """Only the fields that are labelled, and that the outline can get right."""
    options = outline.options
    found: Choice = {
        "title": [option for option in options["title"] if is_right("title", option.value, label.title)][:1],
        "authors": _names(options["authors"], label.authors or []),
        "published": _time(options["published"], label.published or ""),
        "body": _passages(options["body"], set(alignment.body or ())),
    }
    return {
        field: found[field]
        for field in label.labelled()
        if is_right(field, _value(field, found[field]), getattr(label, field))
    }


def put_back(page: Page, ranking: Ranking, alignment: Alignment, lost: list[FieldName]) -> Ranking:
    """A ranking under which the lost answers make the outline. It has seen the label, so it is for training only."""
    raised: dict[str, Any] = {}
    for field in lost:
        right = set(getattr(alignment, field))
        if field == "body":
            scores = {source.index: score / 4 for source, score in ranking.body} | dict.fromkeys(right, 1.0)
            raised["body"] = [(page.sources[number], scores[number]) for number in sorted(scores)]
        else:
            raised[field] = [
                (candidate, 1.0 if candidate in right else score) for candidate, score in getattr(ranking, field)
            ]
    return replace(ranking, **raised)


def _value(field: FieldName, chosen: list[Option]) -> str | list[str]:
    values = [option.value for option in chosen]
    return values if field == "authors" else "\n".join(values)


def _names(options: list[Option], authors: list[str]) -> list[Option]:
    wanted, covered, ids = name_tokens(authors), set[str](), set()
    for option in sorted(options, key=lambda option: -len(option.value)):
        if (names := name_tokens([option.value])) <= wanted and not names <= covered:
            covered |= names
            ids.add(option.id)
    return [option for option in options if option.id in ids]


def _time(options: list[Option], published: str) -> list[Option]:
    def closeness(option: Option) -> tuple[bool, bool, float]:
        return (
            option.role != "modified",
            has_time_of_day(published) and same_minute(option.value, published),
            option.score,
        )

    right = [option for option in options if is_right("published", option.value, published)]
    return [max(right, key=closeness)] if right else []


def _passages(options: list[Option], body: set[int]) -> list[Option]:
    def surplus(option: Option) -> int:
        return sum(len(source.text) if source.index in body else -len(source.text) for source in option.sources)

    return [option for option in options if surplus(option) > 0]

"""A field's value, with the places on the page that give it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any

from newsloom.page import Page, Source
from newsloom.page.dates import read_time
from newsloom.processing.assembly import CORRECTION
from newsloom.selection import FIELDS, Article, FieldName, Span, propose
from newsloom.store.labels import Fields


@dataclass(frozen=True)
class Answer:
    value: str | list[str] | None
    """As in a label: None is "not labelled", and an empty value is "the page lacks it"."""
    spans: Sequence[Span] = ()
    extractor: str = CORRECTION
    confidence: float | None = None
    note: str | None = None


def extracted_answers(page: Page, article: Article) -> dict[FieldName, Answer]:
    """`article` was read from `page.folded`, and the spans are of `page`."""
    answers = {}
    for field in FIELDS:
        evidence = article.evidence[field]
        spans = [
            Span(source.index, *place.characters) if place.characters else whole(source)
            for place in evidence.locations
            for number in page.unfolded_numbers[place.sources[0] : place.sources[1] + 1]
            if (source := page.sources[number])
        ]
        value = getattr(article, field)
        answers[field] = Answer(
            "" if value is None else value, spans, evidence.extractor, article.confidence[field], evidence.note
        )
    return answers


def corrected_answers(page: Page, label: Fields, extracted: dict[FieldName, Answer]) -> dict[FieldName, Answer]:
    """A label holds only values, so their places are looked for again."""
    answers = {}
    for field, ours in extracted.items():
        value = getattr(label, field)
        answers[field] = Answer(value, ours.spans) if value == ours.value else located(page, field, value)
    return answers


def located(page: Page, field: FieldName, value: Any) -> Answer:
    answer = Answer(value)
    if not value:
        return answer
    if field == "body":
        return replace(answer, spans=_body_spans(page, value))
    if field == "published":
        times = (time.span for time in propose(page).published if read_time(time.text, page) == value)
        return replace(answer, spans=list(times)[:1])
    nearest = sorted(page.blocks, key=lambda block: abs(block.index - page.headline))
    return replace(answer, spans=first_places([value] if field == "title" else value, [*nearest, *page.metadata]))


def first_places(texts: Iterable[str], sources: Sequence[Source]) -> list[Span]:
    places = []
    for text in texts:
        if source := next((source for source in sources if text in source.text), None):
            places.append(Span(source.index, start := source.text.index(text), start + len(text)))
    return places


def whole(source: Source) -> Span:
    return Span(source.index, 0, len(source.text))


def _body_spans(page: Page, body: str) -> list[Span]:
    """In order, so that a pull quote is not taken for the paragraph that it repeats."""
    lines = [(source, line) for source in (*page.blocks, *page.embedded_body) for line in _lines(source.text)]
    matches = SequenceMatcher(None, [line for _, line in lines], _lines(body)).get_matching_blocks()
    return list(dict.fromkeys(whole(source) for start, _, size in matches for source, _ in lines[start : start + size]))


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n\t]+", text)

"""From what a person clicked, selected or typed to a field's value."""

import re
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field

from newsloom.errors import InputError
from newsloom.extractor.reader import Reader
from newsloom.page import Page
from newsloom.page.dates import find_times, read_time
from newsloom.page.names import LONGEST_BYLINE, find_mentions, split_names
from newsloom.selection import FieldName, Span
from newsloom.selection.paragraphs import read_paragraphs
from newsloom.service.review.answers import Answer, first_places, located, whole
from newsloom.store.snapshot import Snapshot

_LONGEST_QUOTE = 60


class Pick(BaseModel):
    model_config = ConfigDict(extra="forbid")

    field: FieldName
    spans: list[Span] = []
    """An empty span is a click, at that character. Of the body's spans only the source counts."""
    typed: str | None = Field(None, max_length=1_000_000)


def read_pick(snapshot: Snapshot, pick: Pick, _: Reader) -> Answer:
    page = snapshot.parse().unfolded
    if pick.typed is not None:
        return located(page, pick.field, _typed(page, pick.field, pick.typed))
    for span in pick.spans:
        if not (0 <= span.source < len(page.sources) and 0 <= span.start <= span.end):
            raise InputError("that place is not on the page")
    return {"title": _title, "authors": _authors, "published": _time, "body": _body}[pick.field](page, pick.spans)


def _title(page: Page, spans: Sequence[Span]) -> Answer:
    spans = [_widened(page, span) for span in spans]
    return Answer(_one_line(" ".join(span.text(page) for span in spans)), spans)


def _authors(page: Page, spans: Sequence[Span]) -> Answer:
    places = [place for span in spans for place in _names_at(page, span)]
    if not places:
        raise InputError(f"No name was found in {_quoted(page, spans)}. Select the name, or type it.")
    return Answer(list(dict.fromkeys(_one_line(place.text(page)) for place in places)), places)


def _names_at(page: Page, span: Span) -> list[Span]:
    """The person's word stands: whom the page calls an editor, or what looks like no name, may be the author."""
    source, text = page.sources[span.source], _widened(page, span).text(page)
    writers = first_places(split_names(text), [source])
    if span.end > span.start:
        return writers or ([span] if text.strip() else [])
    mentions = (each for each in find_mentions(text[:LONGEST_BYLINE]) if each.start <= span.start <= each.end)
    if (clicked := next(mentions, None)) and clicked.role not in (None, "author"):
        return [Span(span.source, clicked.start, clicked.end)]
    return writers


def _time(page: Page, spans: Sequence[Span]) -> Answer:
    places = [_time_at(page, span) for span in spans]
    if not (time := read_time(" ".join(place.text(page) for place in places), page)):
        raise InputError(f"No time was found in {_quoted(page, spans)}. Select the date, or type it.")
    return Answer(time, places)


def _time_at(page: Page, span: Span) -> Span:
    """Of the times in a dateline, a click takes the nearest."""
    if span.end > span.start or not (moments := find_times(page.sources[span.source].text, page)):
        return _widened(page, span)
    nearest = min(moments, key=lambda moment: max(moment.start - span.start, span.start - moment.end))
    return Span(span.source, nearest.start, nearest.end)


def _body(page: Page, spans: Sequence[Span]) -> Answer:
    sources = [page.sources[number] for number in sorted({span.source for span in spans})]
    return Answer("\n".join(paragraph.text for paragraph in read_paragraphs(sources)), list(map(whole, sources)))


def _typed(page: Page, field: FieldName, text: str) -> str | list[str]:
    if field == "authors":
        # A name that holds a comma is kept whole by putting semicolons between the names.
        names = re.split("[;；]" if re.search("[;；]", text) else "[,，、،]", text)
        return list(dict.fromkeys(filter(None, map(_one_line, names))))
    if field == "body":
        return "\n".join(line.rstrip() for line in text.splitlines() if line.strip())
    if field == "title" or not text.strip():
        return _one_line(text)
    if not (time := read_time(text.strip(), page)):
        raise InputError("That cannot be read as a time. Try the form 2026-03-04 18:05.")
    return time


def _widened(page: Page, span: Span) -> Span:
    return span if span.end > span.start else whole(page.sources[span.source])


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _quoted(page: Page, spans: Sequence[Span]) -> str:
    text = " ".join(_widened(page, span).text(page) for span in spans)
    return f"“\u2068{text[:_LONGEST_QUOTE]}{'…' * (len(text) > _LONGEST_QUOTE)}\u2069”"

"""The one way from pointers to posts and entries, whether the finder or a template pointed."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from newsloom.page import Page
from newsloom.page.dates import read_time
from newsloom.page.text import utf8_size
from newsloom.records.counts import read_count
from newsloom.records.links import resolve, without_fragment
from newsloom.records.pointers import EntryFields, PostFields
from newsloom.records.results import Entry
from newsloom.records.tree import ancestors
from newsloom.selection import Span
from newsloom.selection.post import Post

_QUOTED_LENGTH = 30
_TIME_ATTRIBUTES = ("datetime", "data-time", "title")
_SENTENCE_END = re.compile(r"[.!?]\s|[。！？\n]")


def render_posts(page: Page, records: Sequence[PostFields]) -> list[Post]:
    posts = []
    writers: dict[str, int] = {}
    last_quoting = max((position for position, record in enumerate(records, start=1) if record.quotes), default=0)
    for position, record in enumerate(records, start=1):
        text, quotes = _lines(page, record.text), [_lines(page, quote) for quote in record.quotes]
        quoted = (writers[key] for quote in quotes for key in _sentences(quote) if key in writers)
        posts.append(
            Post(
                text=text,
                author=_text(page, record.author),
                published=read_time(record.stamp, page) if record.stamp else _time(page, record.published),
                date_text=record.stamp or _text(page, record.published),
                position=position,
                permalink=resolve(page, record.permalink),
                level=_text(page, record.level),
                likes=_count(page, record.likes),
                quotes=quotes,
                reply_to=next(quoted, None) if record.parent is None else record.parent + 1,
            )
        )
        for key in _sentences(text) if position < last_quoting else ():
            writers.setdefault(key, position)
    return posts


def render_entries(page: Page, records: Iterable[EntryFields]) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for record in records:
        if url := resolve(page, record.href):
            entry = Entry(
                title=record.title.text(page),
                url=url,
                author=_text(page, record.author),
                published=_time(page, record.published),
                modified=_time(page, record.modified),
                replies=_count(page, record.replies),
                views=_count(page, record.views),
            )
            entries.setdefault(without_fragment(url), entry)
    return list(entries.values())


def _lines(page: Page, spans: Iterable[Span]) -> str:
    return "\n".join(span.text(page) for span in spans)


def _sentences(text: str) -> list[str]:
    """The start of each sentence, by which a quote is traced to the post that first had it."""
    return [part[:_QUOTED_LENGTH] for part in _SENTENCE_END.split(text) if utf8_size(part) > 20]


def _text(page: Page, span: Span | None) -> str | None:
    return span.text(page).strip() or None if span else None


def _count(page: Page, span: Span | None) -> int | None:
    return read_count(span.text(page)) if span else None


def _time(page: Page, span: Span | None) -> str | None:
    """What is displayed may be "2 years ago", with the exact time in an attribute of the same element."""
    if span is None:
        return None
    texts = [span.text(page)]
    if span.source < len(page.blocks):
        for box in islice(ancestors(page.blocks[span.source].box_at(span.start)), 2):
            texts[:0] = filter(None, map(box.node.attr, _TIME_ATTRIBUTES))
    return next(filter(None, (read_time(text[:100], page) for text in texts)), None)

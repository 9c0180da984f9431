"""Threads that corpora lack, made from those that they have."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy

from turbohtml import Document, Element

from newsloom.page import Page, parse_page
from newsloom.records.series import Record
from newsloom.records.tree import ancestors


def variants(page: Page, records: Sequence[Record]) -> Iterator[tuple[Page, int | None]]:
    """Each variant, with the number of posts that it keeps if that is not all."""
    for kept in (1, 2):
        if len(records) > kept:
            yield shortened(page, records, kept), kept
    if len(records) > 2:
        yield opening_apart(page, records[0]), None
    yield nameless(page), None
    yield unwrapped(page, records), None


def shortened(page: Page, records: Sequence[Record], kept: int) -> Page:
    """The thread before most of its replies were written."""
    copy, twins = _copy(page)
    for box in page.boxes:
        if records[kept].first <= box.first and box.end <= records[-1].end:
            twins[box.node].extract()
    return parse_page(copy.html, page.url)


def nameless(page: Page) -> Page:
    """As a site whose class names say nothing: each is spelled backwards."""
    copy, twins = _copy(page)
    _rename(twins.values(), lambda word: word.lower()[::-1])
    return parse_page(copy.html, page.url)


def opening_apart(page: Page, opening: Record) -> Page:
    """As a site that gives the opening post markup of its own, with names that mean the same."""
    copy, twins = _copy(page)
    _rename(twins[opening.frame.node].iter_elements(include_self=True), lambda word: f"{word}-q")
    twins[opening.core.node].tag = "section" if opening.core.tag != "td" else "th"
    return parse_page(copy.html, page.url)


def unwrapped(page: Page, records: Sequence[Record]) -> Page:
    """As a site that puts a post's text right beside its byline, in no element of its own."""
    copy, twins = _copy(page)
    for record in records:
        for box in ancestors(record.core):
            if (box.first, box.end) != (record.core.first, record.core.end) or box.tag != "div":
                break
            twins[box.node].unwrap()
    return parse_page(copy.html, page.url)


def _rename(elements: Iterable[Element], change: Callable[[str], str]) -> None:
    for element in elements:
        for name in ("class", "id", "itemprop"):
            if value := element.attr(name):
                element.attrs[name] = " ".join(map(change, value.split()))


def _copy(page: Page) -> tuple[Document, dict[Element, Element]]:
    copy = deepcopy(page.document)
    return copy, dict(zip(page.document.select("*"), copy.select("*"), strict=True))

"""What each of a site's rules takes from a page, beside what the ranker or the record finder makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from turbohtml import Element

from newsloom.page import Page
from newsloom.page.text import fingerprint
from newsloom.ranker import Ranker
from newsloom.records import Entry, Listing, Post, Thread, read_listing, read_thread
from newsloom.records.full_page import in_full
from newsloom.selection import FIELDS
from newsloom.templates.agreement import agrees
from newsloom.templates.doubts import find_doubts
from newsloom.templates.layouts import ArticleLayout, Layout
from newsloom.templates.matches import Matcher
from newsloom.templates.record_rules import read_listing_by, read_thread_by
from newsloom.templates.rules import point, read_values
from newsloom.templates.site_file import Site
from newsloom.templates.templates import fit_article

_RECORD_RULES = {"text": "text", "link": "url"}
_RECORD_FIELDS = ("author", "published", "modified", "level", "likes", "replies", "views")


@dataclass(frozen=True)
class Take:
    """One key of a layout on one page."""

    key: str
    rule: str | None
    taken: list[str]
    note: str | None = None
    """Why it is not used."""
    other: list[str] | None = None
    """The ranker's or the finder's answer, where it differs."""


@dataclass(frozen=True)
class Check:
    kind: str
    number: int
    """The layout's place among those of its kind, from 1."""
    fits: bool
    takes: list[Take]


def check_page(site: Site, page: Page, ranker: Ranker) -> list[Check]:
    """The check of the layout that extraction would use. If none fits, one for each, to show which rule fails."""
    if fit := fit_article(site, page):
        layout, _, doubts = fit
        return [Check("article", site.article.index(layout) + 1, True, _article_takes(layout, page, doubts, ranker))]
    page = in_full(page)
    for number, for_threads in enumerate(site.thread, 1):
        if thread := read_thread_by(for_threads, page):
            return [Check("thread", number, True, _record_takes(for_threads, page, thread, read_thread(page)))]
    for number, for_listings in enumerate(site.listing, 1):
        if listing := read_listing_by(for_listings, page):
            return [Check("listing", number, True, _record_takes(for_listings, page, listing, read_listing(page)))]
    return [
        Check(kind, number, False, _unfit_takes(unfit, page, ranker))
        for kind in ("article", "thread", "listing")
        for number, unfit in enumerate(getattr(site, kind), 1)
    ]


def _unfit_takes(layout: Layout, page: Page, ranker: Ranker) -> list[Take]:
    if isinstance(layout, ArticleLayout):
        return _article_takes(layout, page, find_doubts(layout, page, point(layout, page)), ranker)
    return _plain_takes(layout, page)


def _article_takes(layout: ArticleLayout, page: Page, doubts: dict[str, str], ranker: Ranker) -> list[Take]:
    ours, theirs = read_values(page, point(layout, page)), read_values(page, ranker.select(page))
    takes = []
    for field in FIELDS:
        rule, value = getattr(layout, field), ours[field]
        note = doubts.get(field) or (None if value is not None else _why_nothing(page, rule))
        other = None if agrees(field, value, theirs[field]) else _lines(theirs[field])
        takes.append(Take(field, rule, _lines(value), note, other))
    return takes + _plain_takes(layout, page, skip=FIELDS)


def _record_takes(layout: Layout, page: Page, ours: Thread | Listing, theirs: Thread | Listing) -> list[Take]:
    columns = {key: field for key, field in _RECORD_RULES.items() if hasattr(layout, key)}
    columns |= {field: field for field in _RECORD_FIELDS if getattr(layout, field, None)}
    takes = []
    for key, field in columns.items():
        rule = getattr(layout, key)
        taken, other = (_column(_records(result), field) for result in (ours, theirs))
        if not rule.startswith("./") and not Matcher.of(page).find(rule):
            takes.append(Take(key, rule, [], _why_nothing(page, rule), other))
        else:
            is_same = list(map(fingerprint, taken)) == list(map(fingerprint, other))
            takes.append(Take(key, rule, taken, other=None if is_same else other))
    return takes + _plain_takes(layout, page, skip=list(columns))


def _plain_takes(layout: Layout, page: Page, skip: Sequence[str] = ()) -> list[Take]:
    """The text of every match of the other rules."""
    rules = layout.model_dump(exclude={*skip, "drop", "drop_text", "may_lack", "strict", "trust"})
    takes = [Take(key, rule, _texts(page, rule)) for key, rule in [*rules.items(), *(("drop", r) for r in layout.drop)]]
    for phrase in layout.drop_text:
        lines = [block.text for block in page.blocks if phrase.casefold() in block.text.casefold()]
        takes.append(Take("drop_text", phrase, lines))
    return takes


def _why_nothing(page: Page, rule: str | None) -> str:
    if rule is None:
        return "there is no rule"
    return "what it matches cannot be read as this field" if Matcher.of(page).find(rule) else "it matches nothing"


def _texts(page: Page, rule: str) -> list[str]:
    matches = Matcher.of(page).find(rule)
    return [" ".join((match.text if isinstance(match, Element) else match).split()) for match in matches]


def _records(result: Thread | Listing) -> Sequence[Post | Entry]:
    return result.posts if isinstance(result, Thread) else result.entries


def _column(records: Sequence[Post | Entry], field: str) -> list[str]:
    if field == "published" and records and isinstance(records[0], Post):
        field = "date_text"
    values = (getattr(record, field) for record in records)
    return [str(value) for value in values if value is not None]


def _lines(value: Any) -> list[str]:
    return value.splitlines() if isinstance(value, str) else value or []

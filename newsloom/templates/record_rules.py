"""What a thread or listing layout's rules find on a page. A field that they miss is left to the record finder."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest
from typing import Any, Literal

from turbohtml import Element

from newsloom.page import Box, Page
from newsloom.records import Listing, Thread, find_next_url
from newsloom.records.bylines import author_slots, choose, date_slots
from newsloom.records.entries import describe_entry, heading_columns
from newsloom.records.links import resolve
from newsloom.records.posts import byline_lines, describe_post, link_posts
from newsloom.records.render import render_entries, render_posts
from newsloom.records.series import Record, cut_records, outermost
from newsloom.records.stamps import find_stamps
from newsloom.records.subject import thread_title
from newsloom.records.tree import Tree, ancestors, whole
from newsloom.records.weights import shipped_weights
from newsloom.selection import Span
from newsloom.selection.article import Kind
from newsloom.templates.layouts import ListingLayout, ThreadLayout
from newsloom.templates.matches import Matcher, Region, without_phrases
from newsloom.templates.rules import EXTRACTOR
from newsloom.templates.selector import Match

# A layout that takes less than this share of the page's prose, or of its linked text, has lost its records.
_LEAST_SHARE = 0.05


def read_thread_by(layout: ThreadLayout, page: Page) -> Thread | None:
    """None if the layout does not fit."""
    tree, matcher = Tree.of(page), Matcher.of(page)
    junk = Region(matcher.find_all(layout.drop))
    records = find_records(page, layout.text, layout.post, junk) if _applies(matcher, layout.when) else []
    cores = [record.core for record in records]
    size = sum(map(tree.size, cores))
    if not size or size < _LEAST_SHARE * tree.prose.total or sum(map(tree.linked, cores)) > 0.8 * size:
        return None
    authors = _or_found(find_field(page, records, layout.author), tree, records, "author")
    times = _or_found(find_times(page, records, layout.published), tree, records, "date")
    ruled = {"level": find_field(page, records, layout.level), "likes": find_field(page, records, layout.likes)}
    paragraphs = set(_boxes(matcher, _find_in(matcher, layout.text, [record.frame for record in records])))
    posts = []
    for number, record in enumerate(records):
        lines = matcher.lines([box.node for box in _with_siblings(tree, record, paragraphs)], junk)
        byline = byline_lines(tree, record.core, [authors[number], times[number]])
        if lines := without_phrases([line for line in lines if line.place not in byline] or lines, layout.drop_text):
            post = describe_post(tree, record, list(map(whole, lines)), authors[number], times[number])
            posts.append((record, replace(post, **_of_record(ruled, number))))
    title = next(filter(None, map(matcher.span, matcher.find(layout.title))), None)
    return Thread(
        kind="thread",
        url=page.url,
        title=title.text(page) if title else thread_title(page, records),
        posts=render_posts(page, link_posts(tree, posts)),
        language=page.language,
        next_url=_next_url(matcher, layout.next, "thread"),
        extractor=EXTRACTOR,
    )


def read_listing_by(layout: ListingLayout, page: Page) -> Listing | None:
    """None if the layout does not fit."""
    tree, matcher = Tree.of(page), Matcher.of(page)
    junk = Region(matcher.find_all(layout.drop))
    records = (
        find_records(page, layout.link, layout.entry, junk, as_links=True) if _applies(matcher, layout.when) else []
    )
    if not records or sum(tree.size(record.core) for record in records) < _LEAST_SHARE * tree.linked.total:
        return None
    ruled = {name: find_field(page, records, getattr(layout, name)) for name in ("author", "replies", "views")}
    ruled |= {name: find_times(page, records, getattr(layout, name)) for name in ("published", "modified")}
    columns = heading_columns(tree, records)
    entries = [
        replace(entry, **_of_record(ruled, number))
        for number, record in enumerate(records)
        if (entry := describe_entry(tree, record, columns))
        and without_phrases([page.blocks[entry.title.source]], layout.drop_text)
    ]
    next_url = _next_url(matcher, layout.next, "listing")
    return Listing("listing", page.url, render_entries(page, entries), page.language, next_url, EXTRACTOR)


def find_records(page: Page, core: str, separator: str | None, junk: Region, as_links: bool = False) -> list[Record]:
    """A record runs from one match of `separator` to the next, and is about the first match of `core` in it."""
    tree, matcher = Tree.of(page), Matcher.of(page)
    frames = _boxes(matcher, matcher.find(separator))
    found = _boxes(matcher, _find_in(matcher, core, frames))
    if as_links:
        found = list(filter(None, (_link_at(tree, box) for box in found)))
    if not (cores := [box for box in found if not junk.holds(box) and box.end <= len(page.blocks)]):
        return []
    cores = list(outermost(tuple(cores)))
    if separator is None:
        return cut_records(tree, cores)
    starts = [frame.first for frame in frames]
    firsts = {bisect_right(starts, box.first) - 1: box for box in reversed(cores)}
    last = frames[-1] if frames else tree.root
    ends = [*starts[1:], min((last.parent or last).end, len(page.blocks))]
    return [Record(firsts[n], frames[n], starts[n], max(ends[n], firsts[n].end)) for n in sorted(firsts) if n >= 0]


def find_field(page: Page, records: Sequence[Record], rule: str | None) -> list[Span | None]:
    """The first match in each record, or no list at all if the rule has stopped matching."""
    matcher, starts = Matcher.of(page), [record.first for record in records]
    spans: dict[int, Span] = {}
    for match in _find_in(matcher, rule, [record.frame for record in records]):
        if box := matcher.box(match):
            number = bisect_right(starts, box.first) - 1
            is_first = number >= 0 and number not in spans and box.first < records[number].end
            if is_first and (span := matcher.span(match)):
                spans[number] = span
    return [spans.get(number) for number in range(len(records))] if spans else []


def find_times(page: Page, records: Sequence[Record], rule: str | None) -> list[Span | None]:
    """As `find_field`, narrowed to the time in each match."""
    stamps = [span and _stamp_in(page, span) for span in find_field(page, records, rule)]
    return stamps if any(stamps) else []


def _or_found(
    ruled: list[Span | None], tree: Tree, records: Sequence[Record], choice: Literal["author", "date"]
) -> list[Span | None]:
    """The finder answers for the records in which the rule found nothing."""
    if ruled and all(ruled):
        return ruled
    slots = (author_slots if choice == "author" else date_slots)(tree, records)
    return [own or found for own, found in zip_longest(ruled, choose(records, slots, choice, shipped_weights()))]


def _with_siblings(tree: Tree, record: Record, matched: set[Box]) -> list[Box]:
    """A rule such as `.post p` matches a post's text paragraph by paragraph."""
    if record.core is record.frame:
        return [record.core]
    return [box for box in takewhile(lambda box: box.first < record.end, tree.onwards(record.core)) if box in matched]


def _stamp_in(page: Page, span: Span) -> Span | None:
    return next(filter(span.overlaps, find_stamps(page, page.sources[span.source])), None)


def _find_in(matcher: Matcher, rule: str | None, frames: Sequence[Box]) -> list[Match]:
    if rule and rule.startswith("./") and frames:
        return [match for frame in frames for match in matcher.find(rule, frame.node)]
    return matcher.find(rule)


def _boxes(matcher: Matcher, matches: list[Match]) -> list[Box]:
    return sorted(set(filter(None, map(matcher.box, matches))), key=lambda box: box.index)


def _link_at(tree: Tree, box: Box) -> Box | None:
    return next(
        (near for near in (*ancestors(box), *tree.inside(box)) if near.tag == "a" and near.node.attr("href")), None
    )


def _of_record(ruled: dict[str, list[Span | None]], number: int) -> dict[str, Any]:
    return {name: spans[number] for name, spans in ruled.items() if spans}


def _applies(matcher: Matcher, when: str | None) -> bool:
    return when is None or bool(matcher.find(when))


def _next_url(matcher: Matcher, rule: str | None, kind: Kind) -> str | None:
    hrefs = (match.attr("href") if isinstance(match, Element) else match for match in matcher.find(rule))
    return next(filter(None, (resolve(matcher.page, href) for href in hrefs)), None) or find_next_url(
        matcher.page, kind
    )

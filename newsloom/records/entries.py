"""Pointing at each entry's fields."""

from collections.abc import Sequence
from itertools import islice

from newsloom.page import Block, Box, Page
from newsloom.page.dates import read_time
from newsloom.page.marks import MARKS, marks
from newsloom.records.bylines import BY, names_in, stamps_in
from newsloom.records.counts import what_is_counted
from newsloom.records.headlines import title_line
from newsloom.records.pointers import EntryFields
from newsloom.records.series import Record, cut_records
from newsloom.records.tallies import find_counts
from newsloom.records.tree import Tree, ancestors, box_words, is_profile_link
from newsloom.selection import Span

_MOST_LINES = 20
_HEADING_LINES = 10
_LONGEST_LINE = 160
_TEASER = 100
_PERSON, _DATE = marks("author", "name"), MARKS["date"]


def point_at_entries(tree: Tree, links: Sequence[Box]) -> list[EntryFields]:
    if not links:
        return []
    records = cut_records(tree, links)
    columns = heading_columns(tree, records)
    return [entry for record in records if (entry := describe_entry(tree, record, columns))]


def heading_columns(tree: Tree, records: Sequence[Record]) -> list[str]:
    """What the heading of a table of entries says is counted."""
    lines = tree.page.blocks[max(records[0].first - _HEADING_LINES, 0) : records[0].first]
    return list(dict.fromkeys(name for line in lines if len(line.text) < 30 for name in what_is_counted(line.text)))


def describe_entry(tree: Tree, record: Record, columns: Sequence[str] = ()) -> EntryFields | None:
    page, link = tree.page, record.core
    line = title_line(tree, link)
    title = next((span for span in tree.spans(link) if span.source == line.index), None)
    if title is None:
        return None
    lines = page.blocks[max(record.first, line.index - _MOST_LINES) : min(record.end, line.index + _MOST_LINES)]
    lines = [block for block in lines if len(block.text) <= _LONGEST_LINE or block is line]
    stamps = [
        (span, box)
        for block in lines
        for span, box in stamps_in(tree, block)
        if not span.overlaps(title)
        # A day that the teaser speaks of is not the entry's.
        if tree.prose.between(block.index, block.index + 1) < _TEASER or box.marks & _DATE
    ]
    published, modified = _times(page, stamps, record)
    counts = find_counts(page, [block for block in lines if block is not line], columns)
    people = (span for block in lines for span, box in names_in(tree, block) if _is_starter(block, span, box, record))
    author = next((span for span in people if not span.overlaps(title)), None)
    href = link.node.attr("href") or ""
    return EntryFields(title, href, author, published, modified, counts.get("replies"), counts.get("views"))


def _times(page: Page, stamps: list[tuple[Span, Box]], record: Record) -> tuple[Span | None, Span | None]:
    """The posting time and the last change: by their names, else by their order."""
    changes = [span for span, box in stamps if _is_of_last_post(box, record)]
    others = [span for span, _ in stamps if span not in changes]
    if len(changes) == 1 and not others and "updated" in box_words(stamps[0][1]):
        return changes[0], None  # Blog themes give this name to the only time that they show.
    if not changes and len(others) > 1:
        first, last = (read_time(span.text(page), page) for span in (others[0], others[-1]))
        if not (first and last and last < first):
            return others[0], others[-1]
        return others[-1], others[0]
    return next(iter(others), None), next(iter(changes), None)


def _is_of_last_post(box: Box, record: Record) -> bool:
    for near in ancestors(box):
        if near.depth <= record.frame.depth:
            return False
        if near.marks & MARKS["modified"] or "latest" in (near.node.attr("class") or ""):
            return not near.marks & MARKS["published"]
    return False


def _is_starter(block: Block, span: Span, box: Box, record: Record) -> bool:
    named = BY.search(block.text[: span.start].lower()) or any(
        near.marks & _PERSON or is_profile_link(near)
        for near in islice(ancestors(box), 2)
        if near.depth > record.frame.depth
    )
    return bool(named) and not _is_of_last_post(box, record)

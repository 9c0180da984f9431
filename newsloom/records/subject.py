"""A thread's title. A forum's name is often its top heading, and longer than the subject."""

import re
from collections.abc import Sequence

from newsloom.page import Block, Page
from newsloom.page.lexicon import any_of, lower, words
from newsloom.page.marks import MARKS
from newsloom.records.links import path_of
from newsloom.records.series import Record
from newsloom.selection.titles import propose_titles

FORUM_WORD = re.compile(any_of(words("forums")))
_HOME = re.compile(r"\.?/?(?:index\.\w+)?(?:\?sid=\w+)?")
_SHORTEST = 3


def thread_title(page: Page, posts: Sequence[Record]) -> str | None:
    if line := subject_line(page, posts):
        return line.text
    parts = [title.text for title in propose_titles(page) if title.span.source >= len(page.blocks)]
    leading = [p for p in parts if p != page.site_name and any(title.text.startswith(p) for title in page.titles)]
    return min(leading, key=len, default=page.blocks[page.headline].text if page.headline >= 0 else None)


def subject_line(page: Page, posts: Sequence[Record]) -> Block | None:
    """The headline, or else the longest line above the posts that the page's title starts with."""
    stated = [source.text for source in page.titles]
    end = posts[0].core.first + 1 if posts else len(page.blocks)
    quoted = (
        line
        for line in reversed(page.blocks[:end])
        if len(line.text) >= _SHORTEST and any(title.startswith(line.text) for title in stated)
        if not _is_site_name(page, line, stated)
    )
    longest = max(quoted, key=lambda line: len(line.text), default=None)
    if not 0 <= page.headline < end or _is_site_name(page, headline := page.blocks[page.headline], stated):
        return longest
    # A headline that ends the title is the site's name if a lower heading starts it.
    is_above_subject = longest and longest.index > headline.index and longest.holder.context & MARKS["heading"]
    return longest if is_above_subject and _closes(headline, stated) else headline


def _closes(line: Block, titles: list[str]) -> bool:
    return any(title.endswith(line.text) and title != line.text for title in titles)


def _is_site_name(page: Page, line: Block, stated: list[str]) -> bool:
    link = line.holder.node.closest("a[href]")
    is_apart = _closes(line, stated) or not any(line.text in title for title in stated)
    return (
        line.text == page.site_name
        or bool(line.holder.context & MARKS["logo"])
        or (link is not None and bool(_HOME.fullmatch(path_of(link.attr("href") or "") or "#")))
        or (bool(FORUM_WORD.search(lower(line.text))) and is_apart)
    )

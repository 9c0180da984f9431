"""Telling an article from a wall, an index or an error page."""

import re

from newsloom.page import Page
from newsloom.page.lexicon import any_of, lower, meanings
from newsloom.selection.article import Kind

_WALLS = meanings("walls")
_WALL = re.compile(any_of(_WALLS))
# Lengths are in UTF-8 bytes, which puts Chinese and English on about the same scale.
_FULL_STORY, _SHORTEST_STORY = 600, 80
_TEASER = 25
_FEWEST_TEASERS = 8


def page_kind(page: Page, title: str | None, body: str, dated: bool) -> Kind:
    size = len(body.encode(errors="replace"))
    if size >= _FULL_STORY:
        return "article"
    heading = lower(f"{title or ''}\n{page.stated('title') or ''}")
    if (wall := _wall(lower(body)) or (None if dated else _wall(heading))) and (wall == "blocked" or not dated):
        return wall
    if size >= _SHORTEST_STORY and dated:
        return "article"
    teasers = sum(
        b.link_share > 0.8 and len(b.text.encode(errors="replace")) > _TEASER and not b.noise for b in page.blocks
    )
    if size >= _SHORTEST_STORY and (title or teasers < _FEWEST_TEASERS):
        return "article"
    if teasers >= _FEWEST_TEASERS:
        return "listing"
    shown = lower("\n".join(block.text[:300] for block in page.blocks[:200]))
    is_shell = len(shown) < _SHORTEST_STORY and page.document.select_one("script") is not None
    return _wall(shown) or ("blocked" if is_shell else "other")


def _wall(text: str) -> Kind | None:
    found = _WALL.search(text)
    return None if found is None else "blocked" if _WALLS[found[0]] == "blocked" else "other"

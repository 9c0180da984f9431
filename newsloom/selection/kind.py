"""Telling an article from a wall, an index or an error page."""

import re

from newsloom.page import Block, Page
from newsloom.page.lexicon import any_of, lower, meanings
from newsloom.page.marks import MARKS, marks
from newsloom.page.text import utf8_size
from newsloom.selection.article import Kind

_WALLS = meanings("walls")
_WALL = re.compile(any_of(_WALLS))
# In UTF-8 bytes.
FULL_STORY, _SHORTEST_STORY = 600, 80
_LONGEST_NOTICE = 300
_TEASER = 25
_FEWEST_TEASERS = 8
_LINES_TO_PAY_WALL = 4
_NOT_A_PAY_WALL = marks("overlay", "comments", "sidebar", "footer")


def page_kind(page: Page, title: str | None, body: str, dated: bool) -> Kind:
    if not dated:
        if title and (wall := _wall(title, least_share=0.5)):
            return wall
        links = {block.text for block in page.blocks if block.link_share > 0.8}
        body = "\n".join(line for line in body.split("\n") if line not in links)
    size = utf8_size(body)
    if size >= FULL_STORY:
        return "article"
    wall = _wall(body) or (None if dated else _wall(f"{title or ''}\n{page.stated('title') or ''}"))
    if wall == "blocked" or _has_pay_wall(page):
        return "blocked"
    if size >= _SHORTEST_STORY and dated:
        return "article"
    if wall and not dated:
        return wall
    is_index = sum(map(_teasers, page.blocks)) >= _FEWEST_TEASERS
    if size >= _SHORTEST_STORY and (title or not is_index):
        return "article"
    if is_index:
        return "listing"
    shown = "\n".join(block.text[:300] for block in page.blocks[:200])
    is_shell = len(shown) < _SHORTEST_STORY and page.document.select_one("script") is not None
    return _wall(shown) or ("blocked" if is_shell else "other")


def notice_kind(title: str | None, body: str) -> Kind | None:
    """What a page that says little says that it is: a wall, or an error."""
    return _wall(f"{title or ''}\n{body}") if utf8_size(body) < _LONGEST_NOTICE else None


def _wall(text: str, least_share: float = 0) -> Kind | None:
    """What a text says that the page is, in a phrase that makes up at least so much of it."""
    found = _WALL.search(lower(text))
    if found is None or len(found[0]) < least_share * len(text):
        return None
    return "blocked" if _WALLS[found[0]] == "blocked" else "other"


def _has_pay_wall(page: Page) -> bool:
    """Whether a box right under the first paragraph asks the reader to pay or log in."""
    below = page.blocks[page.lead : page.lead + _LINES_TO_PAY_WALL] if page.lead >= 0 else []
    boxes = (b for b in below if b.box.context & MARKS["promotion"] and not b.box.context & _NOT_A_PAY_WALL)
    return any(_wall(block.text) == "blocked" for block in boxes)


def _teasers(block: Block) -> int:
    """How many links as long as a headline a block is."""
    if block.link_share <= 0.8 or block.noise:
        return 0
    if block.box.marks & MARKS["menu"]:
        return sum(utf8_size(link.text.strip()) > _TEASER for link in block.node.iter_elements("a"))
    return utf8_size(block.text) > _TEASER

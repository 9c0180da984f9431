"""Recognising a list of links without walking it. Such lists are well over half of a typical page's elements."""

from turbohtml import Element

from newsloom.page.marks import marks

MENU_TAGS = frozenset({"ul", "ol", "dl"})
MENU_MARKS = marks(
    "navigation", "footer", "sidebar", "related", "social", "overlay", "hidden", "tags", "list", "advert", "promotion"
)

_FEWEST_LINKS = 3
_LEAST_LINK_SHARE = 0.7
# A byline can be a short list of links, too.
_LONGEST_BYLINE = 12
_BYLINE = '[class*="author"], [class*="byline"], [rel="author"], [href*="/author"], [itemprop], time'


def menu_text(node: Element) -> str | None:
    """The texts of an element's links, if it holds little else."""
    if node.select_one("h1"):
        return None
    links = [link.text for link in node.iter_elements("a")]
    if len(links) < _FEWEST_LINKS:
        return None
    words = " ".join(links).split()
    text = " ".join(words)
    if not text or len(text) < _LEAST_LINK_SHARE * sum(map(len, node.stripped_strings)):
        return None
    return None if len(links) <= _LONGEST_BYLINE and node.select_one(_BYLINE) else text

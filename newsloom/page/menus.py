"""Recognising a list of links without walking it. Such lists are well over half of a typical page's elements."""

from turbohtml import Element

from newsloom.page.marks import marks

MENU_TAGS = frozenset({"ul", "ol", "dl"})
_FURNITURE_TAGS = frozenset({"nav", "footer", "aside"})
_FURNITURE_MARKS = marks("navigation", "footer", "sidebar", "related")
MENU_MARKS = marks(
    "navigation", "footer", "sidebar", "related", "social", "overlay", "hidden", "tags", "list", "advert", "promotion"
)

_FEWEST_LINKS = 3
# The more plainly an element says that it is not the story, the fewer links it takes.
_LEAST_SHARE_BY_TAG, _LEAST_SHARE_BY_CLASS, _LEAST_SHARE = 0.2, 0.5, 0.7
_LONGEST_TEASER = 100
_LONGEST_TEXT = 120
# A byline can be a short list of links, too.
_LONGEST_BYLINE = 12
_BYLINE = '[class*="author"], [class*="byline"], [rel="author"], [href*="/author"], [itemprop], time'


def menu_text(node: Element, own_marks: int) -> str | None:
    """The start of the texts of an element's links, if it holds little else."""
    anchors = list(node.iter_elements("a"))
    if len(anchors) < _FEWEST_LINKS or next(node.iter_elements("h1"), None) is not None:
        return None
    links = [link.text for link in anchors]
    text, lengths = " ".join(" ".join(links).split()), list(map(len, node.stripped_strings))
    if not text:
        return None
    if node.tag in _FURNITURE_TAGS:
        least_share = _LEAST_SHARE_BY_TAG
    elif max(lengths) > max(_LONGEST_TEASER, *map(len, links)):
        return None  # A wrapper with a class like "sidebar-left" may hold a short story beside many links.
    else:
        least_share = _LEAST_SHARE_BY_CLASS if own_marks & _FURNITURE_MARKS else _LEAST_SHARE
    if len(text) < least_share * sum(lengths) or (len(links) <= _LONGEST_BYLINE and node.select_one(_BYLINE)):
        return None
    return text[:_LONGEST_TEXT]

"""The page with everything on it that may be a record."""

import re

from newsloom.page import Page, parse_page

# A tracker's `<iframe/>` is not closed by its slash, and takes in the rest of the page.
_VEILS = re.compile(r"</?(?:noscript|iframe)\b[^<>]*>")
_FEWEST_WORDS = 20


def in_full(page: Page) -> Page:
    """With its lists of links unfolded, and with the plain copy that a script application keeps in `noscript`."""
    if "in full" not in page.memo:
        html = _VEILS.sub("", page.document.html) if is_veiled(page) else None
        page.memo["in full"] = html and parse_page(html, page.url, page.fetched_at)
    return page.memo["in full"] or page.unfolded


def is_veiled(page: Page) -> bool:
    """Whether a reader without scripts sees more."""
    veiled = max((len(node.text.split()) for node in page.document.select("noscript")), default=0)
    return veiled > _FEWEST_WORDS and veiled > sum([block.text.count(" ") + 1 for block in page.blocks])

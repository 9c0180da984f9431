"""Forums that are script applications keep a plain copy of the page in `noscript`, for crawlers."""

import re

from newsloom.page import Page, parse_page

# A tracker's `<iframe/>` is not closed by its slash, and takes in the rest of the page.
_VEILS = re.compile(r"</?(?:noscript|iframe)\b[^<>]*>")


def without_scripts(page: Page) -> Page:
    """The page as a reader without scripts sees it, where that shows more."""
    if "without scripts" not in page.memo:
        veiled = max((len(node.text.split()) for node in page.document.select("noscript")), default=0)
        shows_more = veiled > 20 and veiled > sum([block.text.count(" ") + 1 for block in page.blocks])
        plain = parse_page(_VEILS.sub("", page.document.html), page.url, page.fetched_at) if shows_more else None
        page.memo["without scripts"] = plain
    return page.memo["without scripts"] or page

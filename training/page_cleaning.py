"""One page with its noise cut, or the reason to drop it. Workers import this, so it keeps clear of the database."""

import re
from collections import Counter
from dataclasses import dataclass, field
from http import HTTPStatus

from newsloom.page import NotHtmlError, PageLimitError, parse_page
from newsloom.store.snapshot import Snapshot

# The replacement character, and UTF-8's lead and trail bytes as Windows-1252 shows them.
_GARBLE = re.compile("\ufffd|[ÂÃÐÑØÙà-é][\x80-\x9f¡-ª¬-º¼-¿€‚ƒ†‡ˆ‰Š‹ŒŽ˜™š›œžŸ]")
_MOST_GARBLE = 0.02
# An empty shell may still carry its story in embedded JSON.
_SHORTEST_EMBEDDED_STORY = 200


@dataclass(frozen=True)
class Cleaned:
    dropped: str | None = None
    language: str | None = None
    # What is left for the language model to read.
    text: str | None = None
    blocks_cut: dict[str, int] = field(default_factory=dict)


def is_garbled(text: str) -> bool:
    return len(_GARBLE.findall(text)) > _MOST_GARBLE * len(text)


def clean(snapshot: Snapshot) -> Cleaned:
    if snapshot.status != HTTPStatus.OK:
        return Cleaned("error page")
    try:
        page = parse_page(snapshot.html, snapshot.url, snapshot.fetched_at)
    except NotHtmlError:
        return Cleaned("not HTML" if snapshot.html.strip() else "empty")
    except PageLimitError:
        return Cleaned("past a limit")
    if not page.blocks and all(len(source.text) < _SHORTEST_EMBEDDED_STORY for source in page.sources):
        return Cleaned("empty")
    text = "\n".join(block.text for block in page.blocks if not block.noise)
    if is_garbled(text):
        return Cleaned("garbled")
    cut = Counter(block.noise for block in page.blocks if block.noise)
    return Cleaned(None, snapshot.language or page.language, text, cut)

"""The peers, each called as its own documentation shows, on decoded text and without touching the network."""

from collections.abc import Callable
from datetime import datetime

from newsloom.cli.extras import require_extra
from newsloom.store.labels import Fields
from newsloom.store.snapshot import Snapshot

Peer = Callable[[str, Snapshot], Fields]


def _gne(html: str, snapshot: Snapshot) -> Fields:
    from dateutil import parser
    from gne import GeneralNewsExtractor

    found = GeneralNewsExtractor().extract(html)
    written = found["publish_time"].translate(str.maketrans("年月日", "-- "))
    try:
        # A fixed default, or the parts that GNE left out would come from the day of the run.
        published = parser.parse(written, default=datetime(2000, 1, 1)).isoformat()
    except ValueError, OverflowError:
        published = None
    authors = [found["author"]] if found["author"] else []
    return Fields(title=found["title"], authors=authors, published=published, body=found["content"])


def _newspaper3k(html: str, snapshot: Snapshot) -> Fields:
    from newspaper import Article
    from newspaper.utils import get_available_languages

    language = (snapshot.language or "en")[:2]
    known = language if language in get_available_languages() else "en"
    article = Article(snapshot.url or "", language=known, fetch_images=False)
    article.download(input_html=html)
    article.parse()
    published = article.publish_date.isoformat() if article.publish_date else None
    return Fields(title=article.title, authors=article.authors, published=published, body=article.text)


def _trafilatura(html: str, snapshot: Snapshot) -> Fields:
    from trafilatura import bare_extraction
    from trafilatura.settings import Document

    found = bare_extraction(html, url=snapshot.url, with_metadata=True, include_comments=False)
    if not isinstance(found, Document):
        return Fields()
    authors = found.author.split("; ") if found.author else []
    return Fields(title=found.title, authors=authors, published=found.date, body=found.text)


PEERS: dict[str, Peer] = {"GNE": _gne, "Newspaper3k": _newspaper3k, "trafilatura": _trafilatura}


def require_peers() -> None:
    """Without this, a missing peer would crash on every page and score nought."""
    require_extra("baselines")

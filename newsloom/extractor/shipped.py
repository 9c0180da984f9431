"""Extraction with what ships in the package. It imports nothing that only a configured `Extractor` needs."""

from datetime import datetime

from newsloom.extractor.reader import RawPage, Reader
from newsloom.ranker import Ranker
from newsloom.records import Listing, Thread
from newsloom.selection import Article


def extract(
    html: str | bytes, url: str | None = None, fetched_at: datetime | None = None, encoding: str | None = None
) -> Article:
    """The article on a page.

    `fetched_at` resolves dates like "yesterday". Give `encoding` only if you are sure of it.
    Raises a `PageError` for what is not HTML or is past a limit.
    """
    return Reader(Ranker.shipped()).article(RawPage(html, url, fetched_at, encoding))


def extract_thread(
    html: str | bytes, url: str | None = None, fetched_at: datetime | None = None, encoding: str | None = None
) -> Thread:
    """The posts of a forum thread or a question-and-answer page. The arguments are those of `extract`."""
    return Reader(Ranker.shipped()).thread(RawPage(html, url, fetched_at, encoding))


def extract_listing(
    html: str | bytes, url: str | None = None, fetched_at: datetime | None = None, encoding: str | None = None
) -> Listing:
    """The entries of a forum board or a news index. The arguments are those of `extract`."""
    return Reader(Ranker.shipped()).listing(RawPage(html, url, fetched_at, encoding))

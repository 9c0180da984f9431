"""Turns news and forum pages in any language into structured records."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from newsloom.errors import InputError, NewsloomError

if TYPE_CHECKING:
    from newsloom.extractor.extractor import Extractor
    from newsloom.extractor.llm_setup import Llm
    from newsloom.extractor.reader import RawPage
    from newsloom.extractor.shipped import extract, extract_listing, extract_thread
    from newsloom.extractor.workers import Failure
    from newsloom.page import NotHtmlError, PageError, PageLimitError
    from newsloom.records import Entry, Listing, Post, Thread, join_pages
    from newsloom.selection import Article

__all__ = [
    "Article",
    "Entry",
    "Extractor",
    "Failure",
    "InputError",
    "Listing",
    "Llm",
    "NewsloomError",
    "NotHtmlError",
    "PageError",
    "PageLimitError",
    "Post",
    "RawPage",
    "Thread",
    "extract",
    "extract_listing",
    "extract_thread",
    "join_pages",
]

_HOMES = {
    "newsloom.extractor.extractor": ("Extractor",),
    "newsloom.extractor.llm_setup": ("Llm",),
    "newsloom.extractor.reader": ("RawPage",),
    "newsloom.extractor.shipped": ("extract", "extract_listing", "extract_thread"),
    "newsloom.extractor.workers": ("Failure",),
    "newsloom.page": ("NotHtmlError", "PageError", "PageLimitError"),
    "newsloom.records": ("Entry", "Listing", "Post", "Thread", "join_pages"),
    "newsloom.selection": ("Article",),
}


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> Any:
    """Import on first use, so that `newsloom --help` and the crawler do not wait for NumPy and the word lists."""
    for module, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(module), name)
            return globals()[name]
    raise AttributeError(f"module 'newsloom' has no attribute {name!r}")

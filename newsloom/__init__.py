"""Turns news pages in any language into structured records."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from newsloom.errors import NewsloomError

if TYPE_CHECKING:
    from newsloom.extractor.extractor import Extractor, RawPage, extract
    from newsloom.extractor.workers import Failure
    from newsloom.page import NotHtmlError, PageError, PageLimitError
    from newsloom.selection import Article

__all__ = [
    "Article",
    "Extractor",
    "Failure",
    "NewsloomError",
    "NotHtmlError",
    "PageError",
    "PageLimitError",
    "RawPage",
    "extract",
]

_HOMES = {
    "newsloom.extractor.extractor": ("Extractor", "RawPage", "extract"),
    "newsloom.extractor.workers": ("Failure",),
    "newsloom.page": ("NotHtmlError", "PageError", "PageLimitError"),
    "newsloom.selection": ("Article",),
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `newsloom --help` and the crawler do not wait for NumPy and the word lists."""
    for module, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(module), name)
            return globals()[name]
    raise AttributeError(f"module 'newsloom' has no attribute {name!r}")

"""How the finder and a template answer for a thread or a listing: one map of fields for each record."""

from dataclasses import dataclass

from newsloom.selection import Span


@dataclass(frozen=True)
class PostFields:
    text: tuple[Span, ...]
    author: Span | None = None
    published: Span | None = None
    level: Span | None = None
    likes: Span | None = None
    permalink: str | None = None
    """An address as the page writes it."""
    stamp: str | None = None
    """The value of an attribute that holds the time, where none is displayed."""
    quotes: tuple[tuple[Span, ...], ...] = ()
    parent: int | None = None
    """The index of the earlier record that this one is nested under or links to."""


@dataclass(frozen=True)
class EntryFields:
    title: Span
    href: str
    author: Span | None = None
    published: Span | None = None
    modified: Span | None = None
    replies: Span | None = None
    views: Span | None = None

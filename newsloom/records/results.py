"""The results of extracting a thread and a listing."""

from dataclasses import asdict, dataclass, field
from typing import Any

from newsloom.selection.article import Kind


@dataclass(frozen=True)
class Post:
    text: str
    """Paragraphs, one to a line, with the quotes and without the signature."""
    author: str | None = None
    published: str | None = None
    date_text: str | None = None
    """The time as displayed. It may say too little for `published`, as "3 years ago" does."""
    position: int = 1
    """Its place among the posts of this result, from 1."""
    permalink: str | None = None
    level: str | None = None
    """The poster's rank, as displayed."""
    likes: int | None = None
    quotes: list[str] = field(default_factory=list)
    reply_to: int | None = None
    """The position of the post that it is nested under, links to or quotes."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Thread:
    kind: Kind
    url: str | None
    title: str | None
    posts: list[Post]
    language: str | None
    next_url: str | None
    extractor: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True)
class Entry:
    title: str
    url: str
    author: str | None = None
    published: str | None = None
    modified: str | None = None
    """The last change, which on a forum board is the last post."""
    replies: int | None = None
    views: int | None = None


@dataclass(frozen=True)
class Listing:
    kind: Kind
    url: str | None
    entries: list[Entry]
    language: str | None
    next_url: str | None
    extractor: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

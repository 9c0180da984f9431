"""The results of extracting a thread and a listing."""

from dataclasses import asdict, dataclass
from typing import Any

from newsloom.selection.article import RECORD_VERSION, Kind
from newsloom.selection.post import Post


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
        return asdict(self) | {"version": RECORD_VERSION}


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
        return asdict(self) | {"version": RECORD_VERSION}

"""An article or a thread, as filters see it and the database keeps it."""

import hashlib
from dataclasses import asdict, dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any, Literal

from newsloom.page.text import tokens
from newsloom.selection.article import RECORD_VERSION, Kind
from newsloom.selection.post import Post


@dataclass(frozen=True)
class StoredPost(Post):
    snapshot: str = ""
    weight: float | None = None


@dataclass(frozen=True, kw_only=True)
class Record:
    site: str
    url: str
    kind: Kind | Literal["error"]
    """What the page appears to be. Only articles and threads are stored."""
    status: int = 200
    listed: bool = False
    """Whether a feed or a list gave the page as an entry. Like `status`, it is for the filters, and is not stored."""
    first_fetched_at: datetime
    fetched_at: datetime
    revision: int = 1
    """It counts up when an article's title, authors, time or body changes."""
    bundle: str
    snapshots: list[str]
    """The digests of the pages that it was read from, in order."""
    last_page: str | None = None
    """The address of the furthest page that was read, if there are several."""

    title: str | None = None
    authors: list[str] = field(default_factory=list)
    published: str | None = None
    modified: str | None = None
    body: str = ""
    posts: list[StoredPost] = field(default_factory=list)
    """A thread's posts, or an article's comments."""
    language: str | None = None
    canonical_url: str | None = None
    details: dict[str, Any] = field(default_factory=dict)
    """An article's credits, site_name, description, tags and image."""
    confidence: dict[str, float] = field(default_factory=dict)
    extractors: dict[str, str] = field(default_factory=dict)
    overruled: dict[str, Any] = field(default_factory=dict)
    """For each field that a person corrected, what the extractor had said."""

    story: str | None = None
    """Shared by a group of duplicates."""
    signature: bytes | None = field(default=None, repr=False)
    weight: float | None = None
    extra: dict[str, Any] = field(default_factory=dict)
    """For a user's filters: anything that JSON can hold."""

    @property
    def id(self) -> str:
        return record_id(self.site, self.url)

    @property
    def title_as_read(self) -> str | None:
        """The extractor's, even where a person has corrected it."""
        return self.overruled.get("title", self.title)

    @property
    def text_tokens(self) -> list[str]:
        """Of an article's body, or of a thread's posts."""
        return _tokens("\n".join(post.text for post in self.posts) if self.kind == "thread" else self.body)

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON, with the keys of an `Article`'s or a `Thread`'s where they mean the same."""
        shared = {name: getattr(self, name) for name in ("id", "site", "url", "kind", "language", "title")}
        own: dict[str, Any] = {"published": self.published, "modified": self.modified}
        posts = list(map(asdict, self.posts))
        if self.kind == "thread":
            own |= {"posts": posts}
        else:
            own |= {"authors": self.authors, "body": self.body, "comments": posts, **self.details}
            own |= {"canonical_url": self.canonical_url, "confidence": self.confidence}
        kept = ("extractors", "story", "weight", "revision", "bundle", "snapshots", "extra")
        return (
            shared
            | own
            | {name: getattr(self, name) for name in kept}
            | {name: getattr(self, name).isoformat(timespec="seconds") for name in ("first_fetched_at", "fetched_at")}
            | {"version": RECORD_VERSION}
        )


# Filters copy a record as they change it, and each copy has the same text.
_tokens = lru_cache(maxsize=1)(tokens)


def record_id(site: str, url: str) -> str:
    """The same in every database, and in every crawl."""
    return hashlib.sha256(f"{site}\n{url}".encode()).hexdigest()[:20]

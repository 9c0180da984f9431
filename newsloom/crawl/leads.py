"""A link that a page, a feed or a sitemap gives, with what that says about it."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

# What an address is to the crawl. A "page" has not shown what it is; a "hub" is read on every crawl for its links;
# and an "alias" is a later page of a story, or where another address leads.
Role = Literal["start", "feed", "sitemap", "page", "hub", "article", "thread", "alias"]

# The depth of what a feed or a sitemap names. Its own links are not followed, unless some page links to it too.
LEAF = 1_000_000


class Rank(IntEnum):
    """The order of fetching, so that a crawl which runs out of pages has spent them on the news."""

    START = 0
    INDEX = 1
    NEWS = 2
    KNOWN_HUB = 3
    NEAR = 4
    REVISIT = 5
    ARCHIVE = 6
    FAR = 7


@dataclass(frozen=True)
class Lead:
    url: str
    rank: Rank
    role: Role = "page"
    depth: int = LEAF
    list_page: int = 1
    """Which page of its list it is, if a list's pager led to it."""
    listed: bool = False
    """Whether it is an entry of a feed, a list or a news sitemap, and so ought to be a story."""
    urgency: float = 0
    """Within a rank the most urgent goes first, and then the one that was found last."""
    cues: dict[str, float] = field(default_factory=dict)
    """Numbers that grow when it changes, such as its list entry's count of replies."""
    changed_at: float | None = None
    """When it last changed, if its entry says only how long ago that was."""


class Validators(NamedTuple):
    """What a server said of a response, by which it can later say that nothing has changed."""

    etag: str | None = None
    last_modified: str | None = None

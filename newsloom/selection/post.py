"""A post in a thread, or a reader's comment under an article."""

from dataclasses import asdict, dataclass, field
from typing import Any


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

"""The result of extracting an article."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from newsloom.selection.paragraphs import Paragraph, escape_markdown, to_markdown
from newsloom.selection.post import Post

Kind = Literal["article", "thread", "listing", "blocked", "other"]

# Raised when a key of `to_dict` is dropped or changes its meaning.
RECORD_VERSION = 1


@dataclass(frozen=True, slots=True)
class Credit:
    name: str
    role: str
    """One of editor, translator, photographer, source and contributor."""


@dataclass(frozen=True, slots=True)
class Location:
    """Where in the page some text was taken from."""

    source: str
    """The kind of source: "block", "meta", "json-ld" and so on."""
    name: str
    """A block's tag, or the key of a value."""
    xpath: str | None
    """The element; for a stretch of the body, the element of its first paragraph."""
    sources: list[int]
    """The numbers of the first and last source in `Page.sources`."""
    characters: list[int] | None
    """The start and end within the source's text; None for the body."""


@dataclass(frozen=True, slots=True)
class Evidence:
    extractor: str
    locations: list[Location]
    note: str | None = None


@dataclass(frozen=True)
class Article:
    kind: Kind
    url: str | None
    title: str | None
    authors: list[str]
    published: str | None
    modified: str | None
    paragraphs: list[Paragraph] = field(repr=False)
    credits: list[Credit]
    language: str | None
    canonical_url: str | None
    site_name: str | None
    description: str | None
    tags: list[str]
    image: str | None
    confidence: dict[str, float]
    evidence: dict[str, Evidence] = field(repr=False)
    comments: list[Post] = field(default_factory=list)
    next_url: str | None = None

    @property
    def body(self) -> str:
        """The paragraphs, one to a line."""
        return "\n".join(paragraph.text for paragraph in self.paragraphs)

    def to_markdown(self) -> str:
        """The headline, a line of authors and time, and the body with its headings, lists, quotes and tables."""
        byline = " · ".join(filter(None, [", ".join(self.authors), self.published]))
        parts = [
            self.title and f"# {escape_markdown(self.title)}",
            byline and f"*{escape_markdown(byline)}*",
            to_markdown(self.paragraphs),
        ]
        return "\n\n".join(filter(None, parts))

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON, with `body` in place of `paragraphs`."""
        values = {
            "body" if name == "paragraphs" else name: self.body if name == "paragraphs" else value
            for name, value in vars(self).items()
        }
        return values | {
            "version": RECORD_VERSION,
            "credits": [asdict(credit) for credit in self.credits],
            "comments": [comment.to_dict() for comment in self.comments],
            "evidence": {name: asdict(evidence) for name, evidence in self.evidence.items()},
        }

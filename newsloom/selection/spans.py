"""How an extractor answers: by pointing at the page's own text."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, Literal, get_args

from newsloom.page import Page

FieldName = Literal["title", "authors", "published", "body"]
FIELDS: tuple[FieldName, ...] = get_args(FieldName)


@dataclass(frozen=True, slots=True)
class Span:
    """The characters `start` to `end` of the page's source number `source`."""

    source: int
    start: int
    end: int

    def text(self, page: Page) -> str:
        return page.sources[self.source].text[self.start : self.end]

    def unfolded(self, page: Page) -> Span:
        """A span of `page.folded`, as a span of `page`."""
        return Span(page.unfolded_numbers[self.source], self.start, self.end)

    def overlaps(self, other: Span) -> bool:
        return self.source == other.source and self.start < other.end and other.start < self.end


@dataclass(slots=True, eq=False)
class Candidate:
    span: Span
    text: str
    role: str | None
    """What the page's own wording or key says it is, such as "editor" or "modified"; None if it does not say."""


@dataclass(frozen=True)
class Selection:
    title: Span | None = None
    authors: tuple[Span, ...] = ()
    published: Span | None = None
    body: tuple[range, ...] = ()
    """Ranges of source numbers."""
    extractor: str = "unknown"
    confidence: Mapping[str, float] = field(default_factory=dict)
    """For each field, the chance that the answer is right, be it empty or not. A field left out counts as 0."""
    handed_to: Mapping[str, str] = field(default_factory=dict)
    """The fields that another extractor answered, each with its name."""
    notes: Mapping[str, str] = field(default_factory=dict)
    """What a field's evidence should add, such as that a second opinion could not be had."""

    def with_fields(self, other: Selection, fields: Collection[FieldName]) -> Selection:
        """With another extractor's answer for some fields."""
        answers: dict[str, Any] = {name: getattr(other, name) for name in fields}
        return replace(
            self,
            **answers,
            confidence={**self.confidence, **{name: other.confidence.get(name, 0.0) for name in fields}},
            handed_to={**self.handed_to, **dict.fromkeys(fields, other.extractor)},
        )

    def rounded_confidence(self) -> dict[str, float]:
        """For every field, as results state it and thresholds are compared with it."""
        return {name: round(self.confidence.get(name, 0.0), 3) for name in FIELDS}

    def unfolded(self, page: Page) -> Selection:
        """A selection from `page.folded`, as one from `page`."""
        if page.is_folded:
            return self
        return replace(
            self,
            title=self.title and self.title.unfolded(page),
            authors=tuple(span.unfolded(page) for span in self.authors),
            published=self.published and self.published.unfolded(page),
            body=as_ranges(page.unfolded_numbers[number] for stretch in self.body for number in stretch),
        )


def as_ranges(numbers: Iterable[int]) -> tuple[range, ...]:
    """Ascending source numbers, as the fewest ranges."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return tuple(range(run[0], run[-1] + 1) for run in runs)

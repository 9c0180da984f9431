"""What the model may choose among: one option for each distinct answer that a field could have."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from newsloom.llm.folding import Passage
from newsloom.page import Block, Page, Source
from newsloom.page.dates import read_time
from newsloom.page.names import split_names
from newsloom.page.text import tokens
from newsloom.selection import Candidate, FieldName, Span


@dataclass(frozen=True)
class Option:
    field: FieldName
    value: str
    """What the result would say."""
    sources: list[Source]
    """A passage's blocks, or the places that agree on a value. The first is the one shown."""
    score: float
    """The ranker's. It decides what is shown, and is itself never shown."""
    span: Span | None = None
    role: str | None = None
    id: str = ""

    @property
    def place(self) -> tuple[int, int, int]:
        """Where it stands on the page; the head comes first."""
        shown = self.sources[0]
        return shown.place, shown.index, self.span.start if self.span and self.span.source == shown.index else 0

    @property
    def is_links(self) -> bool:
        linked = sum(source.link_share * len(source.text) for source in self.sources if isinstance(source, Block))
        return 2 * linked > sum(len(source.text) for source in self.sources)


def title_options(page: Page, scored: list[tuple[Candidate, float]]) -> list[Option]:
    return _distinct(page, "title", scored, str.strip, lambda value, _: "".join(tokens(value)))


def author_options(page: Page, scored: list[tuple[Candidate, float]]) -> list[Option]:
    return _distinct(
        page, "authors", scored, lambda text: ", ".join(split_names(text)), lambda value, _: frozenset(tokens(value))
    )


def time_options(page: Page, scored: list[tuple[Candidate, float]]) -> list[Option]:
    """One for each day, and another where the page calls that day's time an update."""
    return _distinct(
        page,
        "published",
        scored,
        lambda text: read_time(text, page) or "",
        lambda value, role: (value[:10], role == "modified"),
    )


def passage_option(passage: Passage) -> Option:
    return Option("body", "\n".join(source.text for source in passage.sources), passage.sources, passage.score)


def _distinct(
    page: Page,
    field: FieldName,
    scored: list[tuple[Candidate, float]],
    read: Callable[[str], str],
    identity: Callable[[str, str | None], Hashable],
) -> list[Option]:
    """Best first. An option answers with its best candidate, and shows a displayed one if it has any."""
    agreeing = defaultdict(list)
    for candidate, score in sorted(scored, key=lambda pair: -pair[1]):
        if value := read(candidate.text):
            agreeing[identity(value, candidate.role)].append((candidate, score, value))
    options = []
    for members in agreeing.values():
        best, score, value = members[0]
        sources = [page.sources[number] for number in dict.fromkeys(member.span.source for member, _, _ in members)]
        sources.sort(key=lambda source: source.kind != "block")
        role = next((member.role for member, _, _ in members if member.role), None)
        options.append(Option(field, value, sources, score, best.span, role))
    return options

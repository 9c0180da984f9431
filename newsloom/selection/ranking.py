"""Everything that a field could be, each with the chance that it is right."""

from dataclasses import dataclass

from newsloom.page import Source
from newsloom.selection.spans import Candidate


@dataclass(frozen=True)
class Ranking:
    title: list[tuple[Candidate, float]]
    authors: list[tuple[Candidate, float]]
    published: list[tuple[Candidate, float]]
    body: list[tuple[Source, float]]
    """In page order."""

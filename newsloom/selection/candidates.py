"""The one generator of candidates, which every extractor chooses among."""

from dataclasses import dataclass

from newsloom.page import Page
from newsloom.selection.people import PersonCandidate, propose_people
from newsloom.selection.spans import Candidate
from newsloom.selection.times import TimeCandidate, propose_times
from newsloom.selection.titles import propose_titles


@dataclass(frozen=True)
class Candidates:
    """Each list is in page order: what is displayed, and then the metadata."""

    title: list[Candidate]
    authors: list[PersonCandidate]
    published: list[TimeCandidate]


def propose(page: Page) -> Candidates:
    if "candidates" not in page.memo:
        times = propose_times(page)
        page.memo["candidates"] = Candidates(propose_titles(page), propose_people(page, times), times)
    return page.memo["candidates"]

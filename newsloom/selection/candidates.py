"""The one generator of candidates, which every extractor chooses among."""

from dataclasses import dataclass, replace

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
        page.memo["candidates"] = _propose(page) if page.is_folded else _unfolded(propose(page.folded), page)
    return page.memo["candidates"]


def _propose(page: Page) -> Candidates:
    times = propose_times(page)
    return Candidates(propose_titles(page, {time.span.source for time in times}), propose_people(page, times), times)


def _unfolded(candidates: Candidates, page: Page) -> Candidates:
    lists = vars(candidates).values()
    return Candidates(*([replace(found, span=found.span.unfolded(page)) for found in listed] for listed in lists))

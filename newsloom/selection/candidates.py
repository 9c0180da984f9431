"""The one generator of candidates, which every extractor chooses among."""

from collections.abc import Callable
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
    return Candidates(title_candidates(page), person_candidates(page), time_candidates(page))


def title_candidates(page: Page) -> list[Candidate]:
    return _once(page, "titles", lambda page: propose_titles(page, {t.span.source for t in time_candidates(page)}))


def person_candidates(page: Page) -> list[PersonCandidate]:
    return _once(page, "people", lambda page: propose_people(page, time_candidates(page)))


def time_candidates(page: Page) -> list[TimeCandidate]:
    return _once(page, "times", propose_times)


def _once[Found: Candidate](page: Page, name: str, find: Callable[[Page], list[Found]]) -> list[Found]:
    """They are always looked for in the folded page, so that every extractor is offered the same."""
    if name not in page.memo:
        page.memo[name] = (
            find(page)
            if page.is_folded
            else [replace(found, span=found.span.unfolded(page)) for found in _once(page.folded, name, find)]
        )
    return page.memo[name]

"""Several extractors scored on the same pages."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean

from evaluation.answers import Answers
from evaluation.scores import GROUPS, Figures, Judgement, intervals, judge, summarise
from newsloom.errors import NewsloomError
from newsloom.store.labels import LabelledPage


@dataclass(frozen=True)
class Result:
    judgements: list[Judgement]
    # The percentages of `summarise`, the percentage `answered` without failure, and the mean costs of a page.
    figures: Figures
    intervals: dict[str, tuple[float, float]]


@dataclass(frozen=True)
class Comparison:
    # What to call each page, in the order of every result's judgements.
    pages: list[str]
    results: dict[str, Result]

    @property
    def judgements(self) -> list[Judgement]:
        """Any one extractor's, for the pages' sites, groups and labels."""
        return next(iter(self.results.values())).judgements

    @property
    def groups(self) -> list[str]:
        return [group for group in GROUPS if any(judgement.group == group for judgement in self.judgements)]

    @property
    def scope(self) -> str:
        sites = len({judgement.site for judgement in self.judgements})
        return f"{len(self.pages):,} page{'s' * (len(self.pages) != 1)} of {sites:,} site{'s' * (sites != 1)}"


def compare(pages: Iterable[LabelledPage], answers: Mapping[str, Answers]) -> Comparison:
    names, digests = [], []
    judgements: dict[str, list[Judgement]] = {extractor: [] for extractor in answers}
    for page in pages:
        digests.append(page.snapshot.digest)
        names.append(page.snapshot.name)
        for extractor, given in answers.items():
            judgements[extractor].append(judge(given[page.snapshot.digest].fields, page))
    if not names:
        raise NewsloomError("There is no labelled page to score.")

    def result(extractor: str) -> Result:
        given = [answers[extractor][digest] for digest in digests]
        costs = {"answered": 100 * fmean(answer.failure is None for answer in given)}
        for cost in {name for answer in given for name in answer.costs}:
            costs[cost] = fmean(answer.costs[cost] for answer in given if cost in answer.costs)
        return Result(judgements[extractor], summarise(judgements[extractor]) | costs, intervals(judgements[extractor]))

    return Comparison(names, {extractor: result(extractor) for extractor in answers})

"""How often the right answer is among the candidates, which caps what any model can get."""

from collections.abc import Iterable

from evaluation.scores import Judgement, judge
from newsloom.selection import propose
from newsloom.store.labels import FIELDS, Fields, LabelledPage
from training.alignment import align
from training.ranker.examples import parse


def best_possible(pages: Iterable[LabelledPage]) -> list[Judgement]:
    """The judgements of an extractor that always chose the right candidates and blocks, where there are any."""
    judgements = []
    for labelled in pages:
        reachable = {}
        if page := parse(labelled):
            aligned = align(page, propose(page), labelled.fields)
            reachable = {name: getattr(labelled.fields, name) for name in FIELDS if getattr(aligned, name)}
        judgements.append(judge(Fields(**reachable), labelled))
    return judgements

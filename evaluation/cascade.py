"""The cascade, worked out from its two parts' answers: fitting its thresholds, and what they buy."""

import math
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from evaluation.answers import Answer, Answers
from evaluation.scores import judge, summarise
from newsloom.extractor.cascade import unsure_fields
from newsloom.extractor.llm_setup import Thresholds
from newsloom.selection import FIELDS, FieldName
from newsloom.store.labels import LabelledPage

# Pages won less pages lost must pass this many standard deviations of a coin toss, or the gain may be luck.
_LEAST_DEVIATIONS = 2


def cascade_answers(ranker: Answers, model: Answers, thresholds: Thresholds) -> Answers:
    return {digest: _mixed(ranker[digest], answer, thresholds) for digest, answer in model.items()}


def fit_thresholds(pages: Sequence[LabelledPage], ranker: Answers, model: Answers) -> dict[FieldName, float]:
    """For each field that the model helps, the confidence below which it helps most."""
    gains: dict[FieldName, list[tuple[float, int]]] = {field: [] for field in FIELDS}
    for page in pages:
        ours, theirs = ranker[page.snapshot.digest], model[page.snapshot.digest]
        if not (ours.failure or theirs.failure):
            before, after = judge(ours.fields, page).right, judge(theirs.fields, page).right
            for field in before:
                gains[field].append((ours.confidence[field], after[field] - before[field]))
    return {field: threshold for field, outcomes in gains.items() if (threshold := _best_threshold(outcomes))}


def trade_off(
    pages: Sequence[LabelledPage], ranker: Answers, model: Answers, thresholds: Thresholds
) -> tuple[float, float]:
    """The percentage of pages that go to the model, and the accuracy."""
    answers = cascade_answers(ranker, model, thresholds)
    sent = np.mean([bool(unsure_fields(ranker[page.snapshot.digest].confidence, thresholds)) for page in pages])
    judgements = [judge(answers[page.snapshot.digest].fields, page) for page in pages]
    return 100 * float(sent), summarise(judgements)["accuracy"]


def trade_off_curve(pages: Sequence[LabelledPage], ranker: Answers, model: Answers) -> list[tuple[float, float]]:
    """As one threshold for every field rises from nothing to everything."""
    levels = [0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, math.inf]
    return [trade_off(pages, ranker, model, dict.fromkeys(FIELDS, level)) for level in levels]


def _mixed(ranker: Answer, model: Answer, thresholds: Thresholds) -> Answer:
    if not (unsure := unsure_fields(ranker.confidence, thresholds)):
        return ranker
    taken: dict[str, object] = {} if model.failure else {field: getattr(model.fields, field) for field in unsure}
    milliseconds = ranker.costs["milliseconds"] + model.costs["milliseconds"]
    return Answer(fields=ranker.fields.model_copy(update=taken), costs={"milliseconds": milliseconds})


def _best_threshold(outcomes: list[tuple[float, int]]) -> float | None:
    best, threshold, net, changed = 0, None, 0, 0
    for confidence, tied in groupby(sorted(outcomes), key=lambda outcome: outcome[0]):
        gains = [gain for _, gain in tied]
        net += sum(gains)
        changed += sum(map(abs, gains))
        if net > best and net >= _LEAST_DEVIATIONS * math.sqrt(changed):
            best, threshold = net, math.nextafter(confidence, math.inf)
    return threshold

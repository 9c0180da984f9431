"""Making confidences into chances of being right."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from evaluation.scores import Judgement, judge
from newsloom.ranker import Ranker
from newsloom.ranker.ranker import Calibration, logit
from newsloom.selection import render_article
from newsloom.store.labels import FIELDS, Fields, LabelledPage
from training.ranker.examples import parse

_FEWEST_ANSWERS = 50
_NEWTON_STEPS = 25


@dataclass(frozen=True)
class Trial:
    """A ranker's answer to a page that it has not trained on."""

    judgement: Judgement
    scores: dict[str, float]
    """Each field's raw confidence."""


def try_pages(ranker: Ranker, pages: Iterable[LabelledPage]) -> list[Trial]:
    uncalibrated = Ranker(ranker.forests)
    trials = []
    for labelled in pages:
        answer, scores = Fields(), dict.fromkeys(map(str, FIELDS), 0.0)
        if page := parse(labelled):
            article = render_article(page, selection := uncalibrated.select(page))
            answer, scores = Fields(**{name: getattr(article, name) for name in FIELDS}), dict(selection.confidence)
        trials.append(Trial(judge(answer, labelled), scores))
    return trials


def calibrate(trials: Sequence[Trial]) -> dict[str, Calibration]:
    """A calibration for each field that has enough labelled answers."""
    calibrations = {}
    for name in FIELDS:
        pairs = [(logit(t.scores[name]), t.judgement.right[name]) for t in trials if name in t.judgement.right]
        if len(pairs) >= _FEWEST_ANSWERS:
            calibrations[str(name)] = _platt(*np.array(pairs).T)
    return calibrations


def _platt(scores: np.ndarray, right: np.ndarray) -> Calibration:
    """Logistic regression, with a light ridge that keeps it finite when every answer is right."""
    inputs = np.column_stack([scores, np.ones(len(scores))])
    weights = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + np.eye(2)
        weights += np.linalg.solve(curvature, inputs.T @ (right - chances) - weights)
    # A slope at or under nought would turn the order of confidences round.
    return Calibration(round(max(float(weights[0]), 0.05), 4), round(float(weights[1]), 4))

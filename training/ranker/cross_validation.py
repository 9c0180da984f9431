"""Scoring the ranker on sites that it has not seen, and then training it on all of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from newsloom.progress import log, progress
from newsloom.ranker import Ranker
from newsloom.ranker.ranker import Calibration
from newsloom.store.labels import FieldName, LabelledPage
from training.ranker.boosting import fit
from training.ranker.calibration import Trial, calibrate, try_pages
from training.ranker.examples import Examples
from training.ranker.written import written_pages
from training.split import site_fraction

_BINS = 10


@dataclass(frozen=True)
class CrossValidation:
    folds: list[list[Trial]]
    """The benchmark pages, each answered by a ranker trained from scratch without its site."""
    ranker: Ranker
    """Trained on every page, and calibrated on the folds' answers."""

    def confidences(self, field: FieldName) -> list[tuple[float, bool]]:
        """Each answer's confidence, calibrated on the other folds alone, and whether it was right; surest first."""
        pairs = []
        for fold in self.folds:
            others = [trial for other in self.folds if other is not fold for trial in other]
            calibration = calibrate(others).get(field, Calibration())
            pairs += [
                (calibration(t.scores[field]), t.judgement.right[field]) for t in fold if field in t.judgement.right
            ]
        return sorted(pairs, key=lambda pair: -pair[0])


def cross_validate(pages: Callable[[], Iterator[LabelledPage]], folds: int) -> CrossValidation:
    def fold_of(page: LabelledPage) -> int:
        return int(site_fraction(page.snapshot.site) * folds)

    examples = Examples()
    written = examples.extend(written_pages())
    members: list[list[int]] = [[] for _ in range(folds)]
    for page in progress(pages(), "Reading pages"):
        members[fold_of(page)] += examples.extend([page])

    def trained_without(held_out: int | None) -> Ranker:
        numbers = [number for fold in range(folds) if fold != held_out for number in members[fold]]
        return fit(examples, written + numbers, [], None).ranker

    trials = []
    for fold in range(folds):
        log.info("Fold %d of %d", fold + 1, folds)
        trials.append(try_pages(trained_without(fold), (p for p in pages() if p.benchmark and fold_of(p) == fold)))
    log.info("Training on every page")
    calibrations = calibrate([trial for fold_trials in trials for trial in fold_trials])
    return CrossValidation(trials, replace(trained_without(None), calibrations=calibrations))


def accuracy_at(coverage: float, confidences: Sequence[tuple[float, bool]]) -> float:
    """The percentage right among the surest share of answers."""
    return 100 * float(np.mean([right for _, right in confidences[: max(round(coverage * len(confidences)), 1)]]))


def calibration_error(confidences: Sequence[tuple[float, bool]]) -> float:
    """The mean gap, in points, between confidence and accuracy over bins of equal size."""
    bins = np.array_split(np.array(confidences, float), _BINS)
    return 100 * sum(abs(float((members[:, 0] - members[:, 1]).sum())) for members in bins) / len(confidences)

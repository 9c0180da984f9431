"""Labelled pages in, a ranker out."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from newsloom.ranker import Ranker
from newsloom.store.labels import LabelledPage
from newsloom.store.spool import Spool
from training.ranker.boosting import Training, fit
from training.ranker.calibration import calibrate, try_pages
from training.ranker.examples import Examples
from training.ranker.written import written_pages

# More would change neither the curves nor the calibration.
_MOST_VALIDATION_PAGES = 600


def train_ranker(
    train: Iterable[LabelledPage], validation: Iterable[LabelledPage], start_from: Ranker | None = None
) -> Training:
    """Train from scratch, or add trees to `start_from`. Validation pages give the curves and calibrate confidence.

    From scratch, the project's own written pages are trained on too.
    """
    held_out = Spool(enumerate(islice(validation, _MOST_VALIDATION_PAGES))).values()
    examples = Examples()
    numbers = examples.extend(train) + ([] if start_from else examples.extend(written_pages()))
    training = fit(examples, numbers, examples.extend(held_out), start_from)
    ranker = training.ranker
    calibrations = {**ranker.calibrations, **calibrate(try_pages(ranker, held_out))}
    return replace(training, ranker=replace(ranker, calibrations=calibrations))

"""Fitting one weight to each feature, so that the right option scores highest: a conditional logit."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize  # type: ignore[import-untyped]
from scipy.sparse import csr_matrix  # type: ignore[import-untyped]

from newsloom.records.weights import Choice
from training.records.lessons import Lesson

# A class word that few sites use is one site's own, and would not carry over.
_FEWEST_SITES = 5
# The spread that a weight is expected to have. Names are many and each is seen rarely, so they are held tighter.
_MEASURE_SPREAD, _NAME_SPREAD = 1.5, 0.8
# The right option must lead a wrong one by this much for each point of F1 that the wrong one loses.
_MARGIN = 4.0


class Course:
    """The lessons of one choice, as a matrix that is built once for all folds."""

    def __init__(self, choice: Choice, lessons: Sequence[Lesson]) -> None:
        self._lessons = [lesson for lesson in lessons if lesson.choice == choice]
        self._columns: dict[str, int] = {}
        self._sites: dict[str, set[str]] = defaultdict(set)
        values, columns, rows, right, losses = [], [], [0], [], []
        for lesson in self._lessons:
            # Choosing nothing is an option without features.
            for features in [{}, *lesson.options]:
                for name, value in features.items():
                    if value:
                        values.append(value)
                        columns.append(self._columns.setdefault(name, len(self._columns)))
                        self._sites[name].add(lesson.site)
                rows.append(len(values))
            right += [not any(lesson.right), *lesson.right]
            losses += [0, *(lesson.losses or [0] * len(lesson.options))]
        self._losses = np.array(losses, dtype=float)
        self._matrix = csr_matrix((values, columns, rows), shape=(len(right), len(self._columns)), dtype=float)
        self._right = np.array(right, dtype=bool)
        self._sizes = np.array([len(lesson.options) + 1 for lesson in self._lessons], dtype=int)

    def fit(self, sites: Collection[str], without: Collection[str] = ()) -> dict[str, float]:
        """Weights from the lessons of `sites` alone, with the features in `without` left out."""
        names = [
            name
            for name, seen_on in self._sites.items()
            if name not in without and len(seen_on.intersection(sites)) >= (_FEWEST_SITES if ":" in name else 1)
        ]
        if not names:
            return {}
        matrix = self._matrix[:, [self._columns[name] for name in names]]
        importance = np.array([lesson.weight * (lesson.site in sites) for lesson in self._lessons])
        spread = np.array([_NAME_SPREAD if ":" in name else _MEASURE_SPREAD for name in names])
        starts = np.cumsum(self._sizes) - self._sizes

        def softmax(scores: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
            totals = np.logaddexp.reduceat(scores, starts)
            return totals, np.exp(scores - np.repeat(totals, self._sizes))

        def loss(scaled: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            scores = matrix @ (scaled * spread) + _MARGIN * self._losses
            (every, chances), (right, credit) = softmax(scores), softmax(np.where(self._right, scores, -1e9))
            slope = matrix.T @ ((chances - credit) * np.repeat(importance, self._sizes))
            return importance @ (every - right) + scaled @ scaled / 2, slope * spread + scaled

        fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"ftol": 1e-5}).x * spread
        return {
            name: round(float(weight), 2)
            for name, weight in sorted(zip(names, fitted, strict=True))
            if abs(weight) >= 0.02
        }

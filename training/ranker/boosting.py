"""Fitting the ranker's stages, one after another."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import lightgbm
import numpy as np

from newsloom.ranker import Ranker
from newsloom.ranker.forest import Forest, Vector
from newsloom.ranker.ranker import DIGEST_LENGTH
from newsloom.ranker.reading import STAGES
from training.ranker import anchors
from training.ranker.examples import Example, Examples

_COMMON: dict[str, Any] = {
    "objective": "binary",
    "feature_fraction": 0.4,
    "lambda_l2": 2.0,
    "max_bin": 63,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbosity": -1,
}
# Every tree costs time on every page, and `sift` sees every block, so it has the fewest.
_SIZES = {
    "sift": {"num_iterations": 30, "num_leaves": 31, "learning_rate": 0.25, "min_data_in_leaf": 100},
    "title": {"num_iterations": 70, "num_leaves": 15, "learning_rate": 0.13, "min_data_in_leaf": 20},
    "body": {"num_iterations": 70, "num_leaves": 31, "learning_rate": 0.13, "min_data_in_leaf": 60},
    "day": {"num_iterations": 50, "num_leaves": 15, "learning_rate": 0.15, "min_data_in_leaf": 20},
    "minute": {"num_iterations": 30, "num_leaves": 11, "learning_rate": 0.15, "min_data_in_leaf": 20},
    "name": {"num_iterations": 120, "num_leaves": 31, "learning_rate": 0.11, "min_data_in_leaf": 10},
}
# A few more trees with small leaves learn a user's sites and leave the rest much as it was.
_CONTINUING = {
    "num_iterations": 30,
    "num_leaves": 12,
    "learning_rate": 0.25,
    "min_data_in_leaf": 1,
    "lambda_l2": 0.1,
    "feature_fraction": 0.7,
    "max_delta_step": 3,
}
# These tell one page from another, and so let a new model learn its labels' quirks by heart.
_TELLTALES = {
    "body": "chance$|page_prose|position|to_first|from_|group._blocks|blocks_with|style_count|prose_from|depth$",
}
# Written bylines are much alike, and at full weight the model learns their habits.
_WRITTEN_WEIGHTS = {"name": 0.35}
_ROWS_FOR_EACH_PAGE = 100
_MOST_ROWS = 400_000


@dataclass
class Training:
    ranker: Ranker
    parameters: dict[str, Any] = field(default_factory=dict)
    curves: dict[str, list[float]] = field(default_factory=dict)
    """Log loss by round, named like "body/train" and "body/validation"."""


class _Pages:
    """Some of the examples, with what the stages fitted so far make of them."""

    def __init__(self, examples: Examples, numbers: Sequence[int]) -> None:
        self._examples = examples
        self._chances: dict[int, dict[str, Vector]] = {number: {} for number in numbers}

    def __len__(self) -> int:
        return len(self._chances)

    def scored(self, forests: dict[str, Forest], before: str) -> Iterator[Example]:
        earlier = list(STAGES)[: list(STAGES).index(before)]
        for number, chances in self._chances.items():
            example = self._examples[number]
            example.reading.chances = chances
            for stage in earlier[len(chances) :]:
                example.reading.score(stage, forests.get(stage))
            yield example


def fit(examples: Examples, train: Sequence[int], validation: Sequence[int], start_from: Ranker | None) -> Training:
    forests = dict(start_from.forests) if start_from else {}
    seen = set(start_from.seen) if start_from else set()
    held = anchors.unpack(start_from.anchors) if start_from else {}
    groups: Counter[str] = Counter()
    for example in map(examples.__getitem__, train):
        groups[example.group] += 1
        seen.add(example.digest[:DIGEST_LENGTH])
    # Every language group counts the same in the score, so the small ones weigh more, but not in full.
    weights = {group: (len(train) / len(groups) / count) ** 0.75 for group, count in groups.items()}
    training = Training(Ranker(forests, start_from.calibrations if start_from else {}, frozenset(seen)))
    training.parameters = {"pages": len(train), "validation_pages": len(validation), "continued": bool(start_from)}
    sides = {"train": _Pages(examples, train), "validation": _Pages(examples, validation)}
    for stage in STAGES:
        tables = {side: table for side, pages in sides.items() if (table := _gather(pages, forests, stage, weights))}
        if "train" in tables:
            settings = _COMMON | (_CONTINUING if stage in forests else _SIZES[stage])
            if stage not in forests and stage in _TELLTALES:
                names = tables["train"]["feature_name"]
                settings["feature_contri"] = [float(not re.match(_TELLTALES[stage], name)) for name in names]
            if stage in held:
                tables["train"] = anchors.with_anchors(tables["train"], held[stage], forests[stage])
            forests[stage], losses = _boost(tables, settings, forests.get(stage))
            if stage not in held:
                held[stage] = anchors.sample(tables["train"], forests[stage])
            training.curves |= {f"{stage}/{side}": curve for side, curve in losses.items()}
            training.parameters |= {f"{stage}/{name}": settings[name] for name in _SIZES[stage]}
        del tables  # Before the next stage's are gathered.
    training.ranker = replace(training.ranker, anchors=anchors.pack(held))
    return training


def _gather(pages: _Pages, forests: dict[str, Forest], stage: str, weights: dict[str, float]) -> dict[str, Any] | None:
    """The stage's rows over all pages, as the arguments of a `lightgbm.Dataset`."""
    random = np.random.default_rng(0)
    quota = min(_ROWS_FOR_EACH_PAGE, _MOST_ROWS / max(len(pages), 1))
    # One growing buffer: joining many small arrays would double the peak, and leave the heap that large.
    rows = bytearray()
    labels, row_weights, names = [], [], []
    for example in pages.scored(forests, before=stage):
        targets = example.targets(stage)
        if targets is None or not len(targets):
            continue
        table = STAGES[stage](example.reading)
        weight = (
            _importance(example, stage, targets)
            * weights.get(example.group, 1.0)
            * (_WRITTEN_WEIGHTS.get(stage, 1.0) if example.is_written else 1.0)
        )
        # Sampling rows by their weight keeps every one that matters, and few of a page's hundreds of menu items.
        chance = np.minimum(weight * quota / weight.sum(), 1) if len(targets) > quota else np.ones(len(targets))
        kept = random.random(len(targets)) < chance
        rows += table.rows[kept].tobytes()
        labels.append(targets[kept])
        row_weights.append((weight / chance)[kept])
        names = table.names
    if not labels:
        return None
    return {
        "data": np.frombuffer(rows, np.float32).reshape(-1, len(names)),
        "label": np.concatenate(labels),
        "weight": np.concatenate(row_weights),
        "feature_name": names,
    }


def _importance(example: Example, stage: str, targets: np.ndarray) -> Vector:
    """A block matters by how much of the body's score it could cost."""
    if stage not in ("sift", "body"):
        return np.ones(len(targets))
    size = example.reading.blocks.size
    share = size / (size[example.truths["blocks"]].sum() + 200)
    weight = np.clip(share * 25, 0.05, 5) ** 0.75
    return weight if stage == "sift" else weight[example.reading.story.hopeful]


def _boost(
    tables: dict[str, dict], settings: dict[str, Any], start: Forest | None
) -> tuple[Forest, dict[str, list[float]]]:
    train = lightgbm.Dataset(**tables["train"])
    datasets = {
        side: train if side == "train" else lightgbm.Dataset(**table, reference=train) for side, table in tables.items()
    }
    losses: dict[str, Any] = {}
    booster = lightgbm.train(
        settings,
        train,
        valid_sets=list(datasets.values()),
        valid_names=list(datasets),
        init_model=lightgbm.Booster(model_str=start.text) if start else None,
        callbacks=[lightgbm.record_evaluation(losses)],
    )
    return Forest(booster.model_to_string()), {
        side: list(map(float, loss["binary_logloss"])) for side, loss in losses.items()
    }

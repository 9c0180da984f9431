"""Holding a ranker in place while it learns a user's few sites.

Trees fitted to a few pages would move the answers on every site. So a ranker keeps a sample of the feature rows that it
learnt from, and later training asks for the same chances on those as before.
"""

from collections.abc import Mapping
from io import BytesIO
from typing import Any

import numpy as np

from newsloom.ranker.forest import Forest, Matrix

Rows = dict[str, Any]
"""The arguments of a `lightgbm.Dataset`."""

_ROWS_FOR_EACH_STAGE = 4_000
_SURE_ROWS_SHARE = 0.03
_WEIGHT = 0.3
_LARGEST = float(np.finfo(np.float16).max)


def sample(table: Rows, forest: Forest) -> Matrix:
    """Mostly rows that the model is unsure of, since their answers are the first to change."""
    chances = forest.predict(table["data"])
    worth = table["weight"] * (chances * (1 - chances) + _SURE_ROWS_SHARE)
    count = min(_ROWS_FOR_EACH_STAGE, len(worth))
    return table["data"][np.sort(np.random.default_rng(0).choice(len(worth), count, False, worth / worth.sum()))]


def with_anchors(table: Rows, anchors: Matrix, forest: Forest) -> Rows:
    """Each anchor is added as right and as wrong, weighted so that its present chance is the best answer."""
    chances = forest.predict(anchors)
    return table | {
        "data": np.concatenate([table["data"], anchors, anchors]),
        "label": np.concatenate([table["label"], np.ones(len(anchors)), np.zeros(len(anchors))]),
        "weight": np.concatenate([table["weight"], _WEIGHT * chances, _WEIGHT * (1 - chances)]),
    }


def pack(anchors: Mapping[str, Matrix]) -> bytes:
    halves: dict[str, Any] = {
        stage: np.asfortranarray(rows.clip(-_LARGEST, _LARGEST), np.float16) for stage, rows in anchors.items()
    }
    np.savez_compressed(packed := BytesIO(), **halves)
    return packed.getvalue()


def unpack(packed: bytes) -> dict[str, Matrix]:
    if not packed:
        return {}
    with np.load(BytesIO(packed), allow_pickle=False) as arrays:
        return {stage: arrays[stage].astype(np.float32) for stage in arrays}

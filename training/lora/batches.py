"""Which examples each step trains on. The plan is the same however many processes share it."""

import math
import random
from collections.abc import Sequence
from itertools import batched

import torch
from torch.nn.utils.rnn import pad_sequence

from newsloom.store.parquet import Row
from training.cot.tokens import NO_LOSS
from training.recipe import Recipe

# Enough for a curve.
FEWEST_STEPS = 10
_STEPS_SORTED_TOGETHER = 16


def plan_steps(lengths: Sequence[int], recipe: Recipe) -> list[tuple[int, ...]]:
    """Each step's examples are of like length, so that little is padding and no process waits for another."""
    size = recipe.total_batch
    steps = max(FEWEST_STEPS, math.ceil(recipe.epochs * len(lengths) / size))
    shuffler = random.Random(recipe.seed)
    order: list[int] = []
    while len(order) < steps * size:
        order += shuffler.sample(range(len(lengths)), len(lengths))
    del order[steps * size :]
    # Sorting across epochs would put an example in one step with itself.
    stretch = size * max(1, min(_STEPS_SORTED_TOGETHER, len(lengths) // size))
    plan = []
    for together in batched(order, stretch):
        batches = list(batched(sorted(together, key=lengths.__getitem__), size))
        plan += shuffler.sample(batches, len(batches))
    return plan


def collate(examples: Sequence[Row], device: torch.device) -> tuple[torch.Tensor, torch.Tensor]:
    """Padded on the right, where a causal model needs no mask to ignore it."""

    def padded(column: str, filler: int) -> torch.Tensor:
        rows = [torch.tensor(example[column]) for example in examples]
        return pad_sequence(rows, batch_first=True, padding_value=filler).to(device)

    return padded("input_ids", 0), padded("labels", NO_LOSS)

"""Rank 0's account of training: curves to MLflow as they grow, and progress through Dagster Pipes."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dagster_pipes import DAGSTER_PIPES_CONTEXT_ENV_VAR, open_dagster_pipes

from newsloom.home import Home
from training.lora.job import Job
from training.tracking import Run, Tracker

TRAINING_LOSS = "train_loss"
EVALUATION_LOSS = "eval_loss"
_SECONDS_BETWEEN_LINES = 20


class Journal:
    def __init__(self, run: Run, steps: int, say: Callable[[str], object]) -> None:
        self.run, self._steps, self._say = run, steps, say
        # A resumed run repeats the steps since its checkpoint, which already have their points.
        self._recorded = {name: dict(run.curve(name)) for name in (TRAINING_LOSS, EVALUATION_LOSS)}
        self._last_line = time.monotonic()

    def record(self, curve: str, step: int, loss: float) -> None:
        if step not in self._recorded[curve]:
            self.run.log_figures({curve: loss}, step)
        if curve == EVALUATION_LOSS or time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._say(f"Step {step:,} of {self._steps:,}: {curve} {loss:.3f}")
            self._last_line = time.monotonic()


@contextmanager
def open_journal(job: Job, steps: int) -> Iterator[Journal]:
    run = Run(Tracker(Home(job.home)).client, job.run_id)
    if DAGSTER_PIPES_CONTEXT_ENV_VAR in os.environ:
        with open_dagster_pipes() as pipes:
            yield Journal(run, steps, pipes.log.info)
    else:
        yield Journal(run, steps, lambda line: print(line, file=sys.stderr))

"""Handing tasks to a pool of Ray Data's workers."""

import logging
import pickle
from collections.abc import Sequence
from typing import Any

import ray
from ray.exceptions import RayError

from newsloom.cluster.ledger import Ledger
from newsloom.cluster.plan import Task, in_batches
from newsloom.cluster.worker import Worker
from newsloom.errors import NewsloomError
from newsloom.progress import progress

_FAILED_STARTS = 2


def dispatch(tasks: Sequence[Task], workers: int, **worker_arguments: Any) -> dict[str, str]:
    """For each task's name, the error that kept it from writing its file, which is empty if it did."""
    from ray import data  # It takes seconds, which a run with nothing to do is spared.

    context = data.DataContext.get_current()
    context.enable_progress_bars = context.print_on_execution_start = False
    context.execution_no_progress_timeout_s = -1  # One large file may take hours, and each page has its deadline.
    context.max_consecutive_actor_init_deaths = _FAILED_STARTS
    for handler in logging.getLogger("ray.data").handlers:
        if handler.name == "console":  # Ray's log files keep it all.
            handler.setLevel(logging.CRITICAL)

    here = {"ray.io/node-id": ray.get_runtime_context().get_node_id()}
    ledger = ray.remote(Ledger).options(num_cpus=0, label_selector=here).remote()
    batches = [{"tasks": pickle.dumps(batch)} for batch in in_batches(tasks, workers)]
    size = min(workers, len(batches))
    # A batch that waits for a busy worker is one that an idle worker cannot take.
    pool = data.ActorPoolStrategy(min_size=1, max_size=size, initial_size=size, max_tasks_in_flight_per_actor=1)
    reports = data.from_items(batches, override_num_blocks=len(batches)).flat_map(
        Worker, fn_constructor_kwargs=worker_arguments | {"ledger": ledger}, compute=pool, num_cpus=1
    )
    try:
        return {report["name"]: report["error"] for report in progress(reports.iter_rows(), "Files", len(tasks))}
    except RayError as error:
        raise NewsloomError(f"The run on Ray stopped: {str(error).strip().splitlines()[-1]}") from error

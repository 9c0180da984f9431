"""Which runs have not ended, so that none is added behind them or trains beside them."""

from contextlib import suppress

import dagster as dg
import psutil

from assets.resources import TRAINING_POOL
from assets.snapshots import crawl_snapshots
from orchestration.jobs import crawl

_STATUS = dg.DagsterRunStatus
WORKING = [_STATUS.STARTING, _STATUS.STARTED]
_UNFINISHED = [_STATUS.QUEUED, *WORKING]


def is_crawling(instance: dg.DagsterInstance) -> bool:
    """A crawl that has got to its records no longer counts: after a change of champion, those can take hours."""
    fail_abandoned(instance)
    return any(
        not any(step.end_time for step in instance.get_run_step_stats(run.run_id, [crawl_snapshots.op.name]))
        for run in instance.get_runs(dg.RunsFilter(job_name=crawl.name, statuses=_UNFINISHED))
    )


def is_training(instance: dg.DagsterInstance, statuses: list[dg.DagsterRunStatus] = _UNFINISHED) -> bool:
    """Whether a run waits or works that writes the home's derived files, be it for one asset."""
    fail_abandoned(instance)
    needs = (run.run_op_concurrency for run in instance.get_runs(dg.RunsFilter(statuses=statuses)))
    return any(TRAINING_POOL in (need.all_pools or ()) for need in needs if need)


def fail_abandoned(instance: dg.DagsterInstance) -> None:
    """Dagster takes a killed run to be still working, and it would hold its pool's one place for ever."""
    for run in instance.get_runs(dg.RunsFilter(statuses=[_STATUS.STARTED])):
        for entry in instance.all_logs(run.run_id, dg.DagsterEventType.ENGINE_EVENT):
            if pid := entry.get_dagster_event().engine_event_data.metadata.get("pid"):
                if not _has_lived_since(int(str(pid.value)), entry.timestamp):
                    instance.report_run_failed(run, "Its process was killed, or the machine was restarted.")
                break


def _has_lived_since(pid: int, timestamp: float) -> bool:
    with suppress(psutil.NoSuchProcess):
        # Start times are only known to about a second.
        return psutil.Process(pid).create_time() < timestamp + 2
    return False

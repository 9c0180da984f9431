"""Which runs have not ended, so that schedules and the sensor add none behind them."""

from contextlib import suppress

import dagster as dg
import psutil

_STATUS = dg.DagsterRunStatus
_UNFINISHED = [_STATUS.QUEUED, _STATUS.STARTING, _STATUS.STARTED]


def is_under_way(instance: dg.DagsterInstance, job: str) -> bool:
    """Whether a run of the job waits or works."""
    _fail_abandoned(instance)
    return bool(instance.get_runs_count(dg.RunsFilter(job_name=job, statuses=_UNFINISHED)))


def _fail_abandoned(instance: dg.DagsterInstance) -> None:
    """Dagster takes a killed run to be still working, and it would hold the queue's one place for ever."""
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

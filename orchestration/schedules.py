"""What starts runs. All of it is on from the start, and does nothing until there are sites or labels."""

import os
from datetime import UTC, datetime, timedelta

import dagster as dg

from assets.resources import HomeResource
from newsloom.errors import InputError
from orchestration.jobs import crawl, retrain
from orchestration.runs import is_crawling, is_training
from training.revisions import FROM_PEOPLE, untrained_revision

_ON = dg.DefaultScheduleStatus.RUNNING
_QUIET_MINUTES = "10"


@dg.schedule(job=crawl, cron_schedule="0 * * * *", execution_timezone="UTC", default_status=_ON)
def hourly_crawl(context: dg.ScheduleEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Crawl the named sites every hour, unless the last crawl still waits or works."""
    if not home.read_sites():
        return dg.SkipReason(f"No sites are named: add site files or a list of sites to {home.workspace.sites}.")
    if is_crawling(context.instance):
        return dg.SkipReason("The last crawl has not ended.")
    return dg.RunRequest(partition_key=context.scheduled_execution_time.astimezone(UTC).date().isoformat())


@dg.schedule(job=retrain, cron_schedule="30 7 * * 0", execution_timezone="UTC", default_status=_ON)
def weekly_retraining(context: dg.ScheduleEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Retrain on Sundays, if any label is new. Those from site rules wait for this."""
    if not untrained_revision(home.workspace):
        return dg.SkipReason("No label is new since the last training.")
    if is_training(context.instance):
        return dg.SkipReason("The last retraining has not ended.")
    return dg.RunRequest()


@dg.sensor(job=retrain, minimum_interval_seconds=60, default_status=dg.DefaultSensorStatus.RUNNING)
def new_labels(context: dg.SensorEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Retrain once after corrections or an import, when no more have come for a while."""
    # Asked first, so that a killed run frees its place within a minute, whether or not labels are new.
    is_busy = is_training(context.instance)
    if not (revision := untrained_revision(home.workspace, FROM_PEOPLE)):
        return dg.SkipReason("No correction or imported label is new since the last training.")
    # With the time, since the numbers start again in a new database.
    if (key := f"{revision.number} at {revision.made_at.isoformat()}") == context.cursor:
        return dg.SkipReason("Retraining has been started once for these labels.")
    if (due := revision.made_at + _quiet_time()) > datetime.now(UTC):
        return dg.SkipReason(f"Retraining starts at {due:%H:%M} UTC, unless more labels come.")
    if is_busy:
        return dg.SkipReason("The last retraining has not ended.")
    context.update_cursor(key)
    return dg.RunRequest(run_key=key)


def _quiet_time() -> timedelta:
    minutes = os.environ.get("NEWSLOOM_QUIET_MINUTES") or _QUIET_MINUTES
    if not minutes.isdecimal():
        raise InputError(f"NEWSLOOM_QUIET_MINUTES is {minutes!r}, not a whole number of minutes.")
    return timedelta(minutes=int(minutes))

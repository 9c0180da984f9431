"""Both schedules are on from the start, and do nothing until there are sites or labels."""

from datetime import UTC

import dagster as dg

from assets.resources import HomeResource
from orchestration.jobs import crawl, retrain
from training.labelling import has_untrained_labels

_ON = dg.DefaultScheduleStatus.RUNNING


@dg.schedule(job=crawl, cron_schedule="0 5 * * *", execution_timezone="UTC", default_status=_ON)
def daily_crawl(context: dg.ScheduleEvaluationContext, home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Crawl the named sites every day."""
    if not home.read_sites():
        return dg.SkipReason(f"No sites are named: add site files to {home.workspace.sites}.")
    return dg.RunRequest(partition_key=context.scheduled_execution_time.astimezone(UTC).date().isoformat())


@dg.schedule(job=retrain, cron_schedule="0 7 * * 0", execution_timezone="UTC", default_status=_ON)
def weekly_retraining(home: HomeResource) -> dg.RunRequest | dg.SkipReason:
    """Retrain on Sundays, if any label is new."""
    if not has_untrained_labels(home.workspace):
        return dg.SkipReason("No label is new since the last training.")
    return dg.RunRequest()

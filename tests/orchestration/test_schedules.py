import subprocess
import sys
from datetime import UTC, datetime

import dagster as dg
import pytest
from dagster._core.execution.api import create_execution_plan
from dagster._core.execution.plan.objects import StepSuccessData

from assets.resources import TRAINING_POOL
from newsloom.errors import InputError, NewsloomError
from newsloom.store.database import Database
from newsloom.store.label_store import LabelStore
from newsloom.store.labels import Fields, Label
from orchestration.definitions import defs
from orchestration.pipeline import run_pipeline
from orchestration.schedules import hourly_crawl, weekly_retraining
from tests.orchestration.daemon import sense, tick

# A run of a job named `crawl`, which says when it is under way and then waits to be killed.
ENDLESS_CRAWL = """
import sys, time, dagster as dg

@dg.op
def wait():
    print("started", flush=True)
    time.sleep(600)

@dg.job
def crawl():
    wait()

crawl.execute_in_process(instance=dg.DagsterInstance.from_config(sys.argv[1]))
"""


def add_label(workspace, origin, title="Ferry delayed"):
    with Database(workspace) as database:
        LabelStore(database).add([Label(snapshot="a", origin=origin, fields=Fields(title=title))])


def add_run(instance, job, status):
    definition = defs.resolve_job_def(job)
    return instance.create_run_for_job(definition, create_execution_plan(definition), status=status)


def test_nothing_crawls_or_trains_until_sites_are_named(workspace, instance):
    assert "No sites are named" in tick(hourly_crawl, instance).skip_message
    assert not tick(weekly_retraining, instance).run_requests
    assert not sense(instance).run_requests
    workspace.sites.mkdir()
    (workspace.sites / "sites.txt").write_text("https://paper.example/")
    [request] = tick(hourly_crawl, instance).run_requests
    assert request.partition_key == datetime.now(UTC).date().isoformat()


def test_no_crawl_waits_behind_another_and_a_killed_one_blocks_nothing(workspace, instance):
    workspace.sites.mkdir()
    (workspace.sites / "sites.txt").write_text("https://paper.example/")
    with subprocess.Popen([sys.executable, "-c", ENDLESS_CRAWL, workspace.dagster], stdout=subprocess.PIPE) as run:
        try:
            assert run.stdout.readline() == b"started\n"
            assert tick(hourly_crawl, instance).skip_message == "The last crawl has not ended."
        finally:
            run.kill()
    assert tick(hourly_crawl, instance).run_requests
    assert [run.status for run in instance.get_runs()] == [dg.DagsterRunStatus.FAILURE]


def test_a_crawl_waits_neither_for_retraining_nor_for_an_earlier_crawls_records(workspace, instance):
    workspace.sites.mkdir()
    (workspace.sites / "sites.txt").write_text("https://paper.example/")
    add_run(instance, "retrain", dg.DagsterRunStatus.STARTED)
    earlier = add_run(instance, "crawl", dg.DagsterRunStatus.STARTED)
    assert earlier.run_op_concurrency is None
    assert not tick(hourly_crawl, instance).run_requests
    for event, data in [("STEP_START", None), ("STEP_SUCCESS", StepSuccessData(1.0))]:
        happened = dg.DagsterEvent(event, "crawl", step_key="crawl_snapshots", event_specific_data=data)
        instance.report_dagster_event(happened, earlier.run_id)
    assert tick(hourly_crawl, instance).run_requests


def test_runs_that_train_take_turns_from_the_first(instance):
    graph = defs.resolve_asset_graph()
    free = {key.to_user_string() for key in graph.get_all_asset_keys() if not graph.get(key).pools}
    assert free == {"crawl_snapshots", "extracted_records", "site_health"}
    assert instance.event_log_storage.get_concurrency_info(TRAINING_POOL).slot_count == 1


def test_the_command_does_not_train_beside_a_run_from_the_interface(workspace, instance):
    add_run(instance, "retrain", dg.DagsterRunStatus.STARTED)
    with pytest.raises(NewsloomError, match="is being retrained"):
        run_pipeline(workspace, "sample")


def test_labels_from_site_rules_wait_for_the_weekly_retraining(workspace, instance, monkeypatch):
    monkeypatch.setenv("NEWSLOOM_QUIET_MINUTES", "0")
    add_label(workspace, "site-rules")
    assert not sense(instance).run_requests
    assert tick(weekly_retraining, instance).run_requests


@pytest.mark.parametrize("origin", ["correction", "corpus"])
def test_the_sensor_waits_for_a_pause_and_asks_once_for_each_revision(workspace, instance, monkeypatch, origin):
    add_label(workspace, origin)
    assert "unless more labels come" in sense(instance).skip_message
    monkeypatch.setenv("NEWSLOOM_QUIET_MINUTES", "0")
    first = sense(instance)
    assert len(first.run_requests) == 1
    # No run has reached a verdict, as after one that failed.
    assert not sense(instance, first.cursor).run_requests

    add_label(workspace, origin, "Ferry cancelled")
    working = add_run(instance, "retrain", dg.DagsterRunStatus.STARTED)
    waiting = sense(instance, first.cursor)
    assert waiting.skip_message == "The last retraining has not ended."
    instance.report_run_failed(working)
    assert sense(instance, waiting.cursor).run_requests[0].run_key != first.run_requests[0].run_key


def test_a_bad_quiet_time_is_named(workspace, instance, monkeypatch):
    add_label(workspace, "correction")
    monkeypatch.setenv("NEWSLOOM_QUIET_MINUTES", "soon")
    with pytest.raises(InputError, match="NEWSLOOM_QUIET_MINUTES is 'soon'"):
        sense(instance)

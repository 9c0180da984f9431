"""What happens to MLflow's store over the years."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from newsloom.errors import NewsloomError
from newsloom.extractor.bundle import Bundle
from newsloom.extractor.registry import REGISTERED_NAME, current_champion
from newsloom.home import Home
from training.release.promotion import ensure_champion
from training.tracking import BUNDLES, Tracker


def test_a_home_that_was_moved_serves_its_champion_and_keeps_its_files_with_it(workspace, tmp_path):
    ensure_champion(Tracker(workspace))
    moved = Home(shutil.move(workspace.root, tmp_path / "Büro #2? 100%25"))
    assert Bundle.load(current_champion(moved)).digest == Bundle.named(None).digest

    tracker = Tracker(moved)
    with tracker.run(BUNDLES, "later") as run:
        run.log_file(moved.registry_file)
    assert (moved.artifacts / run.id / "artifacts/mlflow.db").exists()
    first = tracker.client.get_model_version(REGISTERED_NAME, "1")
    assert first.source == f"{tracker.client.get_run(first.run_id).info.artifact_uri}/{REGISTERED_NAME}"
    assert first.source.startswith(moved.artifacts.as_uri())
    assert list(tmp_path.iterdir()) == [moved.root]


def test_an_experiment_that_was_deleted_in_mlflow_takes_runs_again(workspace):
    tracker = Tracker(workspace)
    with tracker.run(BUNDLES, "first") as first:
        experiment = tracker.client.get_run(first.id).info.experiment_id
    tracker.client.delete_experiment(experiment)
    with tracker.run(BUNDLES, "second") as second:
        assert second.id in [run.info.run_id for run in tracker.client.search_runs([experiment])]


def test_a_store_from_another_release_of_mlflow_gets_the_command_that_upgrades_it(workspace):
    with closing(sqlite3.connect(workspace.registry_file)) as store, store:
        store.execute("UPDATE alembic_version SET version_num = 'older'")
    with pytest.raises(NewsloomError, match=f"-m mlflow db upgrade {workspace.tracking_uri}`"):
        current_champion(workspace)


def test_a_server_that_fails_is_named_without_its_password(workspace, serve, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", serve({}).url.replace("//", "//ada:s3cret@"))
    with pytest.raises(NewsloomError, match=r"^MLflow: .*404") as raised:
        current_champion(workspace)
    assert "s3cret" not in str(raised.value)

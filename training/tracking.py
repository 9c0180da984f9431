"""MLflow: runs with their parameters, curves and files, and the registry of what they made."""

import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from mlflow import MlflowClient
from mlflow.entities import LifecycleStage, Metric, Param

from evaluation.plots import Curve
from newsloom.addresses import is_server, mlflow_address
from newsloom.extractor.registry import connect
from newsloom.home import Home

TRAINING = "newsloom-training"
EVALUATION = "newsloom-evaluation"
RECORDS = "newsloom-records"
BASE_MODELS = "newsloom-base-models"
BUNDLES = "newsloom-bundles"

_PATH_COLUMNS = [
    ("experiments", "artifact_location"),
    ("runs", "artifact_uri"),
    ("model_versions", "source"),
    ("model_versions", "storage_location"),
]


@dataclass(frozen=True)
class Run:
    client: MlflowClient
    id: str

    @property
    def url(self) -> str:
        experiment = self.client.get_run(self.id).info.experiment_id
        # Without the query, a browser new to MLflow gets its tracing pages around the run.
        page = f"experiments/{experiment}/runs/{self.id}?workflowType=machine_learning"
        return f"{mlflow_address(self.client.tracking_uri)}/#/{page}"

    def log_parameters(self, parameters: Mapping[str, object]) -> None:
        self.client.log_batch(self.id, params=[Param(name, str(value)) for name, value in parameters.items()])

    def log_figures(self, figures: Mapping[str, float], step: int = 0) -> None:
        self.client.log_batch(self.id, [Metric(name, value, _now(), step) for name, value in figures.items()])

    def log_scores(self, figures: Mapping[str, float], intervals: Mapping[str, tuple[float, float]]) -> None:
        """The figures, with the ends of the overall ones' intervals."""
        ends = {
            f"{name}_{end}": value
            for name, interval in intervals.items()
            for end, value in zip(("low", "high"), interval, strict=True)
            if "/" not in name
        }
        self.log_figures({**figures, **ends})

    def log_curve(self, name: str, curve: Curve) -> None:
        self.client.log_batch(self.id, [Metric(name, value, _now(), step) for step, value in curve])

    def curve(self, name: str) -> Curve:
        return sorted((point.step, point.value) for point in self.client.get_metric_history(self.id, name))

    def log_file(self, path: Path) -> None:
        self.client.log_artifact(self.id, str(path))

    def register(self, name: str, folder: Path) -> str:
        """Keep the folder with this run as the next version of the registered model `name`."""
        self.client.log_artifacts(self.id, str(folder), name)
        if not self.client.search_registered_models(f"name = '{name}'"):
            self.client.create_registered_model(name)
        source = f"{self.client.get_run(self.id).info.artifact_uri}/{name}"
        return str(self.client.create_model_version(name, source, self.id).version)


class Tracker:
    def __init__(self, home: Home) -> None:
        self.client = connect(home)
        _follow_moved_home(home)
        # A server keeps files where it was told to.
        self._artifacts = None if is_server(home.tracking_uri) else home.artifacts.as_uri()

    @contextmanager
    def run(self, experiment: str, name: str, resume: str | None = None) -> Iterator[Run]:
        """A new run, or the one with the id `resume` if it is still there."""
        experiment_id = self._experiment(experiment)
        if resume and self.client.search_runs([experiment_id], f"run_id = '{resume}'"):
            run = Run(self.client, resume)
            self.client.update_run(resume, "RUNNING")
        else:
            run = Run(self.client, self.client.create_run(experiment_id, run_name=name).info.run_id)
        try:
            yield run
        except BaseException:
            self.client.set_terminated(run.id, "FAILED")
            raise
        self.client.set_terminated(run.id)

    def _experiment(self, name: str) -> str:
        if known := self.client.get_experiment_by_name(name):
            # One that was deleted in MLflow takes no runs, and still holds its name.
            if known.lifecycle_stage == LifecycleStage.DELETED:
                self.client.restore_experiment(known.experiment_id)
            return known.experiment_id
        # Without the tag, MLflow guesses whether an experiment holds runs or traces.
        return self.client.create_experiment(
            name, self._artifacts, {"mlflow.experimentKind": "custom_model_development"}
        )


def _follow_moved_home(home: Home) -> None:
    """MLflow keeps absolute paths and has no call to change them, so a copied home would write into its original."""
    if not home.registry_file.exists():
        return
    here = home.artifacts.as_uri()
    with closing(sqlite3.connect(home.registry_file, timeout=60)) as store, store:
        places = store.execute("SELECT DISTINCT artifact_location FROM experiments WHERE name LIKE 'newsloom-%'")
        for old in {place for (place,) in places} - {here}:
            for table, column in _PATH_COLUMNS:
                change = f"UPDATE {table} SET {column} = :here || substr({column}, length(:old) + 1)"
                store.execute(f"{change} WHERE instr({column} || '/', :old || '/') = 1", {"here": here, "old": old})


def _now() -> int:
    return int(time.time() * 1000)

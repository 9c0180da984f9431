"""Bundles in MLflow's model registry."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from newsloom import telemetry
from newsloom.errors import InputError, NewsloomError
from newsloom.files import replacing
from newsloom.home import Home

if TYPE_CHECKING:
    from mlflow import MlflowClient

REGISTERED_NAME = "newsloom"
CHAMPION = "champion"


def connect(home: Home) -> "MlflowClient":
    telemetry.switch_off()
    os.environ.setdefault("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")  # It draws even where there is no terminal.
    try:
        from mlflow import MlflowClient
    except ImportError as error:
        raise NewsloomError("Reading the registry needs MLflow: pip install '.[pipeline]'") from error
    home.root.mkdir(parents=True, exist_ok=True)
    return MlflowClient(home.tracking_uri, home.tracking_uri)


def champion_version(client: "MlflowClient") -> str | None:
    registered = client.search_registered_models(f"name = '{REGISTERED_NAME}'")
    version = client.get_registered_model(REGISTERED_NAME).aliases.get(CHAMPION) if registered else None
    return str(version) if version else None


def fetch_champion(home: Home) -> Path:
    """The champion's folder. Each version is downloaded once."""
    client = connect(home)
    if not (version := champion_version(client)):
        raise InputError(f"{home.root} has no champion yet; `newsloom run` registers one.")
    run_id = client.get_model_version(REGISTERED_NAME, version).run_id or ""
    folder = home.derived / "bundles" / run_id
    if not folder.exists():
        with replacing(folder) as scratch:
            scratch.mkdir()
            client.download_artifacts(run_id, REGISTERED_NAME, str(scratch))
    return folder / REGISTERED_NAME

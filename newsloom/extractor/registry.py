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
        from filelock import FileLock
        from mlflow import MlflowClient
    except ImportError as error:
        raise NewsloomError("Reading the registry needs MLflow: pip install '.[pipeline]'") from error
    home.locks.mkdir(parents=True, exist_ok=True)
    # A first connection makes MLflow's tables, and a running service may be looking for them at that moment.
    with FileLock(home.locks / "registry"):
        return MlflowClient(home.tracking_uri, home.tracking_uri)


def champion_version(client: "MlflowClient") -> str | None:
    registered = client.search_registered_models(f"name = '{REGISTERED_NAME}'")
    version = client.get_registered_model(REGISTERED_NAME).aliases.get(CHAMPION) if registered else None
    return str(version) if version else None


def fetch_champion(home: Home) -> Path:
    if not (folder := current_champion(home)):
        raise InputError(f"{home.root} has no champion yet; `newsloom run` registers one.")
    return folder


def current_champion(home: Home) -> Path | None:
    """The champion's folder, if there is one. Each version is downloaded once."""
    if not home.has_registry or not (version := champion_version(client := connect(home))):
        return None
    run_id = client.get_model_version(REGISTERED_NAME, version).run_id or ""
    folder = home.derived / "bundles" / run_id
    if not folder.exists():
        with replacing(folder) as scratch:
            scratch.mkdir()
            client.download_artifacts(run_id, REGISTERED_NAME, str(scratch))
    return folder / REGISTERED_NAME

"""Bundles in MLflow's model registry."""

import logging
import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from newsloom import telemetry
from newsloom.errors import InputError, NewsloomError
from newsloom.files import replacing
from newsloom.home import Home
from newsloom.install_line import install_line

if TYPE_CHECKING:
    from mlflow import MlflowClient

REGISTERED_NAME = "newsloom"
CHAMPION = "champion"


def connect(home: Home) -> MlflowClient:
    # A first connection makes MLflow's tables, and a running service may be looking for them at that moment.
    with explaining_mlflow(home), _lock(home):
        from mlflow import MlflowClient

        return MlflowClient(home.tracking_uri, home.tracking_uri)


@contextmanager
def explaining_mlflow(home: Home) -> Iterator[None]:
    """MLflow's errors, such as a server that is down or a store from another release, as ours."""
    if not all(map(find_spec, ["mlflow", "filelock"])):
        raise NewsloomError(f"Reading the registry needs MLflow: {install_line('pipeline')}")
    telemetry.switch_off()
    os.environ.setdefault("MLFLOW_ENABLE_ARTIFACTS_PROGRESS_BAR", "false")  # It draws even where there is no terminal.
    os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")  # A server's URL may hold a password.
    logging.getLogger("mlflow.store.db.utils").setLevel(logging.WARNING)  # It announces that it makes its tables.
    from mlflow.exceptions import MlflowException

    try:
        yield
    except MlflowException as error:
        upgrade = shlex.join([sys.executable, "-m", "mlflow", "db", "upgrade", home.tracking_uri])
        message = error.message.replace("'mlflow db upgrade <database_uri>'", f"`{upgrade}`")
        password = urlsplit(home.tracking_uri).password
        raise NewsloomError(f"MLflow: {message.replace(f':{password}@', ':***@')}") from None


def champion_version(client: MlflowClient) -> str | None:
    registered = client.search_registered_models(f"name = '{REGISTERED_NAME}'")
    version = client.get_registered_model(REGISTERED_NAME).aliases.get(CHAMPION) if registered else None
    return str(version) if version else None


def fetch_champion(home: Home) -> Path:
    if not (folder := current_champion(home)):
        raise InputError(f"{home.root} has no champion yet; `newsloom run` registers one.")
    return folder


def current_champion(home: Home) -> Path | None:
    """The champion's folder, if there is one. Each version is downloaded once."""
    if not home.has_registry:
        return None
    with explaining_mlflow(home):
        if not (version := champion_version(client := connect(home))):
            return None
        if not (run_id := client.get_model_version(REGISTERED_NAME, version).run_id):
            raise InputError(f"The champion, version {version}, was not made by a run of newsloom; promote another.")
        folder = home.derived / "bundles" / run_id
        # A crawl, a retraining and the service may all find a new champion at once, and one may already be reading it.
        with _lock(home):
            if not folder.exists():
                with replacing(folder) as scratch:
                    _download(home, client, run_id, scratch)
    return folder / REGISTERED_NAME


def _download(home: Home, client: MlflowClient, run_id: str, folder: Path) -> None:
    folder.mkdir()
    # MLflow looks where the home was when the run was made, and it may have been moved or mounted elsewhere since.
    if (at_home := home.artifacts / run_id / "artifacts" / REGISTERED_NAME).is_dir():
        shutil.copytree(at_home, folder / REGISTERED_NAME)
    else:
        client.download_artifacts(run_id, REGISTERED_NAME, str(folder))


def _lock(home: Home) -> AbstractContextManager[object]:
    from filelock import FileLock

    home.locks.mkdir(parents=True, exist_ok=True)
    return FileLock(home.locks / "registry")

"""The `champion` alias: moving it, and moving it back."""

from functools import partial
from typing import TYPE_CHECKING

from newsloom.errors import InputError
from newsloom.extractor.registry import CHAMPION, REGISTERED_NAME, champion_version, connect
from newsloom.home import Home

# Labelling asks about the champion, and every worker that reads labelled pages would load MLflow with it.
if TYPE_CHECKING:
    from mlflow import MlflowClient
    from mlflow.entities.model_registry import ModelVersion

REVISION_TAG = "labels_revision"
"""On a version: the newest label that there was when it was trained."""

# On the registered model: the versions that have served and were not rolled back, oldest first.
_HISTORY_TAG = "champions"
# A tag's length is limited.
_LONGEST_HISTORY = 500
_VERSIONS_AT_ONCE = 1000


def promote(client: MlflowClient, version: str) -> None:
    if version not in _versions(client):
        raise InputError(f"The registry has no version {version} of {REGISTERED_NAME}.")
    history = _history(client)
    _serve(client, history if history[-1:] == [version] else [*history, version])


def roll_back(home: Home) -> tuple[str, ModelVersion]:
    """Gives the version that has stopped serving, and the one that serves again."""
    if not home.has_registry or not (history := _history(client := connect(home))):
        raise InputError(f"{home.root} has no champion to roll back: the shipped ranker serves.")
    *earlier, current = history
    if not earlier:
        raise InputError(f"No champion came before version {current}. `newsloom promote VERSION` picks any other.")
    _serve(client, earlier)
    return current, client.get_model_version(REGISTERED_NAME, earlier[-1])


def label_revisions(client: MlflowClient) -> dict[str, int]:
    """By version. That of the shipped ranker is 0."""
    return {name: int(version.tags.get(REVISION_TAG, 0)) for name, version in _versions(client).items()}


def champions_revision(home: Home) -> int:
    if not home.has_registry or not (version := champion_version(client := connect(home))):
        return 0
    return int(client.get_model_version(REGISTERED_NAME, version).tags.get(REVISION_TAG, 0))


def _versions(client: MlflowClient) -> dict[str, ModelVersion]:
    search = partial(client.search_model_versions, f"name = '{REGISTERED_NAME}'", _VERSIONS_AT_ONCE)
    versions = [*(page := search())]
    while page.token:
        versions += (page := search(page_token=page.token))
    return {str(version.version): version for version in versions}


def _history(client: MlflowClient) -> list[str]:
    """It ends with the champion, even if someone has moved the alias or deleted versions in MLflow itself."""
    if not (current := champion_version(client)):
        return []
    versions, noted = _versions(client), client.get_registered_model(REGISTERED_NAME).tags.get(_HISTORY_TAG, "")
    history = [version for version in noted.split() if version in versions]
    return history if history[-1:] == [current] else [*history, current]


def _serve(client: MlflowClient, history: list[str]) -> None:
    client.set_registered_model_alias(REGISTERED_NAME, CHAMPION, history[-1])
    client.set_registered_model_tag(REGISTERED_NAME, _HISTORY_TAG, " ".join(history[-_LONGEST_HISTORY:]))

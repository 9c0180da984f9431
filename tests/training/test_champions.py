import pytest

from newsloom.errors import InputError
from newsloom.extractor.registry import CHAMPION, REGISTERED_NAME, champion_version
from newsloom.home import Home
from training.release import champions
from training.release.champions import promote, roll_back
from training.release.promotion import ensure_champion
from training.tracking import Tracker


@pytest.fixture
def client(workspace):
    """A registry of five versions, the first of them the champion."""
    ensure_champion(tracker := Tracker(workspace))
    for _ in range(4):
        tracker.client.create_model_version(REGISTERED_NAME, workspace.artifacts.as_uri())
    return tracker.client


def back(workspace):
    return str(roll_back(workspace)[1].version)


def test_rolling_back_retraces_the_promotions_and_then_refuses(workspace, client):
    for version in "2442":
        promote(client, version)
    assert [back(workspace), back(workspace)] == ["4", "2"]
    promote(client, "5")
    assert [back(workspace), back(workspace)] == ["2", "1"]
    with pytest.raises(InputError, match="No champion came before version 1"):
        roll_back(workspace)
    assert champion_version(client) == "1"


def test_changes_made_in_mlflow_itself_are_respected(workspace, client):
    for version in "23":
        promote(client, version)
    client.set_registered_model_alias(REGISTERED_NAME, CHAMPION, "5")
    client.delete_model_version(REGISTERED_NAME, "2")
    assert [back(workspace), back(workspace)] == ["3", "1"]


def test_versions_beyond_the_first_page_are_found(client, monkeypatch):
    monkeypatch.setattr(champions, "_VERSIONS_AT_ONCE", 2)
    assert set(champions.label_revisions(client)) == set("12345")


def test_a_home_that_never_trained_has_nothing_to_roll_back(tmp_path):
    with pytest.raises(InputError, match="the shipped ranker serves"):
        roll_back(Home(tmp_path))
    assert not list(tmp_path.iterdir())

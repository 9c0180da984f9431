import os
from pathlib import Path
from unittest.mock import patch

import pytest

from newsloom.errors import InputError
from newsloom.home import Home
from orchestration import commands, pipeline


@pytest.fixture
def seen(tmp_path, monkeypatch):
    """The places that the pipeline would use. test_pipeline.py runs the pipeline itself."""
    places = {}

    def look(home, recipe, *_):
        places.update(database=home.database_url, registry=home.tracking_uri, home=Home.from_environment().root)
        return {}

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pipeline, "run_pipeline", look)
    monkeypatch.setattr("sys.argv", ["newsloom"])
    with patch.dict(os.environ):
        yield places


def test_the_sample_and_its_interfaces_keep_away_from_the_users_own_stores(seen, tmp_path, capsys):
    os.environ.update(NEWSLOOM_DATABASE_URL="sqlite:///mine.db", MLFLOW_TRACKING_URI="sqlite:///runs.db")
    os.environ["NEWSLOOM_HOME"] = "mine"
    commands.run(sample=True)
    home = tmp_path / ".newsloom-sample"
    assert seen == {
        "database": f"sqlite:///{home}/newsloom.db",
        "registry": f"sqlite:///{home}/mlflow.db",
        "home": home,
    }
    ui = f"env -u NEWSLOOM_DATABASE_URL -u MLFLOW_TRACKING_URI NEWSLOOM_HOME={home} newsloom ui\n"
    assert capsys.readouterr().out.endswith(ui)


def test_the_interfaces_are_offered_with_the_runs_sites_and_recipe(seen, capsys):
    commands.run(sites=Path("my sites"), recipe="cpu")
    assert capsys.readouterr().out.endswith(": newsloom ui --sites 'my sites' --recipe cpu\n")


def test_promoting_in_the_wrong_folder_makes_no_home_there(seen, tmp_path):
    with pytest.raises(InputError, match="has no registered bundles"):
        commands.promote(2)
    assert not list(tmp_path.iterdir())

import dagster as dg
import pytest
import yaml

from orchestration.instance import prepare_instance


@pytest.fixture(scope="session")
def recipe_file(tmp_path_factory, tiny_recipe):
    path = tmp_path_factory.mktemp("recipe") / "tiny.yaml"
    caps = {"training_examples": 20, "evaluation_pages": 4, "threshold_pages": 2, "comparison_pages": 2}
    path.write_text(yaml.safe_dump(tiny_recipe.model_dump() | caps))
    return str(path)


@pytest.fixture
def instance(workspace, monkeypatch):
    """Dagster in the home, which commands and resources find through the environment."""
    monkeypatch.setenv("NEWSLOOM_HOME", str(workspace.root))
    with dg.DagsterInstance.from_config(str(prepare_instance(workspace))) as opened:
        yield opened

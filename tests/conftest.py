import os
import shutil

import pytest

from newsloom import telemetry

telemetry.switch_off()
pytest_plugins = ["tests.databases", "tests.filed_records", "tests.web_server"]


@pytest.fixture(autouse=True)
def _none_of_the_users_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("NEWSLOOM_") and "_TEST_" not in name]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("MLFLOW_TRACKING_URI", raising=False)


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    from tests.tiny_model import make_tiny_model

    return make_tiny_model(tmp_path_factory.mktemp("tiny-qwen2"))


@pytest.fixture(scope="session")
def _empty_store(tmp_path_factory):
    from newsloom.extractor.registry import connect
    from newsloom.home import Home

    home = Home(tmp_path_factory.mktemp("mlflow"))
    connect(home).search_experiments()
    return home.root / "mlflow.db"


@pytest.fixture
def workspace(tmp_path, _empty_store):
    """An empty home. MLflow's tables are copied in, since making them takes seconds."""
    from training.workspace import Workspace

    (tmp_path / "home").mkdir()
    shutil.copy(_empty_store, tmp_path / "home")
    return Workspace(tmp_path / "home")


@pytest.fixture(scope="session")
def tiny_recipe(tiny_model):
    from training.recipe import Recipe

    return Recipe(
        base_model=tiny_model,
        outline_tokens=1000,
        learning_rate=5e-4,
        lora_rank=8,
        accumulation=2,
        validation_examples=3,
    )


@pytest.fixture(scope="session")
def dataset_home(tmp_path_factory, tiny_recipe, _empty_store):
    """A home that has got as far as `cot_dataset`. Tests that write to it take a copy."""
    from newsloom.ranker import SHIPPED
    from tests.stories import row_of, stories, write_corpus
    from training import cleaning, folds, importing, labelling
    from training.cot.dataset import build_dataset
    from training.workspace import Workspace

    home = Workspace(tmp_path_factory.mktemp("dataset"))
    shutil.copy(_empty_store, home.root)
    importing.import_corpus(write_corpus(home.root / "corpus.jsonl", map(row_of, stories())), home)
    cleaning.clean_pages(home)
    labelling.label_pages(home, [])
    for name in (folds.CHALLENGER, *folds.FOLDS):
        shutil.copytree(SHIPPED, home.output("ranker_model") / name)
    build_dataset(home, tiny_recipe.dialect)
    return home


@pytest.fixture(scope="session")
def copy_of_dataset_home(tmp_path_factory, dataset_home):
    return lambda: type(dataset_home)(shutil.copytree(dataset_home.root, tmp_path_factory.mktemp("copy") / "home"))


@pytest.fixture(scope="session")
def trained(copy_of_dataset_home, tiny_recipe):
    """A home with an adapter from one process, and the result of its training."""
    from training.lora.launch import train_adapter

    home = copy_of_dataset_home()
    return home, train_adapter(home, tiny_recipe)

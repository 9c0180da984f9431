"""The Dagster instance in the home folder, which `newsloom run` and `newsloom ui` share."""

import shutil
from pathlib import Path

import dagster as dg

from assets.resources import TRAINING_POOL
from newsloom.home import Home

# In a wheel it lies beside this file, and in a checkout at the top.
_SETTINGS = [Path(__file__).with_name("dagster.yaml"), Path(__file__).parents[1] / "dagster.yaml"]


def prepare_instance(home: Home) -> Path:
    """Settings that are already there are the user's, and stay."""
    home.dagster.mkdir(parents=True, exist_ok=True)
    if not (home.dagster / "dagster.yaml").exists():
        shutil.copyfile(next(filter(Path.exists, _SETTINGS)), home.dagster / "dagster.yaml")
    with dg.DagsterInstance.from_config(str(home.dagster)) as instance:
        # The queue ignores a pool's limit until it has met the pool once, and would start the first runs together.
        instance.event_log_storage.initialize_concurrency_limit_to_default(TRAINING_POOL)
    return home.dagster

"""`newsloom run`, `ui`, `promote` and `rollback`. Each imports what it needs as it runs, to start quickly."""

import os
import shlex
import signal
import sys
import time
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated
from urllib.request import getproxies

from typer import Argument, BadParameter, Option, echo

from newsloom.cli.extras import require_extra
from newsloom.errors import InputError
from newsloom.home import Home

_SAMPLE_HOME = Path(".newsloom-sample")
_PLACES = ("NEWSLOOM_DATABASE_URL", "NEWSLOOM_SITES", "MLFLOW_TRACKING_URI")
_RECORDS_FOLLOW = "Stored records follow at the next scheduled crawl, or now with `newsloom reextract`."

SitesOption = Annotated[
    Path | None, Option(help="A folder of site files and lists. [default: sites/ in the home]", metavar="DIR")
]
RecipeOption = Annotated[
    str | None, Option(help="quick, cpu, gpu, paper or a YAML file. [default: quick]", metavar="NAME")
]


def run(
    corpus: Annotated[
        list[Path] | None, Option(help="A Parquet or JSONL file of labelled pages.", metavar="FILE")
    ] = None,
    sites: SitesOption = None,
    warc: Annotated[list[Path] | None, Option(help="A WARC file to import.", metavar="FILE")] = None,
    recipe: RecipeOption = None,
    sample: Annotated[bool, Option("--sample", help="Run on invented sites, in a home of their own.")] = False,
) -> None:
    """Run the whole training pipeline: collect, clean, label, train, evaluate and promote."""
    if sample and (corpus or sites or warc):
        raise BadParameter("--sample brings its own pages")
    require_extra("pipeline")
    from evaluation.tables import show_markdown
    from orchestration.pipeline import run_pipeline
    from orchestration.sample import serve_sample
    from training.recipe import chosen_recipe

    home = Home(_SAMPLE_HOME.resolve()) if sample else Home.from_environment()
    ui_command = _ui_command(home, sample, sites, recipe)
    with ExitStack() as stack:
        if sample:
            _confine_to(home)
            sites, recipe = home.root / "sample-sites", recipe or "sample"
            stack.enter_context(serve_sample(sites))
        outcome = run_pipeline(home, chosen_recipe(recipe), corpus or [], sites, warc or [])

    for metadata in outcome.values():
        if "table" in metadata:
            show_markdown(metadata["table"])
    for metadata in outcome.values():
        if "summary" in metadata:
            echo(metadata["summary"])
    if report := outcome.get("evaluation_report", {}).get("report"):
        echo(f"The report: {report}")
    if sample:
        echo("This is a sample: a toy model and a few invented pages. It shows the pipeline, and measures nothing.")
    echo(f"To open Dagster and MLflow: {ui_command}")


def _confine_to(home: Home) -> None:
    """A toy must never reach the user's records, or take the champion's place on their server."""
    for name in _PLACES:
        os.environ.pop(name, None)
    os.environ["NEWSLOOM_HOME"] = str(home.root)
    os.environ["no_proxy"] = f"127.0.0.1,{getproxies().get('no', '')}"


def _ui_command(home: Home, sample: bool, sites: Path | None, recipe: str | None) -> str:
    """With the run's own settings, since the schedules and the sensor will act on them."""
    settings = [f"-u {name}" for name in _PLACES if sample and name in os.environ]
    settings = ["env", *settings] if settings else []
    if sample or "NEWSLOOM_HOME" in os.environ:
        settings.append(f"NEWSLOOM_HOME={shlex.quote(str(home.root))}")
    options = (["--sites", str(sites)] if sites else []) + (["--recipe", recipe] if recipe else [])
    return " ".join([*settings, shlex.join([sys.argv[0], "ui", *options])])


def ui(
    dagster_port: Annotated[int, Option(min=1, max=65535, envvar="NEWSLOOM_DAGSTER_PORT")] = 3000,
    mlflow_port: Annotated[int, Option(min=1, max=65535, envvar="NEWSLOOM_MLFLOW_PORT")] = 5000,
    sites: SitesOption = None,
    recipe: RecipeOption = None,
) -> None:
    """Start Dagster and MLflow on loopback. The schedules and the sensor run while they do."""
    require_extra("pipeline")
    os.environ["NEWSLOOM_MLFLOW_PORT"] = str(mlflow_port)
    from orchestration.servers import serve_interfaces
    from training.recipe import chosen_recipe, load_recipe

    load_recipe(chosen_recipe(recipe))
    settings = {"NEWSLOOM_RECIPE": chosen_recipe(recipe)} | ({"NEWSLOOM_SITES": str(sites.resolve())} if sites else {})
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt), serve_interfaces(Home.from_environment(), dagster_port, settings) as serving:
        for name, url in serving.urls.items():
            echo(f"{name}: {url}")
        echo("Press Ctrl-C to stop.")
        while True:
            time.sleep(1)
            for process in serving.processes.values():
                process.check_alive()


def promote(version: Annotated[int, Argument(help="A registered version of the bundle.", min=1)]) -> None:
    """Make a registered bundle the champion."""
    require_extra("pipeline")
    from newsloom.extractor.registry import connect, explaining_mlflow
    from training.release import champions

    if not (home := Home.from_environment()).has_registry:
        raise InputError(f"{home.root} has no registered bundles; `newsloom run` makes one, or set NEWSLOOM_HOME.")
    with explaining_mlflow(home):
        champions.promote(connect(home), str(version))
    echo(f"Version {version} is the champion. {_RECORDS_FOLLOW}")


def rollback() -> None:
    """Go back to the champion before this one. Run it again to go further back."""
    require_extra("pipeline")
    from newsloom.extractor.registry import explaining_mlflow
    from training.release.champions import REVISION_TAG, roll_back

    with explaining_mlflow(home := Home.from_environment()):
        retired, serving = roll_back(home)
    trained = datetime.fromtimestamp(serving.creation_timestamp / 1000, UTC)
    what = f"trained on {trained:%Y-%m-%d at %H:%M} UTC" if REVISION_TAG in serving.tags else "the shipped ranker"
    echo(f"Version {serving.version}, {what}, is the champion again, in place of version {retired}.")
    echo(_RECORDS_FOLLOW)
    echo("If wrong labels were the cause, correct them too, or the next retraining learns them again.")

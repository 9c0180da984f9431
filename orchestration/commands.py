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

from typer import Argument, BadParameter, Option, echo

from newsloom.cli.extras import require_extra
from newsloom.home import Home

_SAMPLE_HOME = Path(".newsloom-sample")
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
    with ExitStack() as stack:
        if sample:
            # A toy must never take the champion's place on the user's own server.
            os.environ.pop("MLFLOW_TRACKING_URI", None)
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
    setting = f"NEWSLOOM_HOME={shlex.quote(str(home.root))} " if sample or "NEWSLOOM_HOME" in os.environ else ""
    echo(f"To open Dagster and MLflow: {setting}{shlex.quote(sys.argv[0])} ui")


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
    with suppress(KeyboardInterrupt), serve_interfaces(Home.from_environment(), dagster_port, settings) as servers:
        for server in servers:
            echo(f"{server.name}: {server.url}")
        echo("Press Ctrl-C to stop.")
        while True:
            time.sleep(1)
            for server in servers:
                server.check_alive()


def promote(version: Annotated[int, Argument(help="A registered version of the bundle.", min=1)]) -> None:
    """Make a registered bundle the champion."""
    require_extra("pipeline")
    from newsloom.extractor.registry import connect
    from training.release import champions

    champions.promote(connect(Home.from_environment()), str(version))
    echo(f"Version {version} is the champion. {_RECORDS_FOLLOW}")


def rollback() -> None:
    """Go back to the champion before this one. Run it again to go further back."""
    require_extra("pipeline")
    from training.release.champions import REVISION_TAG, roll_back

    retired, serving = roll_back(Home.from_environment())
    trained = datetime.fromtimestamp(serving.creation_timestamp / 1000, UTC)
    what = f"trained on {trained:%Y-%m-%d at %H:%M} UTC" if REVISION_TAG in serving.tags else "the shipped ranker"
    echo(f"Version {serving.version}, {what}, is the champion again, in place of version {retired}.")
    echo(_RECORDS_FOLLOW)
    echo("If wrong labels were the cause, correct them too, or the next retraining learns them again.")

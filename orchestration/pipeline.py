"""Running the whole pipeline in this process, as real Dagster runs that the UI shows afterwards."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import dagster as dg

from assets.resources import HomeResource
from newsloom.errors import NewsloomError
from newsloom.home import Home
from orchestration.definitions import defs
from orchestration.instance import prepare_instance
from orchestration.runs import WORKING, is_training
from training.collecting import today
from training.recipe import load_recipe

# Each asset's metadata, by the asset's name.
Outcome = dict[str, dict[str, Any]]


def run_pipeline(
    home: Home, recipe: str, corpora: Sequence[Path] = (), sites: Path | None = None, warcs: Sequence[Path] = ()
) -> Outcome:
    """Given no input, it crawls the home's own site files. Raises a `NewsloomError` that says what stopped it."""
    place = HomeResource(folder=str(home.root), sites=str(sites) if sites else None)
    # Both are read before anything runs, so that a slip in either costs no time.
    load_recipe(recipe)
    crawls = bool(place.read_sites()) and bool(sites or not (corpora or warcs))
    resources = {"home": {"config": place.model_dump()}, "recipe": {"config": {"name": recipe}}}
    outcome: Outcome = {}
    with dg.DagsterInstance.from_config(str(prepare_instance(home))) as instance:

        def run(job: str, asset: str, config: dict[str, Any], partition: str | None = None) -> None:
            # These runs do not pass through Dagster's queue.
            if is_training(instance, WORKING):
                raise NewsloomError(f"{home.root} is being retrained. Wait, or cancel that run in `newsloom ui`.")
            run_config = {"resources": resources, "ops": {asset: {"config": config}}, "loggers": {"terminal": {}}}
            definition = defs.resolve_job_def(job)
            result = definition.execute_in_process(run_config, instance, partition, raise_on_error=False)
            if not result.success:
                raise NewsloomError(explain(result))
            for event in result.get_asset_materialization_events():
                made = event.step_materialization_data.materialization
                outcome[made.asset_key.to_user_string()] = {name: entry.value for name, entry in made.metadata.items()}

        if crawls or warcs:
            run("crawl", "crawl_snapshots", {"crawl": crawls, "warc_files": _absolute(warcs)}, today().isoformat())
        run("retrain", "labelled_corpus", {"files": _absolute(corpora)})
    return outcome


def explain(result: dg.ExecuteInProcessResult) -> str:
    """Why a run failed: a check's rows, one of our own messages, or else the traceback."""
    if failed := [check for check in result.get_asset_check_evaluations() if check.blocking and not check.passed]:
        return "\n".join(f"The check {check.check_name} stopped the run.\n{check.description}" for check in failed)
    ours = {error.__name__ for error in _family(NewsloomError)}
    for event in result.get_step_failure_events():
        if error := event.step_failure_data.error:
            cause = error.cause or error
            if cause.cls_name == dg.DagsterExecutionInterruptedError.__name__:
                return f"The run was stopped in {event.step_key}. What the earlier assets made is kept."
            message = cause.message.partition(": ")[2] if cause.cls_name in ours else cause.to_string()
            return f"{event.step_key}: {message.strip()}"
    return "The run was stopped."


def _family(error: type[Exception]) -> list[type[Exception]]:
    return [error, *(member for child in error.__subclasses__() for member in _family(child))]


def _absolute(paths: Sequence[Path]) -> list[str]:
    return [str(path.resolve()) for path in paths]

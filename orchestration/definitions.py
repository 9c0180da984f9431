"""Everything that Dagster loads."""

import dagster as dg

from assets import dataset, evaluation, language_model, monitoring, pages, ranker, release, snapshots
from assets.resources import HomeResource, RecipeResource
from orchestration.jobs import crawl, retrain
from orchestration.schedules import hourly_crawl, new_labels, weekly_retraining
from orchestration.terminal import terminal_logger

_STAGES = [snapshots, pages, ranker, dataset, language_model, evaluation, release, monitoring]

defs = dg.Definitions(
    assets=dg.load_assets_from_modules(_STAGES),
    asset_checks=dg.load_asset_checks_from_modules(_STAGES),
    jobs=[crawl, retrain],
    schedules=[hourly_crawl, weekly_retraining],
    sensors=[new_labels],
    resources={"home": HomeResource(), "recipe": RecipeResource(), "pipes": dg.PipesSubprocessClient()},
    loggers={"console": dg.colored_console_logger, "terminal": terminal_logger},
    # Each stage spreads itself over every core.
    executor=dg.in_process_executor,
)

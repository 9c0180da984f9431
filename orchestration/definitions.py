"""Everything that Dagster loads."""

import dagster as dg

from assets import dataset, evaluation, language_model, pages, ranker, release, snapshots
from assets.resources import HomeResource, RecipeResource
from orchestration.jobs import crawl, retrain
from orchestration.schedules import daily_crawl, weekly_retraining
from orchestration.terminal import terminal_logger

_STAGES = [snapshots, pages, ranker, dataset, language_model, evaluation, release]

defs = dg.Definitions(
    assets=dg.load_assets_from_modules(_STAGES),
    asset_checks=dg.load_asset_checks_from_modules(_STAGES),
    jobs=[crawl, retrain],
    schedules=[daily_crawl, weekly_retraining],
    resources={"home": HomeResource(), "recipe": RecipeResource(), "pipes": dg.PipesSubprocessClient()},
    loggers={"console": dg.colored_console_logger, "terminal": terminal_logger},
    # Each stage spreads itself over every core.
    executor=dg.in_process_executor,
)

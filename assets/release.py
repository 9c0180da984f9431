"""The bundle that a run makes, and whether it serves."""

import dagster as dg

from assets.language_model import lora_adapter
from assets.metadata import run_links
from assets.ranker import ranker_model
from assets.resources import TRAINING_POOL, HomeResource, RecipeResource
from training.release.challenger import assemble_challenger
from training.release.promotion import consider_challenger


@dg.asset(group_name="release", deps=[ranker_model, lora_adapter], pool=TRAINING_POOL)
def challenger(home: HomeResource, recipe: RecipeResource) -> dg.MaterializeResult:
    """The new ranker and adapter as one bundle, with the cascade's thresholds fitted on validation sites."""
    bundle = assemble_challenger(home.workspace, recipe.load())
    return dg.MaterializeResult(
        metadata={"thresholds": dict(bundle.thresholds), "folder": home.workspace.output("challenger")}
    )


@dg.asset(group_name="release", kinds={"mlflow"}, deps=[challenger, "evaluation_report"], pool=TRAINING_POOL)
def champion(home: HomeResource, recipe: RecipeResource) -> dg.MaterializeResult:
    """The bundle that serves. The challenger takes the alias only if it gains, and is no worse on other sites."""
    decision = consider_challenger(home.workspace, recipe.load().engine)
    return dg.MaterializeResult(
        metadata={
            "summary": decision.message,
            "promoted": decision.promoted,
            "registered_version": decision.version,
            **run_links({"challenger": decision.run}),
        }
    )

"""The chain-of-thought dataset."""

import dagster as dg

from assets.metadata import check_result
from assets.pages import labelled_pages
from assets.ranker import ranker_model
from assets.resources import TRAINING_POOL, HomeResource, RecipeResource
from training.checks.dataset import check_dataset
from training.cot.dataset import build_dataset, open_dataset


@dg.asset(group_name="training", kinds={"huggingface"}, deps=[labelled_pages, ranker_model], pool=TRAINING_POOL)
def cot_dataset(home: HomeResource, recipe: RecipeResource) -> dg.MaterializeResult:
    """A chat for each labelled page: its outline, five steps of reasoning, and the answer as JSON."""
    manifest = build_dataset(home.workspace, recipe.load().dialect)
    dataset, _ = open_dataset(home.workspace)
    return dg.MaterializeResult(
        metadata={
            "dagster/row_count": sum(manifest.examples.values()),
            "examples": manifest.examples,
            "dropped": manifest.dropped,
            "digest": manifest.digest,
            "labels_aligned": dg.MetadataValue.md(manifest.share("aligned", "labelled").markdown()),
            "aligned_labels_reachable": dg.MetadataValue.md(manifest.share("reachable", "aligned").markdown()),
            "sample": dg.MetadataValue.json(dataset["train"][0]["messages"]),
        }
    )


@dg.asset_check(asset=cot_dataset, blocking=True)
def dataset_is_sound(home: HomeResource) -> dg.AssetCheckResult:
    """Examples are whole and fit the model, the languages match, and no site is on two sides."""
    return check_result(check_dataset(home.workspace))

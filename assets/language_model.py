"""Choosing a base model, and tuning it."""

import dagster as dg

from assets.dataset import cot_dataset
from assets.metadata import picture, run_links
from assets.resources import TRAINING_POOL, HomeResource, RecipeResource
from training.lora.launch import train_adapter
from training.scoring.base_models import compare_base_models


@dg.asset(group_name="training", kinds={"huggingface", "mlflow"}, deps=[cot_dataset], pool=TRAINING_POOL)
def base_model_comparison(home: HomeResource, recipe: RecipeResource) -> dg.MaterializeResult:
    """The recipe's base model and its `candidate_models`, untuned, on validation pages."""
    if not (compared := compare_base_models(home.workspace, recipe.load())):
        return dg.MaterializeResult(metadata={"summary": "There are no validation sites to compare models on."})
    return dg.MaterializeResult(
        metadata={"table": dg.MetadataValue.md(compared.table.markdown()), **run_links(compared.runs)}
    )


@dg.asset(group_name="training", kinds={"pytorch", "mlflow"}, deps=[cot_dataset], pool=TRAINING_POOL)
def lora_adapter(
    context: dg.AssetExecutionContext, home: HomeResource, recipe: RecipeResource, pipes: dg.PipesSubprocessClient
) -> dg.MaterializeResult:
    """A LoRA+ adapter, trained under torchrun. If training was killed, materializing it again resumes."""
    trained = train_adapter(
        home.workspace, recipe.load(), lambda command, env: pipes.run(context=context, command=command, env=env)
    )
    return dg.MaterializeResult(
        metadata={
            "registered_version": trained.version,
            "examples": trained.examples,
            **trained.last_losses,
            "loss": picture(trained.loss_plot),
            **run_links({"adapter": trained.run}),
        }
    )

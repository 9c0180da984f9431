"""The CPU extractor's models."""

import dagster as dg

from assets.metadata import picture, run_links
from assets.pages import labelled_pages
from assets.resources import TRAINING_POOL, HomeResource
from training.ranker.tracked import train_rankers


@dg.asset(group_name="training", kinds={"lightgbm", "mlflow"}, deps=[labelled_pages], pool=TRAINING_POOL)
def ranker_model(home: HomeResource) -> dg.MaterializeResult:
    """Gradient-boosted models over blocks and over title, author and time candidates."""
    trained = train_rankers(home.workspace)
    return dg.MaterializeResult(
        metadata={
            "registered_version": trained.version,
            "continued_from_shipped": trained.continued,
            "loss": picture(trained.loss_plot),
            **run_links({"ranker": trained.run}),
        }
    )

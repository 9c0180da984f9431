"""The peers' answers, and the report on the test sites."""

from collections import Counter

import dagster as dg
from pydantic import Field

from assets.metadata import picture, run_links
from assets.pages import labelled_pages
from assets.release import challenger
from assets.resources import TRAINING_POOL, HomeResource, RecipeResource
from assets.snapshots import labelled_corpus
from evaluation import plots, tables
from newsloom.extractor.workers import DEADLINE
from training.scoring.assessment import answer_with_peers, assess
from training.scoring.records import score_records


class BaselineConfig(dg.Config):
    deadline: float = Field(DEADLINE, gt=0, description="Seconds that a peer may spend on one page.")


@dg.asset(group_name="evaluation", kinds={"python"}, deps=[labelled_pages], pool=TRAINING_POOL)
def baseline_answers(config: BaselineConfig, home: HomeResource) -> dg.MaterializeResult:
    """What GNE, Newspaper3k and trafilatura make of the test pages."""
    answers = answer_with_peers(home.workspace, config.deadline)
    return dg.MaterializeResult(
        metadata={
            "pages": max(map(len, answers.values())),
            "failures": {
                peer: dict(Counter(answer.failure for answer in given.values() if answer.failure))
                for peer, given in answers.items()
            },
        }
    )


@dg.asset(group_name="evaluation", kinds={"mlflow"}, deps=[labelled_corpus], pool=TRAINING_POOL)
def record_scores(home: HomeResource) -> dg.MaterializeResult:
    """How well posts, list entries and next pages are found, on each imported corpus of them."""
    scores, runs = score_records(home.workspace)
    table = {"table": dg.MetadataValue.md(tables.of_records(scores).markdown())} if scores else {}
    return dg.MaterializeResult(metadata={"corpora": len(scores), **table, **run_links(runs)})


@dg.asset(
    group_name="evaluation", kinds={"mlflow"}, deps=[baseline_answers, record_scores, challenger], pool=TRAINING_POOL
)
def evaluation_report(home: HomeResource, recipe: RecipeResource) -> dg.MaterializeResult:
    """Every extractor on the same pages of the test sites, each with its own MLflow run."""
    if not (assessment := assess(home.workspace, recipe.load())):
        return dg.MaterializeResult(metadata={"summary": "There are no test sites, so there is no report."})
    comparison = assessment.comparison
    return dg.MaterializeResult(
        metadata={
            "table": dg.MetadataValue.md(tables.overview(comparison).markdown()),
            "pages": len(comparison.pages),
            **{f"accuracy: {name}": result.figures["accuracy"] for name, result in comparison.results.items()},
            "by_language": picture(plots.group_plot(comparison)),
            "report": assessment.report,
            **run_links(assessment.runs),
        }
    )

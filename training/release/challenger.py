"""Putting the new ranker and adapter together as a bundle, with the cascade's thresholds."""

from evaluation.answers import ranker_answers
from evaluation.cascade import fit_thresholds
from evaluation.model_answers import model_answers
from newsloom.extractor.bundle import Bundle
from newsloom.files import replacing
from newsloom.llm.adapter import Adapter
from training.folds import challenger_ranker
from training.labelling import scored_pages
from training.recipe import Recipe
from training.workspace import Workspace


def assemble_challenger(workspace: Workspace, recipe: Recipe) -> Bundle:
    """Thresholds are fitted on validation sites. Without any, nothing goes to the language model."""
    ranker, adapter = challenger_ranker(workspace), Adapter.load(workspace.input("lora_adapter"))
    ours = ranker_answers(ranker, (page.snapshot for page in scored_pages(workspace, "validation")))
    # Only the ranker's least sure pages could ever go to the model, so the cap is spent on them.
    least_sure = set(
        sorted(ours, key=lambda digest: min(ours[digest].confidence.values(), default=1))[: recipe.threshold_pages]
    )
    thresholds = {}
    if pages := [page for page in scored_pages(workspace, "validation") if page.snapshot.digest in least_sure]:
        sitting = model_answers(adapter.card.dialect, adapter, recipe.engine, ranker, [page.snapshot for page in pages])
        thresholds = fit_thresholds(pages, ours, sitting.answers)
    with replacing(workspace.output("challenger")) as folder:
        Bundle(ranker, adapter.folder, thresholds).save(folder)
    return Bundle.load(workspace.output("challenger"))

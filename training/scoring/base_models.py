"""Choosing a base: candidate models, untuned, on validation pages."""

from dataclasses import dataclass

from evaluation.comparison import compare
from evaluation.model_answers import model_answers
from evaluation.scores import Figures
from evaluation.tables import Table, of_figures
from newsloom.llm.tokenizer import load_tokenizer
from training.folds import challenger_ranker
from training.labelling import capped_pages
from training.recipe import Recipe
from training.tracking import BASE_MODELS, Run, Tracker
from training.workspace import Workspace


@dataclass(frozen=True)
class BaseModels:
    table: Table
    runs: dict[str, Run]


def compare_base_models(workspace: Workspace, recipe: Recipe) -> BaseModels | None:
    """None without validation pages."""
    if not (pages := capped_pages(workspace, "validation", recipe.comparison_pages)):
        return None
    tracker, snapshots = Tracker(workspace), [page.snapshot for page in pages]
    figures: dict[str, Figures] = {}
    runs = {}
    for model in dict.fromkeys([recipe.base_model, *recipe.candidate_models]):
        dialect = recipe.dialect.model_copy(update={"base_model": model})
        context_tokens = load_tokenizer(model).context_tokens
        sitting = model_answers(dialect, None, recipe.engine, challenger_ranker(workspace), snapshots)
        comparison = compare(pages, {model: sitting.answers})
        figures[model] = comparison.results[model].figures | {
            "context_tokens": context_tokens,
            "peak_megabytes": sitting.peak_megabytes,
        }
        with tracker.run(BASE_MODELS, model) as runs[model]:
            runs[model].log_parameters(dict(dialect) | {"pages": len(pages)})
            runs[model].log_figures(figures[model])
    rows = (
        {"Accuracy": "accuracy"}
        | {group: f"{group}/accuracy" for group in comparison.groups}
        | {"Valid answers, %": "answered", "Context, tokens": "context_tokens", "Tokens read a page": "input_tokens"}
        | {
            "Tokens written a page": "output_tokens",
            "Milliseconds a page": "milliseconds",
            "Peak memory, MB": "peak_megabytes",
        }
    )
    return BaseModels(of_figures(f"Untuned, on {comparison.scope}", rows, figures), runs)

"""What each answer style costs on the same pages and model: `python -m training.scoring.styles`, after a pipeline run.

The grammar is narrowed to the right response, so the time is that of a model that answers rightly, and neither style
needs an adapter.
"""

import time
from dataclasses import replace
from statistics import fmean
from typing import Annotated

import typer

from evaluation.scores import Figures
from evaluation.tables import of_figures, show_markdown
from newsloom.errors import NewsloomError
from newsloom.llm.backends import Backend, Request
from newsloom.llm.dialect import Dialect
from newsloom.llm.question import Question, literal
from newsloom.llm.tokenizer import load_tokenizer
from newsloom.ranker import Ranker
from newsloom.ranker.ranking import rank
from newsloom.selection import propose
from newsloom.store.labels import LabelledPage
from training.alignment import align
from training.cot.choice import right_choice
from training.cot.response import respond
from training.folds import challenger_ranker
from training.labelling import capped_pages
from training.recipe import DEFAULT_RECIPE, load_recipe
from training.workspace import Workspace

_ROWS = {
    "Tokens read a page": "input_tokens",
    "Tokens written a page": "output_tokens",
    "Tokens written a timed page": "timed_output_tokens",
    "Seconds a timed page": "seconds",
}


def style_costs(pages: list[LabelledPage], timed: int, ranker: Ranker, dialect: Dialect, backend: Backend) -> Figures:
    """Tokens are counted on all pages, and the model answers the first `timed`."""
    count = load_tokenizer(dialect.base_model).count
    exchanges = [_rightly_answered(page, ranker, dialect) for page in pages]
    started = time.perf_counter()
    answers = backend.complete([replace(request, grammar=literal(text)) for request, text in exchanges[:timed]])
    return {
        "seconds": (time.perf_counter() - started) / len(answers),
        "timed_output_tokens": fmean(map(count, answers)),
        "input_tokens": fmean(len(request.prompt) for request, _ in exchanges),
        "output_tokens": fmean(count(text) for _, text in exchanges),
    }


def _rightly_answered(labelled: LabelledPage, ranker: Ranker, dialect: Dialect) -> tuple[Request, str]:
    page = labelled.snapshot.parse()
    question = Question.about(page, rank(ranker, page), dialect)
    choice = right_choice(question.outline, labelled.fields, align(page, propose(page), labelled.fields))
    return question.request(), respond(question, choice).text


def main(
    recipe: Annotated[str, typer.Option(help="Gives the base model, the outline and the back end.")] = DEFAULT_RECIPE,
    pages: Annotated[int, typer.Option(min=1, help="Validation pages, balanced by language group.")] = 100,
    timed: Annotated[int, typer.Option(min=1, help="How many of them the model answers.")] = 3,
    writing_tokens: Annotated[int, typer.Option(min=200, help="Writing needs room to read the whole body.")] = 4000,
) -> None:
    """Time pointing and writing on the same validation pages."""
    try:
        workspace, settings = Workspace.from_environment(), load_recipe(recipe)
        ranker = Ranker.load(challenger_ranker(workspace))
        chosen = [page for page in capped_pages(workspace, "validation", pages) if page.fields.body]
        if not chosen:
            raise NewsloomError("There are no validation pages with a body.")
        pointing = settings.dialect.model_copy(update={"style": "pointing"})
        writing = pointing.model_copy(update={"style": "writing", "outline_tokens": writing_tokens})
        backend = settings.engine.start(writing, None)
    except NewsloomError as error:
        raise SystemExit(str(error)) from error
    costs = {str(each.style): style_costs(chosen, timed, ranker, each, backend) for each in (pointing, writing)}
    show_markdown(of_figures(f"{settings.base_model} on {len(chosen)} pages", _ROWS, costs).markdown())


if __name__ == "__main__":
    typer.run(main)

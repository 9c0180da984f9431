"""Cross-validate the ranker on a corpus, print its figures, and save one trained on the whole corpus."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from evaluation.scores import GROUPS, intervals, summarise
from newsloom.errors import NewsloomError
from newsloom.progress import show_progress
from newsloom.store.corpus import read_corpus
from newsloom.store.labels import FIELDS
from training.ranker.cross_validation import CrossValidation, accuracy_at, calibration_error, cross_validate
from training.ranker.recall import best_possible
from training.split import side_of

_FIGURES = {
    "Accuracy": "accuracy",
    "Title": "title/accuracy",
    "Authors": "authors/accuracy",
    "Authors, credited": "authors/credited",
    "Authors, uncredited": "authors/uncredited",
    "Time, to the day": "published/accuracy",
    "Time, to the minute": "published/to_the_minute",
    "Body": "body/accuracy",
    "Body F1": "body/shingle_f1",
    "All four": "all_four",
}
_COVERAGES = (0.25, 0.5, 0.75, 0.9, 1.0)


def main(
    corpus: Annotated[Path, typer.Argument(help="A labelled Parquet or JSON Lines corpus.")],
    output: Annotated[Path, typer.Option(help="A folder for the ranker. The shipped one is newsloom/ranker/weights.")],
    folds: Annotated[int, typer.Option(min=2)] = 5,
) -> None:
    """Cross-validate the ranker by site, print its figures, and save one trained on the whole corpus."""
    show_progress()
    try:
        result = cross_validate(partial(read_corpus, corpus), folds)
    except NewsloomError as error:
        raise SystemExit(str(error)) from error
    result.ranker.save(output)
    Console(width=140).print(_scores(result), _coverage(result), _recall(corpus), f"Saved to {output}")


def _scores(result: CrossValidation) -> Table:
    judgements = [trial.judgement for fold in result.folds for trial in fold]
    figures, bounds = summarise(judgements), intervals(judgements)
    tested = [judgement for judgement in judgements if side_of(judgement.site) == "test"]
    of_test_sites = summarise(tested)
    headings = ("All", "95% interval", *GROUPS, f"Test sites ({len(tested):,} pages)")
    table = Table(f"{len(judgements):,} pages", *headings, box=box.MARKDOWN)
    for heading, name in _FIGURES.items():
        values = [figures.get(key) for key in (name, *(f"{group}/{name}" for group in GROUPS))]
        overall, *by_group = map(_cell, [*values, of_test_sites.get(name)])
        table.add_row(heading, overall, "{:.1f} to {:.1f}".format(*bounds[name]) if name in bounds else "", *by_group)
    return table


def _recall(corpus: Path) -> Table:
    figures = summarise(best_possible(page for page in read_corpus(corpus) if page.benchmark))
    table = Table("Right answer among the candidates", "All", *GROUPS, box=box.MARKDOWN)
    for field in FIELDS:
        prefixes = ("", *(f"{group}/" for group in GROUPS))
        table.add_row(field, *(_cell(figures.get(f"{prefix}{field}/recall")) for prefix in prefixes))
    return table


def _cell(figure: float | None) -> str:
    return "" if figure is None else f"{figure:.1f}"


def _coverage(result: CrossValidation) -> Table:
    table = Table(
        "Right among the surest", *(f"{share:.0%}" for share in _COVERAGES), "Calibration error", box=box.MARKDOWN
    )
    for field in FIELDS:
        if confidences := result.confidences(field):
            accuracies = (f"{accuracy_at(share, confidences):.1f}" for share in _COVERAGES)
            table.add_row(field, *accuracies, f"{calibration_error(confidences):.1f}")
    return table


if __name__ == "__main__":
    typer.run(main)

"""Cross-validate the ranker on a corpus, print its figures, and save one trained on the whole corpus."""

import logging
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from evaluation.scores import GROUPS, intervals, summarise
from newsloom.errors import NewsloomError
from newsloom.ranker import SHIPPED
from newsloom.store.corpus import read_corpus
from newsloom.store.labels import FIELDS
from training.ranker.cross_validation import CrossValidation, accuracy_at, calibration_error, cross_validate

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
    output: Annotated[Path, typer.Option(help="Where to save the ranker.", show_default="the package")] = SHIPPED,
    folds: Annotated[int, typer.Option(min=2)] = 5,
) -> None:
    """Cross-validate the ranker by site, print its figures, and save one trained on the whole corpus."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        result = cross_validate(partial(read_corpus, corpus), folds)
    except NewsloomError as error:
        raise SystemExit(str(error)) from error
    result.ranker.save(output)
    Console(width=140).print(_scores(result), _coverage(result), f"Saved to {output}")


def _scores(result: CrossValidation) -> Table:
    judgements = [trial.judgement for fold in result.folds for trial in fold]
    figures, bounds = summarise(judgements), intervals(judgements)
    table = Table(f"{len(judgements):,} pages", "All", "95% interval", *GROUPS, box=box.MARKDOWN)
    for heading, name in _FIGURES.items():
        values = [figures.get(key) for key in (name, *(f"{group}/{name}" for group in GROUPS))]
        overall, *by_group = ("" if value is None else f"{value:.1f}" for value in values)
        table.add_row(heading, overall, "{:.1f} to {:.1f}".format(*bounds[name]) if name in bounds else "", *by_group)
    return table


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

"""`python -m training.scoring.templates CORPUS`: learned templates against a ranker that has not met their sites."""

from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from evaluation.templates import compare_templates, sites_with_several
from newsloom.errors import InputError, NewsloomError
from newsloom.store.corpus import read_corpus
from training.ranker.train import train_ranker


def main(corpus: Annotated[Path, typer.Argument(help="A labelled Parquet or JSON Lines corpus of articles.")]) -> None:
    """Learn templates from some pages of each site that has several, and score them on the others."""
    try:
        if not (sites := sites_with_several(read_corpus(corpus))):
            raise InputError(f"{corpus}: no site has enough pages with a title and a body")
        ranker = train_ranker((page for page in read_corpus(corpus) if page.snapshot.site not in sites), []).ranker
    except NewsloomError as error:
        raise SystemExit(str(error)) from error
    figures = compare_templates(sites, ranker)
    table = Table(f"{len(sites)} sites", *figures, box=box.MARKDOWN)
    for name in max(figures.values(), key=len):
        table.add_row(name, *(f"{own[name]:.1f}" if name in own else "" for own in figures.values()))
    Console(width=120).print(table)


if __name__ == "__main__":
    typer.run(main)

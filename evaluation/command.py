"""`newsloom evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument


def evaluate(corpus: Annotated[Path, Argument(help="A Parquet or JSONL file of labelled pages.")]) -> None:
    """Score newsloom beside GNE, Newspaper3k and trafilatura on your own labelled pages."""

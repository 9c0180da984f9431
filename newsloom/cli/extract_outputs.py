"""Writing records as JSON Lines, Markdown, CSV or Parquet."""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from typing import Any, TextIO

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from newsloom.cli import extract_tables
from newsloom.cli.extract_inputs import Job
from newsloom.cli.extract_markdown import as_markdown
from newsloom.errors import InputError
from newsloom.extractor.reader import Result
from newsloom.extractor.workers import Failure
from newsloom.files import replacing

Outcome = tuple[Job, Result | Failure]


@dataclass
class Tally:
    pages: int = 0
    failed: int = 0
    unread: int = 0
    first_failure: str = ""

    def count(self, outcomes: Iterable[Outcome], *, show_progress: bool) -> Iterator[Outcome]:
        console = Console(stderr=True)
        columns = (
            BarColumn(),
            TextColumn("{task.completed:,} pages, {task.fields[failed]:,} failed"),
            TimeElapsedColumn(),
        )
        hidden = not (show_progress and console.is_terminal)
        with Progress(*columns, console=console, disable=hidden, transient=True, redirect_stdout=False) as progress:
            bar = progress.add_task("", total=None, failed=0)
            for job, result in outcomes:
                self.pages += 1
                self.unread += job.is_unread_input
                if isinstance(result, Failure):
                    self.failed += 1
                    self.first_failure = self.first_failure or f"{job.name}: {result.message}"
                progress.update(bar, advance=1, failed=self.failed)
                yield job, result

    def summary(self) -> str:
        if self.pages == 1:
            return self.first_failure
        return f"{self.failed:,} of {self.pages:,} pages failed, the first being {self.first_failure}"


def write(outcomes: Iterable[Outcome], output_format: str, output: Path | None) -> None:
    """A file is replaced only once it is complete."""
    if output is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        _TEXT_WRITERS[output_format](outcomes, sys.stdout)
        sys.stdout.flush()
        return
    try:
        if output.exists() and not output.is_file():  # Such as /dev/null, which must stay what it is.
            _write_file(outcomes, output_format, output)
        else:
            with replacing(output.resolve()) as scratch:
                _write_file(outcomes, output_format, scratch)
    except OSError as error:
        raise InputError(f"{output}: {error.strerror or error}") from error


def _write_file(outcomes: Iterable[Outcome], output_format: str, path: Path) -> None:
    if output_format == "parquet":
        extract_tables.write_parquet(starmap(_record, outcomes), path)
        return
    # Excel takes a CSV file for UTF-8 only if it has a byte-order mark.
    with path.open("w", encoding="utf-8-sig" if output_format == "csv" else "utf-8", newline="") as file:
        _TEXT_WRITERS[output_format](outcomes, file)


def _record(job: Job, result: Result | Failure) -> dict[str, Any]:
    if isinstance(result, Failure):
        return {"input": job.name, "url": job.page.url if job.page else None, "error": result.message}
    return {"input": job.name} | result.to_dict()


def _write_json_lines(outcomes: Iterable[Outcome], file: TextIO) -> None:
    for outcome in outcomes:
        file.write(json.dumps(_record(*outcome), ensure_ascii=False) + "\n")


def _write_markdown(outcomes: Iterable[Outcome], file: TextIO) -> None:
    for number, (job, result) in enumerate(outcomes):
        file.write(("\n---\n\n" if number else "") + as_markdown(job.name, result) + "\n")


def _write_csv(outcomes: Iterable[Outcome], file: TextIO) -> None:
    extract_tables.write_csv(starmap(_record, outcomes), file)


_TEXT_WRITERS = {"jsonl": _write_json_lines, "markdown": _write_markdown, "csv": _write_csv}

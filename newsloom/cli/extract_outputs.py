"""Counting and writing what `newsloom extract` makes of each page."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from newsloom.cli.extract_markdown import as_markdown
from newsloom.cli.output import text_output, write_records
from newsloom.cluster.jobs import Outcome, record_of
from newsloom.extractor.workers import Failure
from newsloom.store.tables import EXTRACTED_COLUMNS, extracted_schema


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
    if output_format == "markdown":
        with text_output(output) as file:
            for number, (job, result) in enumerate(outcomes):
                file.write(("\n---\n\n" if number else "") + as_markdown(job.name, result) + "\n")
    else:
        write_records(starmap(record_of, outcomes), output_format, output, EXTRACTED_COLUMNS, extracted_schema)

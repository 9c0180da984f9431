"""What `newsloom extract --ray` checks before a run, and says after it."""

from typing import TYPE_CHECKING

import typer

from newsloom.cli.extract_inputs import Saved
from newsloom.cli.extras import require_extra
from newsloom.errors import InputError

if TYPE_CHECKING:
    from newsloom.cluster.run import Counts


def folder_for_ray(output: str | None, output_format: str | None, saved: Saved) -> str:
    require_extra("ray")
    if not output or output_format not in (None, "parquet"):
        raise InputError("--ray writes a folder of Parquet files: add --output FOLDER, and no other --format")
    if saved != Saved(None, None, None):
        raise InputError("--url, --fetched-at and --encoding are for saved pages, but --ray reads WARC and Parquet")
    return output


def report(counts: Counts) -> None:
    files = f"{counts.written:,} written, {counts.skipped:,} already finished, {counts.removed:,} removed"
    for line in [*counts.problems, f"{counts.pages:,} pages, of which {counts.failed:,} failed. Files: {files}"]:
        typer.echo(f"newsloom: {line}", err=True)
    if counts.problems or counts.failed == counts.pages:
        raise typer.Exit(1)

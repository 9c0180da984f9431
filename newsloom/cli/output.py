"""Where records go, and in which format. A file is replaced only once it is complete."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TextIO

import typer

from newsloom.errors import InputError

OutputOption = Annotated[Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")]
FORMAT_OPTION = typer.Option("--format", "-f", help="By default the output's suffix decides, or else jsonl.")

_SUFFIXES = {".md": "markdown", ".markdown": "markdown", ".csv": "csv", ".parquet": "parquet"}
# JSON Lines under such a name would not open.
_OTHER_FORMATS = (".gz", ".html", ".tsv", ".xls", ".xlsx", ".xml", ".zip", ".zst")


def choose_format(output: Path | None, named: str | None, inputs: Iterable[str | Path]) -> str:
    """Also refuses an output that cannot be written, or that is one of the `inputs`."""
    if output is None:
        if named == "parquet":
            raise InputError("Parquet needs a file: add --output FILE.parquet")
        return named or "jsonl"
    if output.is_dir():
        raise InputError(f"{output}: is a folder; name a file to write")
    if output.exists() and any(os.path.exists(name) and output.samefile(name) for name in inputs):  # noqa: PTH110
        raise InputError(f"{output}: is also an input, and would be overwritten")
    if not named and output.suffix.lower() in _OTHER_FORMATS:
        raise InputError(f"{output}: cannot write {output.suffix} files; name a .jsonl, .csv or .parquet file")
    return named or _SUFFIXES.get(output.suffix.lower(), "jsonl")


def write_records(
    records: Iterable[dict[str, Any]],
    output_format: str,
    output: Path | None,
    columns: Sequence[str],
    schema: Callable[[], Any],
) -> None:
    """`columns` are for CSV, and `schema` makes Parquet's."""
    if output and output_format == "parquet":
        from newsloom.store.parquet import write_rows

        with _file_output(output) as path:
            write_rows(path, records, schema())
    elif output_format == "csv":
        from newsloom.store.tables import write_csv

        # Excel takes a CSV file for UTF-8 only if it has a byte-order mark.
        with text_output(output, "utf-8-sig") as file:
            write_csv(records, columns, file)
    else:
        with text_output(output) as file:
            file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


@contextmanager
def text_output(output: Path | None, file_encoding: str = "utf-8") -> Iterator[TextIO]:
    if output:
        with _file_output(output) as path, path.open("w", encoding=file_encoding, newline="") as file:
            yield file
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        yield sys.stdout
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit from None


@contextmanager
def _file_output(output: Path) -> Iterator[Path]:
    from newsloom.files import replacing

    try:
        if output.exists() and not output.is_file():  # Such as /dev/null, which must stay what it is.
            yield output
        else:
            with replacing(output.resolve()) as scratch:
                yield scratch
    except OSError as error:
        raise InputError(f"{output}: {error.strerror or error}") from error

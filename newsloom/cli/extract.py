"""`newsloom extract`: pages in, records out."""

import sys
from datetime import datetime
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Literal

import typer

from newsloom.cli.options import AdapterOption, BackendOption, LlmOption, ModelOption, TemplatesOption
from newsloom.cli.output import FORMAT_OPTION, choose_format
from newsloom.errors import InputError
from newsloom.progress import show_progress


def extract(
    inputs: Annotated[
        list[str],
        typer.Argument(help="Saved pages, WARC or Parquet files, folders, s3:// addresses, URLs, or - for stdin."),
    ],
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", help="Write here, not to standard output. With --ray, a folder.", metavar="PATH"
        ),
    ] = None,
    output_format: Annotated[Literal["jsonl", "markdown", "csv", "parquet"] | None, FORMAT_OPTION] = None,
    kind: Annotated[
        Literal["auto", "article", "thread", "listing"], typer.Option(help="What to read the pages as.")
    ] = "auto",
    url: Annotated[str | None, typer.Option(help="The address of the one saved page that is given.")] = None,
    fetched_at: Annotated[
        str | None, typer.Option(help="When saved pages were fetched, for dates like 'yesterday'.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="The charset of saved pages, if you are sure of it.")] = None,
    templates: TemplatesOption = None,
    model: ModelOption = None,
    adapter: AdapterOption = None,
    llm: LlmOption = None,
    backend: BackendOption = "auto",
    workers: Annotated[int | None, typer.Option(min=1, help="Processes to use; by default one for each core.")] = None,
    timeout: Annotated[
        float | None,
        typer.Option(min=0.001, help="Seconds that one page may take. [default: 30, or no limit for one saved page]"),
    ] = None,
    ray: Annotated[
        str | None,
        typer.Option(help="Run on Ray, to a Parquet folder: the head's HOST:PORT, auto, or local.", metavar="ADDRESS"),
    ] = None,
) -> None:
    """Extract articles, forum threads and listings.

    A page that fails gives a record with an `error`, and the rest go on. The exit status is 1 if a named file could not
    be read to its end, or if no page gave a result.
    """
    from newsloom.cli.extract_inputs import Saved, find_jobs, load
    from newsloom.cli.extract_outputs import Tally, write
    from newsloom.cli.extract_ray import folder_for_ray, report
    from newsloom.extractor.extractor import Extractor
    from newsloom.extractor.llm_setup import Llm
    from newsloom.extractor.workers import DEADLINE, usable_cores

    saved, language_model = Saved(url, _time(fetched_at), encoding), Llm(adapter, llm, backend)
    deadline = timeout or DEADLINE
    if ray is not None:
        folder = folder_for_ray(output, output_format, saved)
        from newsloom.cluster.run import extract_on_ray

        show_progress()
        run = partial(extract_on_ray, model=model, templates=templates, llm=language_model, kind=kind)
        report(run(inputs, folder, ray, workers=workers, deadline=deadline))
        return
    if output and "://" in output:
        raise InputError(f"{output}: writing to an object store needs --ray, such as --ray local")
    file = Path(output) if output else None
    chosen_format = choose_format(file, output_format, inputs)
    jobs = find_jobs(inputs, saved, file)
    # A process takes longer to start than a few pages take to extract.
    first_jobs = list(islice(jobs, max(workers or usable_cores(), 2)))
    if url and len(first_jobs) > 1:
        raise InputError("--url is the address of one page, but there are several")
    is_one_saved_page = len(first_jobs) == 1 and first_jobs[0].page is not None
    workers = 0 if is_one_saved_page and not timeout else min(workers or usable_cores(), len(first_jobs))
    extractor = Extractor(templates=templates, model=model, llm=language_model)
    outcomes = extractor.extract_each(chain(first_jobs, jobs), load, kind, workers=workers, deadline=deadline)
    tally = Tally()
    write(tally.count(outcomes, show_progress=bool(output) or not sys.stdout.isatty()), chosen_format, file)
    if tally.failed:
        typer.echo(f"newsloom: {tally.summary()}", err=True)
    if tally.unread or tally.failed == tally.pages:
        raise typer.Exit(1)


def _time(written: str | None) -> datetime | None:
    from newsloom.store.corpus_cells import iso_time

    try:
        return datetime.fromisoformat(time) if (time := iso_time(written)) else None
    except ValueError as error:
        raise InputError(f"--fetched-at: {error}") from None

"""`newsloom labels`: labels in and out, as a corpus file."""

from pathlib import Path
from typing import Annotated

import typer

from newsloom.cli.extras import require_extra
from newsloom.cli.options import BackendOption
from newsloom.cli.output import OutputOption, choose_format, write_records
from newsloom.errors import InputError
from newsloom.home import Home
from newsloom.store.origins import Origin

labels = typer.Typer(help="Export and import labels.", no_args_is_help=True, rich_markup_mode=None)


@labels.command("export")
def export_(
    output: OutputOption = None,
    origin: Annotated[Origin | None, typer.Option(help="Only the labels of this origin.")] = None,
    queue: Annotated[
        bool, typer.Option("--queue", help="The pages that wait for review instead, to correct and import.")
    ] = False,
) -> None:
    """Write the labels, each with its page and origin, as JSON Lines or Parquet."""
    require_extra("crawl")
    from newsloom.monitor.label_files import export_labels, export_queue
    from newsloom.page.document import decode
    from newsloom.store.corpus import SCHEMA, corpus_row
    from newsloom.store.database import Database
    from newsloom.store.labels import ORIGINS

    home = Home.from_environment()
    if (chosen_format := choose_format(output, None, home.database_files)) not in ("jsonl", "parquet"):
        raise InputError(f"{output}: a corpus is a .parquet or .jsonl file")
    with Database.existing(home) as database:
        pages = (
            export_queue(home, database) if queue else export_labels(home, database, [origin] if origin else ORIGINS)
        )
        rows = (corpus_row(page) for page in pages)
        if chosen_format == "jsonl":
            rows = (row | {"html": decode(row["html"])} for row in rows)
        write_records(rows, chosen_format, output, (), lambda: SCHEMA)


@labels.command("import")
def import_(
    corpus: Annotated[Path, typer.Argument(help="A Parquet or JSON Lines file.")],
    origin: Annotated[Origin, typer.Option(help="For rows that state none.")] = "correction",
    backend: BackendOption = "auto",
) -> None:
    """Add a file's labels, all or none. A correction of a stored page fixes its record at once."""
    require_extra("crawl")
    from newsloom.crawl.site_list import home_sites
    from newsloom.monitor.label_files import import_labels
    from newsloom.monitor.rereading import reread_stories

    home = Home.from_environment()
    sites = home_sites(home)
    imported = import_labels(corpus, home, origin)
    counts = reread_stories(home, sites, imported.corrected, backend)
    fixed = counts["new"] + counts["changed"]
    typer.echo(f"{imported.new_labels} new labels on {imported.pages} pages; {fixed} records changed.")

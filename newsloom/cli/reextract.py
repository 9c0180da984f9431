"""`newsloom reextract`: bring the stored records up to the champion and the templates, without fetching."""

from typing import Annotated

import typer

from newsloom.cli.extras import require_extra
from newsloom.cli.options import BackendOption, ServingModelOption, WorkersOption
from newsloom.errors import InputError
from newsloom.home import Home
from newsloom.progress import show_progress


def reextract(
    sites: Annotated[list[str] | None, typer.Argument(help="Names or URLs. [default: every site]")] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Also what is up to date, as after an upgrade or a change of filters.")
    ] = False,
    model: ServingModelOption = None,
    backend: BackendOption = "auto",
    workers: WorkersOption = None,
) -> None:
    """Read again the archived pages that another model or template read. Corrections stay.

    The exit status is 1 if a page could not be read.
    """
    require_extra("crawl")
    from newsloom.crawl.site_list import home_sites
    from newsloom.monitor import rereading

    home = Home.from_environment()
    if not home.snapshots.exists():
        raise InputError(f"{home.root} has no archive of pages; run `newsloom crawl`, or set NEWSLOOM_HOME.")
    show_progress()
    counts = rereading.reextract(
        home, home_sites(home), only=sites or (), everything=everything, model=model, backend=backend, workers=workers
    )
    typer.echo(", ".join(f"{count} {name}" for name, count in counts.most_common()) or "Every record is up to date.")
    if counts["unreadable"]:
        raise typer.Exit(1)

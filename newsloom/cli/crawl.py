"""`newsloom crawl`: fetch what is new, extract it and store it."""

from typing import Annotated

import typer

from newsloom.cli.extras import require_extra
from newsloom.cli.options import BackendOption, ServingModelOption, WorkersOption
from newsloom.errors import InputError
from newsloom.home import Home
from newsloom.progress import log, show_progress


def crawl(
    sites: Annotated[
        list[str] | None,
        typer.Argument(help="URLs, site files, text, CSV or OPML lists, or folders. [default: sites/ in the home]"),
    ] = None,
    max_pages: Annotated[int | None, typer.Option(min=1, help="For each site. [default: 200]")] = None,
    max_depth: Annotated[int | None, typer.Option(min=0, help="Links to follow from a start URL. [default: 3]")] = None,
    delay: Annotated[float | None, typer.Option(min=0, help="Seconds between a host's requests. [default: 1]")] = None,
    time_limit: Annotated[float | None, typer.Option(help="Seconds for each site. [default: 900]")] = None,
    model: ServingModelOption = None,
    backend: BackendOption = "auto",
    workers: WorkersOption = None,
) -> None:
    """Fetch what is new on these sites, store its records, and check the sites' health.

    An option replaces that setting of every site file. The exit status is 1 if no site could be read.
    """
    require_extra("crawl")
    from newsloom.crawl import run
    from newsloom.crawl.site_list import home_sites, named_sites
    from newsloom.monitor.health import check_health
    from newsloom.monitor.health_table import advice

    home = Home.from_environment()
    if not (named := named_sites(sites, home) if sites else home_sites(home)):
        raise InputError(f"Name a site, as in `newsloom crawl https://example.org/`, or put site files in {home.sites}")
    bounds = {"max_pages": max_pages, "max_depth": max_depth, "delay": delay, "time_limit": time_limit}
    named = [site.crawled_with({name: value for name, value in bounds.items() if value is not None}) for site in named]
    show_progress()
    reports = run.crawl(named, home, model=model, backend=backend, workers=workers)
    answered = [report.site for report in reports if not report.error]
    healths = check_health(home, named, [site.name for site in named])
    for line in advice(home, (health for health in healths if health.site in answered)):
        log.warning("%s", line)
    new, changed = sum(report.new for report in reports), sum(report.changed for report in reports)
    log.info("%d new and %d changed records. `newsloom export` writes them out.", new, changed)
    if not answered:
        raise typer.Exit(1)

"""`newsloom health`: which sites need a look."""

import json
from typing import Annotated

import typer

from newsloom.cli.extras import require_extra
from newsloom.home import Home


def health(
    sites: Annotated[list[str] | None, typer.Argument(help="Names or URLs. [default: every site]")] = None,
    accept: Annotated[bool, typer.Option("--accept", help="Take these sites' changes as their new normal.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each site.")] = False,
) -> None:
    """Show each site's yield, missing fields, confidence and template, and what has changed.

    The exit status is 1 if a site has an alarm.
    """
    if accept and not sites:
        raise typer.BadParameter("--accept needs the sites' names")
    require_extra("crawl")
    from rich.console import Console
    from rich.table import Table

    from newsloom.crawl.site_list import home_sites
    from newsloom.monitor.health import accept_change, check_health
    from newsloom.monitor.health_table import advice, health_rows
    from newsloom.store.database import Database
    from newsloom.store.sites import site_names

    home = Home.from_environment()
    with Database.existing(home) as database, database.writing() as connection:
        for name in [name for given in sites or () for name in site_names(connection, given)] if accept else ():
            accept_change(connection, name)
    healths = check_health(home, home_sites(home), sites or ())
    if as_json:
        for each in healths:
            typer.echo(json.dumps({"site": each.site, "alarms": each.alarms, **each.figures}, ensure_ascii=False))
    elif rows := health_rows(healths):
        table = Table(*rows[0], box=None, pad_edge=False)
        for row in rows:
            table.add_row(*row.values(), style="red" if row["state"] != "ok" else None)
        console = Console(markup=False, emoji=False, highlight=False)
        console.width = console.width if console.is_terminal else 200
        console.print(table)
        typer.echo("".join(f"\n{line}" for line in advice(home, healths)))
    if any(each.alarms for each in healths):
        raise typer.Exit(1)

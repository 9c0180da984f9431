"""The `newsloom` command. The pipeline's subcommands plug in by entry point."""

import sys
from importlib.metadata import entry_points

import typer

from newsloom.cli.crawl import crawl
from newsloom.cli.export import export
from newsloom.cli.extract import extract
from newsloom.cli.health import health
from newsloom.cli.labels import labels
from newsloom.cli.reextract import reextract
from newsloom.cli.serve import serve
from newsloom.cli.template import template
from newsloom.errors import NewsloomError


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Turn news and forum pages into structured records.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for own in (extract, crawl, export, health, reextract, serve):
        app.command()(own)
    app.add_typer(labels, name="labels")
    app.add_typer(template, name="template")
    for command in entry_points(group="newsloom.commands"):
        app.command(command.name)(command.load())
    return app


def main() -> None:
    try:
        build_app()()
    except NewsloomError as error:
        sys.exit(f"newsloom: {error}")

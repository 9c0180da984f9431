"""The `newsloom` command. The pipeline's subcommands plug in by entry point."""

import sys
from importlib.metadata import entry_points

import typer

from newsloom.cli.export import export
from newsloom.cli.extract import extract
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
    for own in (extract, export):
        app.command()(own)
    app.add_typer(template, name="template")
    for command in entry_points(group="newsloom.commands"):
        app.command(command.name)(command.load())
    return app


def main() -> None:
    try:
        build_app()()
    except NewsloomError as error:
        sys.exit(f"newsloom: {error}")

"""The `newsloom` command."""

import sys

import typer

from newsloom.cli.crawl import crawl
from newsloom.cli.export import export
from newsloom.cli.extract import extract
from newsloom.cli.health import health
from newsloom.cli.labels import labels
from newsloom.cli.plugins import add_plugins
from newsloom.cli.reextract import reextract
from newsloom.cli.serve import serve
from newsloom.cli.template import template
from newsloom.errors import NewsloomError

_COMMANDS = {command.__name__: command for command in (extract, crawl, export, health, reextract, serve)}
_GROUPS = {"labels": labels, "template": template}


def build_app(*, with_plugins: bool) -> typer.Typer:
    app = typer.Typer(
        help="Turn news and forum pages into structured records.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for command in _COMMANDS.values():
        app.command()(command)
    for name, group in _GROUPS.items():
        app.add_typer(group, name=name)
    if with_plugins:
        add_plugins(app)
    return app


def main() -> None:
    # The library's commands leave the import path alone, since a user's filter may live in their own `assets`.
    is_the_librarys = not {*_COMMANDS, *_GROUPS}.isdisjoint(sys.argv[1:2])
    try:
        build_app(with_plugins=not is_the_librarys)()
    except NewsloomError as error:
        sys.exit(f"newsloom: {error}")

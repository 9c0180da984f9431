"""The pipeline's subcommands, which plug in by entry point from the packages beside this one."""

import os
import sys
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

import typer

_ROOT = Path(__file__).parents[2]
_PACKAGES = ("assets", "evaluation", "orchestration", "training")


def add_plugins(app: typer.Typer) -> None:
    if not all(map(_is_ours, _PACKAGES)):
        # The names are common, and the user's own come first on the path. Child processes need ours too.
        sys.path.insert(0, str(_ROOT))
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")]))
    for command in entry_points(group="newsloom.commands"):
        app.command(command.name)(command.load())


def _is_ours(package: str) -> bool:
    found = find_spec(package)
    return found is not None and found.origin == str(_ROOT / package / "__init__.py")

"""What every asset is configured with: the home folder, and the recipe."""

import os
from pathlib import Path
from typing import Any, Literal, get_origin

import dagster as dg
from pydantic import Field, ValidationError, create_model

from newsloom.crawl.site_list import home_sites
from newsloom.errors import InputError
from newsloom.files import describe
from newsloom.templates.site_file import Site
from training.recipe import DEFAULT_RECIPE, Recipe, chosen_recipe, load_recipe
from training.workspace import Workspace

TRAINING_POOL = "training"
"""Of every asset that writes the home's derived files. dagster.yaml gives a pool to one run at a time."""


class HomeResource(dg.ConfigurableResource):
    folder: str | None = Field(
        default=None, description="Where everything is written. Default: NEWSLOOM_HOME, or ./.newsloom"
    )
    sites: str | None = Field(
        default=None, description="The site files and lists. Default: NEWSLOOM_SITES, or sites/ in the home"
    )

    @property
    def workspace(self) -> Workspace:
        root = Path(self.folder).expanduser().resolve() if self.folder else Workspace.from_environment().root
        return Workspace(root, Path(self.sites).expanduser().resolve() if self.sites else None)

    def read_sites(self) -> list[Site]:
        """A folder that the user named must hold some."""
        workspace = self.workspace
        if not (sites := home_sites(workspace)) and (self.sites or os.environ.get("NEWSLOOM_SITES")):
            raise InputError(f"{workspace.sites}: no site files (*.yaml) or lists of sites are there")
        return sites


def _optional_copies() -> dict[str, Any]:
    """The recipe's settings for Dagster's launchpad, which has no literal types; `Recipe` checks them again."""
    copies = {}
    for name, field in Recipe.model_fields.items():
        kind: Any = str if get_origin(field.annotation) is Literal else field.annotation
        if name != "version":
            copies[name] = (kind | None, Field(default=None, description=field.description))
    return copies


_Overrides: Any = create_model("_Overrides", __base__=dg.ConfigurableResource, **_optional_copies())


class RecipeResource(_Overrides):
    """A recipe by its name or path. Any other setting given here replaces the file's."""

    name: str | None = Field(
        default=None, description=f"A shipped recipe or a YAML file. Default: NEWSLOOM_RECIPE, or {DEFAULT_RECIPE}"
    )

    def load(self) -> Recipe:
        name = chosen_recipe(self.name)
        try:
            return Recipe(**dict(load_recipe(name)) | self.model_dump(exclude={"name"}, exclude_none=True))
        except ValidationError as error:
            raise InputError(f"The recipe {name}, as configured: {describe(error)}") from error

"""Adding layouts to a site file, and leaving every rule and comment in it as a person wrote it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml.comments import CommentedMap

from newsloom.errors import InputError
from newsloom.files import read_yaml, replacing
from newsloom.templates.layouts import Layout, as_list
from newsloom.templates.site_file import Site
from newsloom.templates.site_name import site_of


def add_layouts(path: Path, site: Site, layouts: Iterable[tuple[str, Layout]]) -> None:
    """Put each layout after those of its kind. `site` is what the file says, or what a new one is to say."""
    yaml = site_file_yaml()
    path = path.resolve()  # A link to the file stays a link.
    try:
        own_name = {"name"} if site.name == site_of(site.urls[0]) else set()
        stated = site.model_dump(mode="json", exclude_defaults=True, exclude={"crawl", *own_name})
        new = CommentedMap(version=site.version, **stated)
        content = yaml.load(path.read_bytes()) if path.exists() else new
        for kind, layout in layouts:
            listed_layouts(content, kind).append(layout.model_dump(mode="json", exclude_defaults=True))
            site = site.model_copy(update={kind: (*getattr(site, kind), layout)})
        with replacing(path) as scratch:
            yaml.dump(content, scratch)
            if read_yaml(scratch, Site) != site:
                raise InputError(f"{path}: cannot be added to without changing what it says; it is left as it was")
    except YAMLError as error:
        raise InputError(f"{path}: not valid YAML: {error}") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def site_file_yaml() -> YAML:
    """It keeps comments and quotes."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 1000
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def listed_layouts(content: CommentedMap, kind: str) -> list[Any]:
    """The file's layouts of a kind, made a list if they were not one."""
    if isinstance(single := content.get(kind), CommentedMap):
        # The comment after the key is the key's too. Written again after the dash, it can break the file.
        single.ca.comment = None
    content[kind] = as_list(single)
    return content[kind]

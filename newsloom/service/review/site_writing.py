"""Changing a site file's article layouts, and leaving its comments and every other line as they were written."""

import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAMLError
from ruamel.yaml.comments import CommentedMap

from newsloom.errors import InputError
from newsloom.files import read_yaml, replacing
from newsloom.service.review.proposing import Draft
from newsloom.templates.layouts import ArticleLayout
from newsloom.templates.site_file import Site
from newsloom.templates.writing import add_layouts, listed_layouts, site_file_yaml


def edition_of(site: Site) -> str:
    """It changes with the site's article layouts."""
    return hashlib.sha256(site.model_dump_json(include={"article"}).encode()).hexdigest()[:16]


def with_drafts(site: Site, drafts: Sequence[Draft]) -> Site:
    return site.model_copy(update={"article": tuple(draft.rules for draft in drafts)})


def write_drafts(path: Path, site: Site, drafts: Sequence[Draft]) -> None:
    """`site` is what the file says, or what a new one is to say. Layouts keep their order, and new ones come last."""
    yaml = site_file_yaml()
    path = path.resolve()
    try:
        with replacing(path) as scratch:
            if path.exists():
                shutil.copy(path, scratch)
            else:
                add_layouts(scratch, site, [])
            content = yaml.load(scratch.read_bytes())
            _apply(content, site, drafts)
            yaml.dump(content, scratch)
            if read_yaml(scratch, Site) != with_drafts(site, drafts):
                raise InputError(f"{path}: cannot be given these layouts and keep the rest; it is left as it was")
    except YAMLError:
        # Its message quotes the line, which may hold a secret.
        raise InputError(f"{path}: cannot be rewritten with its comments; it is left as it was") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def _apply(content: CommentedMap, site: Site, drafts: Sequence[Draft]) -> None:
    if isinstance(content.get("article"), dict) and [draft.place for draft in drafts] == [0]:
        layouts = [content["article"]]  # A layout that stays alone gains no dash.
    else:
        layouts = listed_layouts(content, "article")
    kept = {draft.place: draft.rules for draft in drafts}
    for place, old in reversed(list(enumerate(site.article))):
        if place in kept:
            _change(layouts[place], _stated(old), _stated(kept[place]))
        else:
            del layouts[place]
    layouts.extend(_stated(draft.rules) for draft in drafts if draft.place is None)


def _change(written: CommentedMap, old: dict[str, Any], new: dict[str, Any]) -> None:
    for key in old.keys() - new.keys():
        del written[key]
    for key, value in new.items():
        if isinstance(value, list) and isinstance(listed := written.get(key), list) and value[: len(listed)] == listed:
            listed.extend(value[len(listed) :])
        elif value != old.get(key):
            written[key] = value


def _stated(layout: ArticleLayout) -> dict[str, Any]:
    return layout.model_dump(mode="json", exclude_defaults=True)

"""The YAML file that names a site: where to crawl it, how gently, and where its pages keep each field."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from newsloom.errors import InputError
from newsloom.files import read_yaml
from newsloom.templates.layouts import ArticleLayout, ListingLayout, Section, ThreadLayout, as_list
from newsloom.templates.site_name import site_of

_CREDENTIALS = re.compile(r"(\w+:/+)?[^/?#]*@")
_LANGUAGE_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*")


def _url(text: str) -> str:
    # First, so that no later message repeats a password.
    if _CREDENTIALS.match(text):
        raise ValueError("a URL cannot hold a user name or password")
    try:
        url = HttpUrl(text)
    except ValidationError as error:
        raise ValueError(f"{text!r} is not a URL that starts with http:// or https://") from error
    if len(text.split()) > 1:
        raise ValueError(f"{text!r} has a space in it; list each URL on a line of its own")
    return str(url)


def language_tag(value: Any) -> str | None:
    if value is None:
        return None
    # YAML reads Norwegian's code, `no`, as false.
    tag = "no" if value is False else str(value).strip().lower().replace("_", "-")
    if not _LANGUAGE_TAG.fullmatch(tag):
        raise ValueError(f"{value!r} is not a language code such as en, ru, zh-Hans or zh-Hant")
    language, *subtags = tag.split("-")
    if language != "zh":
        return language
    return "zh-Hant" if "hans" not in subtags and {"hant", "tw", "hk", "mo"} & set(subtags) else "zh-Hans"


Urls = Annotated[tuple[Annotated[str, AfterValidator(_url)], ...], BeforeValidator(as_list)]


class Bounds(Section):
    """Where the crawl of one site stops. Times are in seconds."""

    max_pages: int = Field(default=200, ge=1)
    max_depth: int = Field(default=1, ge=0)
    delay: float = Field(default=1.0, ge=0, allow_inf_nan=False)
    timeout: float = Field(default=30.0, gt=0, allow_inf_nan=False)
    time_limit: float = Field(default=900.0, gt=0, allow_inf_nan=False)


class Site(Section):
    version: Literal[1] = 1
    language: Annotated[str | None, BeforeValidator(language_tag)] = None
    start_urls: Urls = ()
    feeds: Urls = ()
    name: str = Field(default="", validate_default=True)
    crawl: Bounds = Bounds()
    article: Annotated[tuple[ArticleLayout, ...], BeforeValidator(as_list)] = ()
    thread: Annotated[tuple[ThreadLayout, ...], BeforeValidator(as_list)] = ()
    listing: Annotated[tuple[ListingLayout, ...], BeforeValidator(as_list)] = ()

    @property
    def urls(self) -> tuple[str, ...]:
        return self.start_urls + self.feeds

    @model_validator(mode="before")
    @classmethod
    def _empty_file(cls, data: Any) -> Any:
        return {} if data is None else data

    @field_validator("name")
    @classmethod
    def _name_or_first_site(cls, name: str, info: ValidationInfo) -> str:
        urls = info.data.get("start_urls") or info.data.get("feeds")
        # The name goes into a WARC header, where a line break would end it.
        return " ".join(name.split()) or (site_of(urls[0]) if urls else "")

    @model_validator(mode="after")
    def _has_a_start(self) -> Self:
        if not self.urls:
            raise ValueError("needs start_urls or feeds")
        return self


def read_sites(folder: Path) -> list[Site]:
    """Every site file in `folder`, in order of file name."""
    if folder.is_file():
        raise InputError(f"{folder}: is a file; name the folder that holds the site files")
    sites: list[Site] = []
    paths: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*")):
        if path.suffix.lower() not in {".yaml", ".yml"}:
            continue
        site = read_yaml(path, Site)
        if (first := paths.setdefault(site.name, path)) != path:
            raise InputError(f"{path}: {first} also describes {site.name}; merge the two, or give one another `name`")
        sites.append(site)
    return sites

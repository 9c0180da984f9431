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
from newsloom.files import describe, read_yaml
from newsloom.templates.crawl_settings import CrawlSettings
from newsloom.templates.layouts import ArticleLayout, ListingLayout, Section, ThreadLayout, as_list
from newsloom.templates.site_name import site_of

SITE_FILE_SUFFIXES = (".yaml", ".yml")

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


class Site(Section):
    version: Literal[1] = 1
    language: Annotated[str | None, BeforeValidator(language_tag)] = None
    start_urls: Urls = ()
    feeds: Urls = ()
    sitemaps: Urls = ()
    name: str = Field(default="", validate_default=True)
    crawl: CrawlSettings = CrawlSettings()
    article: Annotated[tuple[ArticleLayout, ...], BeforeValidator(as_list)] = ()
    thread: Annotated[tuple[ThreadLayout, ...], BeforeValidator(as_list)] = ()
    listing: Annotated[tuple[ListingLayout, ...], BeforeValidator(as_list)] = ()

    @property
    def urls(self) -> tuple[str, ...]:
        return self.start_urls + self.feeds + self.sitemaps

    @property
    def has_templates(self) -> bool:
        return bool(self.article or self.thread or self.listing)

    def crawled_with(self, changes: dict[str, Any]) -> Self:
        try:
            return self.model_copy(update={"crawl": CrawlSettings(**dict(self.crawl) | changes)})
        except ValidationError as error:
            raise InputError(describe(error)) from error

    @model_validator(mode="before")
    @classmethod
    def _empty_file(cls, data: Any) -> Any:
        return {} if data is None else data

    @field_validator("name")
    @classmethod
    def _name_or_first_site(cls, name: str, info: ValidationInfo) -> str:
        urls = info.data.get("start_urls") or info.data.get("feeds") or info.data.get("sitemaps")
        # The name goes into a WARC header, where a line break would end it.
        return " ".join(name.split()) or (site_of(urls[0]) if urls else "")

    @model_validator(mode="after")
    def _has_a_start(self) -> Self:
        if not self.urls:
            raise ValueError("needs start_urls, feeds or sitemaps")
        return self


def read_sites(folder: Path) -> list[Site]:
    return list(site_files(folder).values())


def site_files(folder: Path) -> dict[Path, Site]:
    """Every site file in `folder`, in order of file name."""
    if folder.is_file():
        raise InputError(f"{folder}: is a file; name the folder that holds the site files")
    sites: dict[Path, Site] = {}
    paths: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*")):
        if path.suffix.lower() not in SITE_FILE_SUFFIXES:
            continue
        site = read_yaml(path, Site)
        if (first := paths.setdefault(site.name, path)) != path:
            raise InputError(f"{path}: {first} also describes {site.name}; merge the two, or give one another `name`")
        sites[path] = site
    return sites

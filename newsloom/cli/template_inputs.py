"""The pages, labels and site file that the template commands are given."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast
from urllib.parse import urljoin

from pydantic import ValidationError

from newsloom.cli.extract_inputs import Saved, find_jobs, load
from newsloom.errors import InputError, NewsloomError
from newsloom.files import describe, read_yaml
from newsloom.page import Page, PageError, parse_page
from newsloom.records.links import host_of, own_url
from newsloom.store.corpus import read_corpus
from newsloom.templates.rules import RuleValues
from newsloom.templates.site_file import SITE_FILE_SUFFIXES, Site
from newsloom.templates.site_name import site_of

_SITES_NAMED = 3


def read_pages(inputs: list[str], url: str | None, encoding: str | None) -> dict[Page, str]:
    """Each page, with its name. An archive's error pages are passed over; anything else that fails is an error."""
    pages = {}
    for job in find_jobs(inputs, Saved(None, None, encoding)):
        is_archived = job.page is not None and job.page.url is not None
        try:
            page = (raw := load(job)).parse(fold_menus=False)
        except NewsloomError as error:
            if is_archived:
                continue
            raise InputError(f"{job.name}: {error}") from error
        if url and not own_url(page):
            page = replace(raw, url=url).parse(fold_menus=False)
        pages[page] = f"{job.name}: {page.url}" if is_archived else job.name
    if inputs and not pages:
        raise InputError(f"{', '.join(inputs)}: there are only error pages")
    return pages


def read_labelled(corpus: Path, site: Site) -> Iterator[tuple[str, Page, RuleValues]]:
    """The corpus's labelled pages of one site."""
    names, count = _names(site), 0
    for number, row in enumerate(read_corpus(corpus), 1):
        saved, place = row.snapshot, f"{corpus}, row {number}"
        if row.fields.labelled() and not names.isdisjoint([saved.site, site_of(saved.url or "")]):
            count += 1
            try:
                page = parse_page(saved.html, saved.url, saved.fetched_at)
            except PageError as error:
                raise InputError(f"{place}: {error}") from error
            yield place, page, cast(RuleValues, row.fields.model_dump())
    if not count:
        raise InputError(f"{corpus}: has no labelled articles of {site.name}")


def open_site(path: Path, pages: Sequence[Page], corpus: Path | None, url: str | None) -> Site:
    """What the file says, or what a new one is to say. The pages must all be of that site."""
    if path.suffix.lower() not in SITE_FILE_SUFFIXES:
        raise InputError(f"{path}: name the site's .yaml file first, and then its pages")
    if not (pages or corpus):
        raise InputError("give some pages of the site, or --labels")
    urls = [address for address in map(own_url, pages) if host_of(address)]
    site = read_yaml(path, Site) if path.exists() else _new_site([url] if url else urls or _corpus_urls(corpus))
    if others := sorted(set(map(site_of, urls)) - _names(site)):
        raise InputError(f"{path} is for {site.name}, but there are pages of {', '.join(others[:_SITES_NAMED])}")
    return site


def site_with_templates(path: Path) -> Site:
    site = read_yaml(path, Site)
    if not site.has_templates:
        raise InputError(f"{path}: has no templates; `newsloom template learn` writes some")
    return site


def _new_site(urls: Sequence[str]) -> Site:
    if not urls:
        raise InputError("the pages do not state their address; give the site's with --url")
    try:
        return Site(start_urls=(urljoin(Site(start_urls=(urls[0],)).start_urls[0], "/"),))
    except ValidationError as error:
        raise InputError(f"{describe(error).partition(': ')[2]}; give the site's address with --url") from error


def _corpus_urls(corpus: Path | None) -> list[str]:
    urls = {row.snapshot.site: row.snapshot.url for row in read_corpus(corpus)} if corpus else {}
    if len(urls) > 1:
        raise InputError(f"{corpus}: has pages of {len(urls)} sites; choose one by its address, with --url")
    return [url or f"https://{site}/" for site, url in urls.items()]


def _names(site: Site) -> set[str]:
    return {site.name, *map(site_of, site.urls)}

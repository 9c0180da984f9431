"""The sites that a user names: by URL, in site files, or in a text, CSV or OPML list."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import turbohtml
from pydantic import ValidationError

from newsloom.crawl.identity import is_secret, trusts
from newsloom.errors import InputError
from newsloom.files import describe, read_yaml
from newsloom.home import Home
from newsloom.page.document import decode
from newsloom.records.links import host_of
from newsloom.templates.site_file import SITE_FILE_SUFFIXES, Site, read_sites

LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".opml")
_LARGEST_LIST = 10 << 20
_ADDRESS = re.compile(r"https?://\S+|(?:[\w-]+\.)+[^\W\d_]{2,}(?::\d+)?(?:/\S*)?", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_HEADINGS = {
    "start_urls": re.compile(
        r"(?:start |site |home ?page |web ?site )?(?:urls?|address|link)|web ?site|home ?page|domain"
    ),
    "feeds": re.compile(r"(?:feeds?|rss|atom)(?: url)?"),
    "sitemaps": re.compile(r"sitemaps?(?: url)?"),
    "name": re.compile(r"(?:site )?name"),
    "language": re.compile(r"lang(?:uage)?"),
}
_URL_KEYS = ("start_urls", "feeds", "sitemaps")


class _Entry(NamedTuple):
    place: str
    values: dict[str, Any]


def home_sites(home: Home) -> list[Site]:
    """Those of the site files and lists in the home's folder of sites."""
    return _in_folder(home.sites)


def named_sites(names: Sequence[str], home: Home) -> list[Site]:
    """A URL, or a list's entry, takes the settings and templates of the home's site file for its site."""
    sites: dict[str, Site] = {}
    listed: list[_Entry] = []
    for name in names:
        path = Path(name).expanduser()
        if "://" in name or (not path.exists() and _is_bare_address(name)):
            listed.append(_Entry("the command line", {"start_urls": [_with_scheme(name)]}))
        elif path.is_dir() or path.suffix.lower() in SITE_FILE_SUFFIXES:
            found = _in_folder(path) if path.is_dir() else [read_yaml(path, Site)]
            if not found:
                raise InputError(f"{path}: holds no site file (.yaml) or list of sites ({', '.join(LIST_SUFFIXES)})")
            for site in found:
                if sites.setdefault(site.name, site) != site:
                    raise InputError(f"{path}: another file also describes {site.name}; give one another `name`")
        else:
            listed += _read_list(path)
    described = read_sites(home.sites) if listed else []
    by_host = {host_of(url): site for site in reversed(described) for url in site.urls}
    for site in _merged(listed):
        own = sites.get(site.name) or by_host.get(host_of(site.urls[0]))
        name = own.name if own else site.name
        sites[name] = _under(own, [*filter(None, [sites.get(name)]), site]) if own else site
    return list(sites.values())


def _in_folder(folder: Path) -> list[Site]:
    sites = {site.name: site for site in read_sites(folder)}
    lists = [path for path in sorted(folder.glob("[!.]*")) if path.suffix.lower() in LIST_SUFFIXES]
    for site in _merged([entry for path in lists for entry in _read_list(path)]):
        sites[site.name] = _under(own, [own, site]) if (own := sites.get(site.name)) else site
    return list(sites.values())


def _under(own: Site, parts: Sequence[Site]) -> Site:
    """The URLs of `parts`, with the settings of `own`. Its secrets must not go wherever a list happens to point."""
    site = own.model_copy(update={key: _distinct(getattr(part, key) for part in parts) for key in _URL_KEYS})
    has_secrets = own.crawl.cookies or any(map(is_secret, own.crawl.headers))
    if has_secrets and (stray := next((url for url in site.urls if not trusts(own, url)), None)):
        raise InputError(
            f"{stray} would get the cookies and headers of {own.name}; if it may, add it to that site file"
        )
    return site


def _distinct(groups: Iterable[Sequence[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(groups)))


def _merged(entries: Sequence[_Entry]) -> list[Site]:
    """Entries on one domain are one site."""
    by_name = defaultdict(list)
    for place, values in entries:
        try:
            site = Site(**values)
        except ValidationError as error:
            raise InputError(f"{place}: {describe(error)}") from None
        by_name[site.name].append(site)
    return [_under(parts[0], parts) for parts in by_name.values()]


def _read_list(path: Path) -> list[_Entry]:
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_LIST + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if len(content) > _LARGEST_LIST:
        raise InputError(f"{path}: a list of sites may be at most {_LARGEST_LIST >> 20} MiB")
    # A name is part of each record's id, so its accents must not depend on where the list was saved.
    text = unicodedata.normalize("NFC", decode(content).lstrip("\ufeff"))
    if text.lstrip().startswith("<"):
        entries = list(_outlines(text, path))
    else:
        entries = list((_rows if path.suffix.lower() in (".csv", ".tsv") else _lines)(text, path))
    if not entries:
        raise InputError(f"{path}: names no site; a list has a URL on each line, or in a column headed url")
    return entries


def _lines(text: str, path: Path) -> Iterator[_Entry]:
    for number, line in enumerate(text.splitlines(), start=1):
        if address := _COMMENT.sub("", line).strip():
            yield _Entry(f"{path}, line {number}", {"start_urls": [_with_scheme(address)]})


def _rows(text: str, path: Path) -> Iterator[_Entry]:
    """Rows above the headings are a title. Without headings, a row's site is its first URL, or else its domain."""
    try:
        tables = [list(csv.reader(io.StringIO(text, newline=""), delimiter=separator)) for separator in ",;\t|"]
    except csv.Error as error:
        raise InputError(f"{path}: not a CSV file: {error}") from error
    rows = max(tables, key=lambda table: sum(_is_address(cell) or bool(_key(cell)) for row in table for cell in row))
    top = next((number for number, row in enumerate(rows) if any(_key(cell) in _URL_KEYS for cell in row)), -1)
    has_begun = top >= 0
    for number, row in enumerate(rows[top + 1 :], start=top + 2):
        cells = [cell.strip() for cell in row]
        if not any(cells) or cells[0].startswith("#"):
            continue
        values: dict[str, Any] = defaultdict(list)
        for key, cell in zip(map(_key, rows[top]), cells, strict=False) if top >= 0 else ():
            if key and cell:
                values[key] = [*values[key], _with_scheme(cell)] if key in _URL_KEYS else cell
        if top < 0 and (address := max(filter(_is_address, cells), key=lambda cell: "://" in cell, default=None)):
            values["start_urls"], has_begun = [_with_scheme(address)], True
        if has_begun:
            yield _Entry(f"{path}, row {number}", dict(values))


def _outlines(text: str, path: Path) -> Iterator[_Entry]:
    # Feed readers' exports often leave an & unescaped, which XML's recovery would cut out of the URL.
    for outline in turbohtml.parse(text).iter_elements("outline"):
        feed, page = outline.attr("xmlurl"), outline.attr("htmlurl") or outline.attr("url")
        # The site comes first, so that a feed on a feed service's domain is named after it.
        urls = {"start_urls": page, "feeds": feed and re.sub(r"^feed:(//)?", "", feed.strip())}
        if values := {key: [_with_scheme(url)] for key, url in urls.items() if url and url.strip()}:
            yield _Entry(f"{path}, the outline {outline.attr('text') or outline.attr('title') or ''!r}", values)


def _key(heading: str) -> str | None:
    words = " ".join(heading.lower().replace("_", " ").split())
    return next((key for key, pattern in _HEADINGS.items() if pattern.fullmatch(words)), None)


def _is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text.strip()))


def _is_bare_address(name: str) -> bool:
    return _is_address(name) and ("/" in name or Path(name).suffix.lower() not in LIST_SUFFIXES + SITE_FILE_SUFFIXES)


def _with_scheme(address: str) -> str:
    address = address.strip()
    return f"https://{address}" if "://" not in address and _is_address(address) else address

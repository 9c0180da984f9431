"""A user's site files, as the first extractor to try."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from newsloom.errors import InputError
from newsloom.files import read_yaml
from newsloom.page import Page
from newsloom.records import Listing, Thread
from newsloom.records.full_page import in_full
from newsloom.records.links import host_of, own_url
from newsloom.selection import Selection
from newsloom.templates.doubts import find_doubts
from newsloom.templates.layouts import ArticleLayout
from newsloom.templates.record_rules import read_listing_by, read_thread_by
from newsloom.templates.rules import fitting_layouts
from newsloom.templates.site_file import Site, read_sites
from newsloom.templates.site_name import site_of

_MAIN_FIELDS = frozenset({"title", "body"})


class Templates:
    """A page's site is known by its URL. A page without one gets the only site, if there is only one."""

    def __init__(self, sites: Iterable[Site]) -> None:
        self._sites = list(sites)
        self._by_host = {host_of(url): site for site in reversed(self._sites) for url in site.urls}
        self._by_domain = {site_of(url): site for site in reversed(self._sites) for url in site.urls}

    @classmethod
    def load(cls, path: Path | str) -> Templates:
        """A site file, or a folder of them. Raises an `InputError` that names the file and the cause."""
        path = Path(path)
        if not (sites := read_sites(path) if path.is_dir() else [read_yaml(path, Site)]):
            raise InputError(f"{path}: has no .yaml site files")
        return cls(sites)

    def site(self, page: Page) -> Site | None:
        if not (host := host_of(own_url(page))):
            return self._sites[0] if len(self._sites) == 1 else None
        try:
            return self._by_host.get(host) or self._by_domain.get(site_of(f"//{host}"))
        except ValueError:
            return None

    def select(self, page: Page) -> Selection | None:
        """The article, or None if no layout fits.

        The keys of its `confidence` are the fields that the template vouches for. The others are empty, and are the
        next extractor's to answer.
        """
        if not (site := self.site(page)) or not (fit := fit_article(site, page)):
            return None
        _, selection, doubts = fit
        return replace(
            selection,
            title=None if "title" in doubts else selection.title,
            authors=() if "authors" in doubts else selection.authors,
            published=None if "published" in doubts else selection.published,
            body=() if "body" in doubts else selection.body,
            confidence={name: chance for name, chance in selection.confidence.items() if name not in doubts},
        )

    def thread(self, page: Page) -> Thread | None:
        layouts = site.thread if (site := self.site(page)) else ()
        return next(filter(None, (read_thread_by(layout, in_full(page)) for layout in layouts)), None)

    def listing(self, page: Page) -> Listing | None:
        layouts = site.listing if (site := self.site(page)) else ()
        return next(filter(None, (read_listing_by(layout, in_full(page)) for layout in layouts)), None)


def fit_article(site: Site, page: Page) -> tuple[ArticleLayout, Selection, dict[str, str]] | None:
    """A layout, what it finds, and why any field is doubted.

    It is the first whose title and body are beyond doubt, or else the first with either.
    """
    partial = None
    for layout, selection in fitting_layouts(site, page):
        doubts = find_doubts(layout, page, selection)
        if _MAIN_FIELDS.isdisjoint(doubts):
            return layout, selection, doubts
        if _MAIN_FIELDS & selection.confidence.keys() - doubts.keys():
            partial = partial or (layout, selection, doubts)
    return partial

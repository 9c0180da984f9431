"""Addresses: making them absolute, and telling which are alike."""

import re
from urllib.parse import urljoin, urlsplit

from newsloom.page import Page

_VALUE = re.compile(r"=[^&;]*")
_NUMBER = re.compile(r"\d+")
_SLUG = re.compile(r"[^/?&=.]*(?:[-_+%][^/?&=.]*){2,}")
_LAST_STEP = re.compile(r"(?<=/)[^/?.]+(?=(?:\.\w{2,5})?/?$)")
_HOME_PAGE = re.compile(r"/?(?:index\.\w{3,5})?")
_ORIGIN = re.compile(r"(?:\w+:)?//[^/?#]*")


def own_url(page: Page) -> str:
    """The page's address: the caller's, else the one that it states, else ""."""
    return page.url or page.stated("canonical", "og:url") or ""


def resolve(page: Page, href: str | None) -> str | None:
    """A link to a web page, absolute if the page's own address is known. Scripts and mail addresses give None."""
    if not href or not (href := href.strip()):
        return None
    try:
        if "base" not in page.memo:
            page.memo["base"] = own_url(page)
            if base := page.document.select_one("base[href]"):
                page.memo["base"] = urljoin(page.memo["base"], (base.attr("href") or "").strip())
        url = urljoin(page.memo["base"], href)
        return url if urlsplit(url).scheme in ("http", "https", "") else None
    except ValueError:
        return None


def without_fragment(url: str) -> str:
    return url.partition("#")[0]


def path_of(url: str) -> str:
    """All that follows the host."""
    origin = _ORIGIN.match(url)
    return without_fragment(url[origin.end() :] if origin else url)


def is_home_page(url: str) -> bool:
    return bool(_HOME_PAGE.fullmatch(path_of(url)))


def host_of(url: str) -> str:
    origin = _ORIGIN.match(url)
    return origin[0].partition("//")[2].lower().removeprefix("www.") if origin else ""


def url_shape(url: str) -> str:
    """What the addresses of one kind of page share: `/news/2026/ferry-returns.html` is `/news/0/*.html`."""
    path, _, query = path_of(url[:500]).partition("?")
    path = _SLUG.sub("*", path) if query else _LAST_STEP.sub("*", _SLUG.sub("*", path))
    return _NUMBER.sub("0", path + _SLUG.sub("*", _VALUE.sub("", f"?{query}" if query else "")))

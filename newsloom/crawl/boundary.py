"""Which URLs are on the sites that a site file names."""

from collections.abc import Iterable
from urllib.parse import urlsplit

from newsloom.templates.site_name import site_of


class Boundary:
    """The named URLs' domains with their subdomains, on the web's usual ports or on the port that was named."""

    def __init__(self, named_urls: Iterable[str]) -> None:
        self._places = {_place(url) for url in named_urls}

    def __contains__(self, url: str) -> bool:
        try:
            parts = urlsplit(url)
            return parts.scheme in {"http", "https"} and "@" not in parts.netloc and _place(url) in self._places
        except ValueError:
            return False


def _place(url: str) -> tuple[str, int | None]:
    port = urlsplit(url).port
    return site_of(url), None if port in {80, 443} else port

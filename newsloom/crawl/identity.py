"""The proxy, headers and cookies that a site is crawled with. They are sent, and never stored or logged."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from newsloom.errors import InputError
from newsloom.records.links import host_of
from newsloom.templates.crawl_settings import reveal
from newsloom.templates.site_file import Site


@dataclass(frozen=True)
class Identity:
    proxy: str | None = field(repr=False)
    headers: dict[str, str] = field(repr=False)

    @classmethod
    def of(cls, site: Site) -> Identity:
        settings = site.crawl
        try:
            headers = {name: reveal(value, f"headers.{name}") for name, value in settings.headers.items()}
            if cookies := [f"{name}={reveal(value, f'cookies.{name}')}" for name, value in settings.cookies.items()]:
                headers["Cookie"] = "; ".join(cookies)
            return cls(_checked(reveal(settings.proxy, "proxy")) if settings.proxy else None, headers)
        except InputError as error:
            raise InputError(f"the site file of {site.name}: {error}") from None


def is_secret(header: str) -> bool:
    return header.lower() not in ("user-agent", "accept-language")


def trusts(site: Site, url: str) -> bool:
    """Whether the site's secrets may go there: to a host that it names, and by HTTPS unless it is named without."""
    host, scheme = host_of(url), urlsplit(url).scheme
    return any(host_of(own) == host and urlsplit(own).scheme in (scheme, "http") for own in site.urls)


def _checked(proxy: str) -> str:
    try:
        parts = urlsplit(proxy)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return proxy
    except ValueError:
        pass
    raise InputError("crawl.proxy is not like http://USER:PASSWORD@HOST:PORT")

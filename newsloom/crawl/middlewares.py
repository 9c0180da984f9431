"""What Scrapy's own middlewares leave out: staying on a site, its secrets, its robots.txt and its Retry-After."""

import asyncio
import time
from http import HTTPStatus
from typing import Self
from urllib.parse import urlsplit

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.downloadermiddlewares.redirect import MetaRefreshMiddleware
from scrapy.exceptions import IgnoreRequest, ResponseDataLossError
from scrapy.http import Response
from scrapy.robotstxt import RobotParser
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from newsloom.crawl.addresses import is_action, normalised
from newsloom.crawl.boundary import Boundary
from newsloom.crawl.identity import Identity, is_secret, trusts
from newsloom.crawl.private import is_private_host
from newsloom.templates.site_file import Site

_LOOPBACK = {"localhost", "127.0.0.1", "::1"}
_MOST_REFUSALS_IN_A_ROW = 10
_LONGEST_REST = 7 * 86400
_LARGEST_STUB = 1 << 14


class Refused(IgnoreRequest):
    """A request that should have been possible, and was not sent. It counts as a failure."""


class RobotsUnreadable(Refused):
    pass


class Resting(IgnoreRequest):
    """The server asks for a longer wait than this crawl has."""

    def __init__(self, until: float) -> None:
        super().__init__("the server asks for fewer requests")
        self.until = until


def cause_of(error: BaseException) -> str:
    """A download error in one short line."""
    if isinstance(error, ResponseDataLossError):
        return "the response was cut off"
    return " ".join(str(error).split())[:200].rstrip(".") or type(error).__name__


class _OfSite:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler = crawler
        self.site: Site = crawler.settings["SITE"]

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)


class StayOnSite(_OfSite):
    """Checks every request, so that redirects are held too. Scrapy's offsite filter ignores ports."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._boundary = Boundary(self.site.urls)

    async def process_request(self, request: Request) -> None:
        if request.url in self._boundary:
            return
        # RFC 9309 lets robots.txt redirect to any host, as it does to many a content network.
        host = urlsplit(request.url).hostname or ""
        if not request.meta.get("is_robotstxt_request") or await asyncio.to_thread(is_private_host, host):
            raise Refused(f"redirects off the site, to {host}")


class FollowStubs(MetaRefreshMiddleware):
    """A refresh tag is a redirect only on a page with little else. On an error page it would hide the error."""

    # Without the argument `spider`, which Scrapy has deprecated.
    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        is_stub = response.status == HTTPStatus.OK and len(response.body) <= _LARGEST_STUB
        return super().process_response(request, response) if is_stub else response


class Identify(_OfSite):
    """Sets the site file's headers and cookies afresh on every request, so that no redirect carries them away."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._identity = Identity.of(self.site)
        self._named = set(map(normalised, self.site.urls))

    def process_request(self, request: Request) -> None:
        # A list's entry or a redirect may be a link such as "log out", which would act in the user's name.
        is_harmless = not is_action(request.url) or request.url in self._named
        for name, value in self._identity.headers.items():
            if not is_secret(name) or (is_harmless and trusts(self.site, request.url)):
                request.headers[name] = value
            else:
                request.headers.pop(name, None)
        # A proxy named in the environment cannot reach this machine's servers.
        if self._identity.proxy or urlsplit(request.url).hostname in _LOOPBACK:
            request.meta["proxy"] = self._identity.proxy


class PublicThroughProxy(_OfSite):
    """A proxy looks names up itself, out of reach of the resolver that refuses private addresses."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._is_private = {urlsplit(url).hostname: False for url in self.site.urls}

    async def process_request(self, request: Request) -> None:
        if request.meta.get("proxy") and (host := urlsplit(request.url).hostname):
            if host not in self._is_private:
                self._is_private[host] = await asyncio.to_thread(is_private_host, host)
            if self._is_private[host]:
                raise Refused(f"{host} is a private address that the site file does not name")


class RobotsManners(_OfSite):
    """Keeps to Crawl-delay, and keeps off a host whose robots.txt cannot be read, as RFC 9309 asks."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._unreadable: dict[str, Exception] = {}
        crawler.signals.connect(self._robots_parsed, signals.robots_parsed)

    def process_request(self, request: Request) -> None:
        if error := self._unreadable.get(urlsplit(request.url).netloc):
            raise error.with_traceback(None)

    def process_exception(self, request: Request, exception: Exception) -> None:
        if request.meta.get("is_robotstxt_request"):
            host = urlsplit(request.meta.get("redirect_urls", [request.url])[0]).netloc
            unreadable = RobotsUnreadable(f"cannot read robots.txt: {cause_of(exception)}")
            self._unreadable.setdefault(host, exception if isinstance(exception, Resting) else unreadable)

    def _robots_parsed(self, robotparser: RobotParser, request: Request, response: Response) -> None:
        if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR or response.status == HTTPStatus.TOO_MANY_REQUESTS:
            cause = f"cannot read robots.txt: HTTP {response.status}"
            self._unreadable[urlsplit(request.url).netloc] = RobotsUnreadable(cause)
        elif delay := robotparser.crawl_delay(self.crawler.settings["ROBOTSTXT_USER_AGENT"]):
            downloader = self.crawler.engine.downloader
            host = downloader.get_slot_key(request)
            delay = max(delay, self.site.crawl.delay)
            # Scrapy discards an idle host's slot, and makes the next one from these settings.
            downloader.per_slot_settings[host] = {"delay": delay}
            if slot := downloader.slots.get(host):
                slot.delay = delay


class Patience(_OfSite):
    """Waits as long as Retry-After says, or longer after each refusal. Scrapy alone would try again at once."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._ends_at = time.time() + self.site.crawl.time_limit
        self._not_before = 0.0
        self._refusals = 0

    async def process_request(self, request: Request) -> None:
        if (wait := self._not_before - time.time()) > 0:
            await asyncio.sleep(wait)

    def process_response(self, request: Request, response: Response) -> Response:
        is_throttled = response.status == HTTPStatus.TOO_MANY_REQUESTS
        self._refusals = self._refusals + 1 if is_throttled else 0
        if response.status not in self.crawler.settings["RETRY_HTTP_CODES"]:
            return response
        asked, backing_off = _retry_after(response), 2 ** request.meta.get("retry_times", 0)
        self._not_before = time.time() + (asked if asked is not None else backing_off * (1 if is_throttled else 0.1))
        if (asked and self._not_before > self._ends_at) or self._refusals >= _MOST_REFUSALS_IN_A_ROW:
            raise Resting(self._not_before)
        return response


def _retry_after(response: Response) -> float | None:
    try:
        written = (response.headers.get("Retry-After") or b"").decode("latin-1")
        return Retry(retry_after_max=_LONGEST_REST).parse_retry_after(written)
    except InvalidHeader, ValueError, OverflowError:
        return None

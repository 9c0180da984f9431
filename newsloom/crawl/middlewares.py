"""What Scrapy's own middlewares leave out of staying on a site and obeying its robots.txt."""

from http import HTTPStatus
from typing import Self
from urllib.parse import urlsplit

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest, ResponseDataLossError
from scrapy.http import Response
from scrapy.robotstxt import RobotParser

from newsloom.crawl.boundary import Boundary

_LOOPBACK = {"localhost", "127.0.0.1", "::1"}


class Refused(IgnoreRequest):
    """A request that should have been possible, and was not sent. It counts as a failure."""


def cause_of(error: BaseException) -> str:
    """A download error in one short line."""
    if isinstance(error, ResponseDataLossError):
        return "the response was cut off"
    return " ".join(str(error).split())[:200].rstrip(".") or type(error).__name__


class StayOnSite:
    """Checks every request, so that redirects are held too. Scrapy's offsite filter ignores ports."""

    def __init__(self, boundary: Boundary) -> None:
        self._boundary = boundary

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(Boundary(crawler.settings.getlist("NAMED_URLS")))

    def process_request(self, request: Request) -> None:
        host = urlsplit(request.url).hostname
        if request.url not in self._boundary:
            raise Refused(f"redirects off the site, to {host}")
        if host in _LOOPBACK:
            # A proxy named in the environment cannot reach this machine's servers.
            request.meta["proxy"] = None


class RobotsManners:
    """Keeps to Crawl-delay, and keeps off a host whose robots.txt cannot be read, as RFC 9309 asks."""

    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._unreadable: dict[str, str] = {}
        crawler.signals.connect(self._robots_parsed, signals.robots_parsed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    def process_request(self, request: Request) -> None:
        if cause := self._unreadable.get(urlsplit(request.url).netloc):
            raise Refused(f"cannot read robots.txt: {cause}")

    def process_exception(self, request: Request, exception: Exception) -> None:
        if request.meta.get("is_robotstxt_request"):
            first_url = request.meta.get("redirect_urls", [request.url])[0]
            self._unreadable[urlsplit(first_url).netloc] = cause_of(exception)

    def _robots_parsed(self, robotparser: RobotParser, request: Request, response: Response) -> None:
        if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR or response.status == HTTPStatus.TOO_MANY_REQUESTS:
            self._unreadable[urlsplit(request.url).netloc] = f"HTTP {response.status}"
        elif delay := robotparser.crawl_delay(self._crawler.settings["USER_AGENT"]):
            downloader = self._crawler.engine.downloader
            host = downloader.get_slot_key(request)
            delay = max(delay, self._crawler.settings.getfloat("DOWNLOAD_DELAY"))
            # Scrapy discards an idle host's slot, and makes the next one from these settings.
            downloader.per_slot_settings[host] = {"delay": delay}
            if slot := downloader.slots.get(host):
                slot.delay = delay

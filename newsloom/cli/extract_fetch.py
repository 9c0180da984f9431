"""Fetching a page that is named by its URL."""

from datetime import datetime
from http import HTTPStatus
from importlib.metadata import version
from urllib.parse import unquote, urljoin
from urllib.request import getproxies, proxy_bypass

import urllib3

from newsloom.cluster.jobs import status_problem
from newsloom.errors import InputError
from newsloom.extractor.reader import RawPage
from newsloom.page.document import MAX_BYTES

_RETRIES = urllib3.Retry(total=None, connect=1, read=1, other=0, redirect=10, respect_retry_after_header=False)
_THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]")


def fetch(url: str) -> RawPage:
    headers = urllib3.make_headers(user_agent=f"newsloom/{version('newsloom')}", accept_encoding=True)
    try:
        with _connections(urllib3.util.parse_url(url)) as pool:
            response = pool.request("GET", url, headers=headers, retries=_RETRIES, preload_content=False)
            if response.status != HTTPStatus.OK:
                raise InputError(status_problem(response.status))
            html = response.read(MAX_BYTES + 1)
    except urllib3.exceptions.HTTPError as error:
        raise InputError(f"cannot fetch: {getattr(error, 'reason', None) or error}") from error
    for hop in response.retries.history if response.retries else ():
        url = urljoin(url, hop.redirect_location)
    return RawPage(html, url, datetime.now().astimezone())


def _connections(url: urllib3.util.Url) -> urllib3.PoolManager:
    """Through the proxy that the environment names, which urllib3 does not look for."""
    named = getproxies().get(url.scheme or "")
    if not named or url.host in _THIS_MACHINE or proxy_bypass(url.host or ""):
        return urllib3.PoolManager()
    try:
        proxy = urllib3.util.parse_url(named if "://" in named else f"http://{named}")
    except urllib3.exceptions.LocationParseError:  # Its message would repeat the password.
        raise InputError(f"{url.scheme}_proxy is not a URL") from None
    login = urllib3.make_headers(proxy_basic_auth=proxy.auth and unquote(proxy.auth))
    return urllib3.ProxyManager(proxy._replace(auth=None).url, proxy_headers=login)

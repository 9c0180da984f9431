"""Who may ask: not another site in the user's browser, and nobody without the token if there is one."""

import base64
import hmac
import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from newsloom.service.replies import error_reply
from newsloom.service.settings import TOKEN_VARIABLE

# On every reply that does not set its own.
_BROWSER_RULES = {
    "content-security-policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'self'",
    "x-frame-options": "SAMEORIGIN",
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


class AccessGuard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_rules(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _BROWSER_RULES.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope["method"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_with_rules)

    def _refusal(self, method: str, headers: Headers) -> Response | None:
        if _is_from_another_site(headers) and not _follows_a_link(method, headers):
            return error_reply(403, "pages of other sites may not call this service")
        if self._token is None:
            # A site that points its own name at 127.0.0.1 is of the same origin, but has to send that name.
            if not _names_loopback(headers.get("host", "")):
                return error_reply(403, f"ask for localhost or 127.0.0.1; any other name needs {TOKEN_VARIABLE} set")
        elif not hmac.compare_digest(_offered_token(headers.get("authorization", "")), self._token.encode()):
            message = "send the token as `Authorization: Bearer TOKEN`, or as the password of any user"
            return error_reply(401, message, {"www-authenticate": 'Basic realm="newsloom", charset="UTF-8"'})
        return None


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False


def _names_loopback(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return False
    return name == "localhost" or is_loopback(name)


def _is_from_another_site(headers: Headers) -> bool:
    """Another port of the same host counts. Browsers send Sec-Fetch-Site only to HTTPS and to loopback."""
    if relation := headers.get("sec-fetch-site"):
        return relation not in ("same-origin", "none")
    origin = headers.get("origin")
    return origin is not None and origin.partition("://")[2].lower() != headers.get("host", "").lower()


def _follows_a_link(method: str, headers: Headers) -> bool:
    """The site that holds the link cannot see what opens."""
    return (method, headers.get("sec-fetch-mode"), headers.get("sec-fetch-dest")) == ("GET", "navigate", "document")


def _offered_token(authorization: str) -> bytes:
    scheme, _, credentials = authorization.encode("latin-1").partition(b" ")
    if scheme.lower() == b"basic":
        try:
            return base64.b64decode(credentials).partition(b":")[2]
        except ValueError:
            return b""
    return credentials.strip() if scheme.lower() == b"bearer" else b""

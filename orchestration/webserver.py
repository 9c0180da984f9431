"""`dagster-webserver`, closed to other sites in the user's browser.

Dagster checks neither Host nor Origin, and runs a mutation from a plain GET. Any page that the user had open could
launch a run, with settings that send the archive to a server of its choice.
"""

from dagster_webserver import app, cli
from dagster_webserver.webserver import DagsterWebserver
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send


class _OwnPagesOnly:
    """Other sites may link here, and no more. It covers WebSockets, which browsers let any site open."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_refused = scope["type"] != "lifespan" and _is_foreign(Headers(scope=scope))
        answer = PlainTextResponse("Pages of other sites may not call Dagster.", 403) if is_refused else self._app
        await answer(scope, receive, send)


def _is_foreign(headers: Headers) -> bool:
    if "origin" in headers:
        return headers["origin"].partition("://")[2] != headers.get("host")
    # An image or a script is fetched without an Origin.
    return headers.get("sec-fetch-site") in ("cross-site", "same-site") and headers.get("sec-fetch-dest") != "document"


class _GuardedWebserver(DagsterWebserver):
    def build_middleware(self) -> list[Middleware]:
        hosts = Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
        return [hosts, Middleware(_OwnPagesOnly), *super().build_middleware()]


if __name__ == "__main__":
    app.DagsterWebserver = _GuardedWebserver  # type: ignore[misc]  # Its command has no setting for middleware.
    cli.main()

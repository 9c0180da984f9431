"""How much may be asked: the size of a body, the time it takes to arrive, and the requests at once."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from newsloom.service.replies import error_reply
from newsloom.service.settings import Settings

# These must answer most of all when the service is overloaded.
_ALWAYS_ANSWERED = ("/health", "/metrics")
_LARGEST_BODIES_HELD = 8


class Limits:
    """A request takes its place only once its body is whole, so slow senders keep nobody out."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._requests = 0
        self._bytes_held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in _ALWAYS_ANSWERED:
            return await self._app(scope, receive, send)
        request, body = Request(scope, receive), bytearray()
        try:
            _require_uncompressed(request.headers.get("content-encoding", ""))
            self._require_size(int(request.headers.get("content-length", 0)))
            self._require_room()
            await self._read(request, body)
            self._require_room()
            await self._admit(scope, _replaying(body, receive), send)
        except HTTPException as refusal:
            await error_reply(refusal.status_code, refusal.detail, refusal.headers)(scope, receive, send)
        except ClientDisconnect:
            pass
        except asyncio.CancelledError:  # By a second Ctrl-C. uvicorn would print a traceback for each request.
            await error_reply(503, "the service is stopping")(scope, receive, send)
        finally:
            self._bytes_held -= len(body)

    async def _read(self, request: Request, body: bytearray) -> None:
        seconds = self._settings.arrival_seconds
        try:
            async with asyncio.timeout(seconds):
                async for chunk in request.stream():
                    self._require_size(len(body) + len(chunk))
                    self._require_room(len(chunk))
                    body += chunk
                    self._bytes_held += len(chunk)
        except TimeoutError:
            raise HTTPException(408, f"the body did not arrive within {seconds:g} s", {"connection": "close"}) from None

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._requests += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._requests -= 1

    def _require_size(self, size: int) -> None:
        if size > self._settings.max_bytes:
            raise HTTPException(413, f"the body is past the limit of {self._settings.max_bytes:,} bytes")

    def _require_room(self, more_bytes: int = 0) -> None:
        too_many_bytes = self._bytes_held + more_bytes > _LARGEST_BODIES_HELD * self._settings.max_bytes
        if too_many_bytes or self._requests >= self._settings.capacity:
            raise HTTPException(503, "the service is overloaded; try again shortly", {"retry-after": "1"})


def _require_uncompressed(coding: str) -> None:
    """Its size would say nothing of the memory that it takes."""
    if coding.strip().lower() not in ("", "identity"):
        raise HTTPException(
            415, "send the body uncompressed, with no Content-Encoding", {"accept-encoding": "identity"}
        )


def _replaying(body: bytearray, receive: Receive) -> Receive:
    unread = [body]

    async def replay() -> Message:
        return {"type": "http.request", "body": bytes(unread.pop())} if unread else await receive()

    return replay

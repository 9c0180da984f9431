"""uvicorn's HTTP connection, with the time limit that it lacks."""

import asyncio
from typing import Any

# Not httptools, which would keep a header of any length in memory.
from uvicorn.protocols.http.h11_impl import H11Protocol


class TimedConnection(H11Protocol):
    """Closed unless a request's headers are whole within `seconds` of its opening, or of its last reply.

    uvicorn's own timer starts only after a reply, and any byte stops it.
    """

    _timer: asyncio.TimerHandle | None = None

    def __init__(self, seconds: float, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._seconds = seconds

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_request()

    def on_response_complete(self) -> None:
        self._expect_request()  # First, since uvicorn goes straight on to a request that is waiting.
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def _expect_request(self) -> None:
        last_request = self.cycle

        def close_if_none_came() -> None:
            if self.cycle is last_request:
                self.transport.close()

        self._stop_timer()
        self._timer = self.loop.call_later(self._seconds, close_if_none_came)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

"""What Prometheus is told. No label takes its value from a caller, so the series stay few."""

import time
from collections.abc import Iterator
from typing import get_args

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    ProcessCollector,
    disable_created_metrics,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, InfoMetricFamily
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from newsloom.extractor.reader import Result
from newsloom.extractor.workers import Failure
from newsloom.service.reloading import Reloader, Source


class Metrics(Collector):
    def __init__(self, reloader: Reloader) -> None:
        disable_created_metrics()
        self._reloader = reloader
        self.registry = registry = CollectorRegistry()
        self.requests = Counter("newsloom_requests", "Requests answered.", ["route", "status"], registry=registry)
        self.seconds = Histogram("newsloom_request_duration_seconds", "Time to answer.", ["route"], registry=registry)
        self.in_progress = Gauge("newsloom_requests_in_progress", "Not yet answered.", registry=registry)
        self._pages = Counter("newsloom_pages", "Pages, by their kind or failure.", ["outcome"], registry=registry)
        ProcessCollector(registry=registry)
        registry.register(self)

    def count_page(self, outcome: Result | Failure) -> None:
        self._pages.labels(outcome.kind).inc()

    def collect(self) -> Iterator[Metric]:
        reloader = self._reloader
        yield InfoMetricFamily("newsloom_bundle", "The bundle that serves.", {"digest": reloader.serving.digest})
        yield GaugeMetricFamily("newsloom_sites", "Site files in use.", len(reloader.serving.sites))
        yield CounterMetricFamily("newsloom_reloads", "Changes of champion or site files taken up.", reloader.reloads)
        stale = GaugeMetricFamily("newsloom_stale", "1 while the newest fails to load.", labels=["source"])
        for source in get_args(Source):
            stale.add_metric([source], source in reloader.faults)
        yield stale


class Measured:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = time.perf_counter()

        def count(status: int) -> None:
            route = getattr(scope.get("route"), "path", "unrouted")
            self._metrics.requests.labels(route, status).inc()
            self._metrics.seconds.labels(route).observe(time.perf_counter() - started)

        async def send_counted(message: Message) -> None:
            if message["type"] == "http.response.start":
                count(message["status"])
            await send(message)

        with self._metrics.in_progress.track_inprogress():
            try:
                await self._app(scope, receive, send_counted)
            except Exception:
                count(500)
                raise

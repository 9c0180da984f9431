"""How the service is doing, for a load balancer and for Prometheus."""

from typing import Literal

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from pydantic import BaseModel, Field

from newsloom.service.dependencies import TheService
from newsloom.service.description import ACCESS_REPLIES
from newsloom.service.reloading import Source

router = APIRouter(tags=["status"], responses=ACCESS_REPLIES)


class Health(BaseModel):
    status: Literal["ok", "stale"] = Field(description="A stale service still extracts, with what last loaded.")
    bundle: str = Field(description="The digest of the bundle that serves.")
    sites: int = Field(description="Site files in use.")
    workers: int
    faults: dict[Source, str] = Field(description="Why the newest model or site files failed to load.")


@router.get("/health")
async def health(service: TheService) -> Health:
    """Answers as soon as the service can extract, and also when it is overloaded."""
    reloader = service.reloader
    return Health(
        status="stale" if reloader.faults else "ok",
        bundle=reloader.serving.digest,
        sites=len(reloader.serving.sites),
        workers=service.settings.workers,
        faults=reloader.faults,
    )


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(service: TheService) -> PlainTextResponse:
    """Requests, pages and reloads, in Prometheus's text format."""
    return PlainTextResponse(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

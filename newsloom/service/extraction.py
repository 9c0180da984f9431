"""Pages in, records out: one as a request's body, or a batch as JSON."""

import asyncio
import base64
import re
from datetime import datetime
from email.message import Message
from typing import Annotated, Any, Self

from fastapi import APIRouter, HTTPException, Query, Request
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from newsloom.extractor.reader import RawPage, Reading
from newsloom.extractor.workers import Failure
from newsloom.service.dependencies import NowServing, TheService
from newsloom.service.description import EXAMPLE_PAGE, PAGE_AS_BODY, BatchResults, Extracted, replies
from newsloom.service.errors import STATUS_OF_FAILURE, succeeded
from newsloom.service.replies import Json
from newsloom.store.corpus_cells import iso_time

_MOST_PAGES = 256
_LONGEST_TIME = 100

router = APIRouter(tags=["extraction"])


def _time(written: Any) -> datetime | None:
    if len(text := str(written or "")) > _LONGEST_TIME:
        raise ValueError("too long to be a time")
    # In a query, the + of an offset arrives as a space unless it was escaped.
    restored = re.sub(r"(:\d\d(?:\.\d+)?) (?=\d\d(?::?\d\d)?$)", r"\1+", text)
    return datetime.fromisoformat(time) if (time := iso_time(restored)) else None


def _from_base64(text: bytes) -> bytes:
    """In either alphabet. pydantic's own type would drop the characters that it does not know, and garble the page."""
    try:
        return base64.b64decode(b"".join(text.split()).replace(b"-", b"+").replace(b"_", b"/"), validate=True)
    except ValueError:
        raise ValueError("not Base64") from None


def _known_charset(name: str) -> str:
    try:
        b"<".decode(name, errors="replace")
    except LookupError, ValueError:
        raise ValueError(f"unknown charset {name!r}") from None
    return name


class AboutPage(BaseModel):
    model_config = ConfigDict(extra="forbid")

    url: str | None = Field(None, description="Where the page came from. It is never fetched.")
    fetched_at: Annotated[datetime | None, BeforeValidator(_time)] = Field(
        None, description="When the page was fetched, for dates like 'yesterday'."
    )
    kind: Reading = Field("auto", description="What to read the page as; `auto` goes by what it appears to be.")


class BatchPage(AboutPage):
    """Give either `html` or `html_base64`."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"html": EXAMPLE_PAGE, "url": "https://example.org/a"}]})

    html: str | None = Field(None, description="The page as text.")
    html_base64: Annotated[bytes, AfterValidator(_from_base64)] | None = Field(
        None, description="The page's bytes, as they were fetched."
    )
    encoding: Annotated[str, AfterValidator(_known_charset)] | None = Field(
        None, description="The charset of `html_base64`, if you are sure of it."
    )

    @model_validator(mode="after")
    def _has_one_page(self) -> Self:
        if (self.html is None) == (self.html_base64 is None):
            raise ValueError("give either html or html_base64")
        return self

    def raw(self) -> RawPage:
        return RawPage(self.html or self.html_base64 or "", self.url, self.fetched_at, self.encoding)


class Batch(BaseModel):
    model_config = ConfigDict(extra="forbid")

    pages: list[BatchPage] = Field(max_length=_MOST_PAGES)


@router.post("/extract", response_model=Extracted, responses=replies(422, 500, 504), openapi_extra=PAGE_AS_BODY)
async def extract(
    request: Request, about: Annotated[AboutPage, Query()], serving: NowServing, service: TheService
) -> Json:
    """Extract the page that is the request's body.

    A `charset` in the Content-Type header is obeyed. Without one, the bytes decide.
    """
    raw = RawPage(await request.body(), about.url, about.fetched_at, _charset(request.headers.get("content-type", "")))
    outcome = await serving.read(raw, about.kind)
    service.metrics.count_page(outcome)
    return Json(succeeded(outcome).to_dict(), headers={"newsloom-bundle": serving.digest})


@router.post("/extract/batch", response_model=BatchResults, responses=replies(400, 422))
async def extract_batch(batch: Batch, serving: NowServing, service: TheService) -> Json:
    """Extract several pages. The results keep their order, and a page that fails costs only its own."""
    # A few at a time, so that other callers' pages do not wait behind the whole batch.
    turns = asyncio.Semaphore(2 * service.settings.workers)

    async def result_of(page: BatchPage) -> dict[str, Any]:
        async with turns:
            outcome = await serving.read(page.raw(), page.kind)
        service.metrics.count_page(outcome)
        if isinstance(outcome, Failure):
            return {"error": outcome.message, "status": STATUS_OF_FAILURE[outcome.kind]}
        return outcome.to_dict()

    results = await asyncio.gather(*map(result_of, batch.pages))
    return Json({"results": results}, headers={"newsloom-bundle": serving.digest})


def _charset(content_type: str) -> str | None:
    header = Message()
    header["content-type"] = content_type
    if header.get_content_maintype() == "multipart":
        raise HTTPException(415, "send the page itself as the body, as `curl --data-binary @page.html` does")
    try:
        return _known_charset(name) if (name := header.get_content_charset()) else None
    except ValueError as error:
        raise HTTPException(415, str(error)) from None

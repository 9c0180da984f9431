"""What the OpenAPI description says beyond the routes' parameters. No reply passes through these models."""

from dataclasses import fields
from typing import Any, Literal

from fastapi import FastAPI
from pydantic import BaseModel, ConfigDict, Field, create_model

from newsloom import records, selection
from newsloom.selection.article import RECORD_VERSION
from newsloom.store.record import StoredPost

Replies = dict[int | str, dict[str, Any]]

SUMMARY = "Turns news and forum pages into structured records. It fetches nothing: the caller sends the page."
EXAMPLE_PAGE = "<h1>Bridge opens</h1><p>By Ann Lee, 4 May 2024</p><p>The new bridge opened on Saturday.</p>"
PAGE_AS_BODY = {
    "requestBody": {
        "required": True,
        "description": "The page's bytes, as they were fetched.",
        "content": {"text/html": {"schema": {"type": "string"}, "example": EXAMPLE_PAGE}},
    }
}

_MEANINGS = {
    400: "The body cannot be read as JSON.",
    401: "The service has a token, and the request does not.",
    403: "The request came from another site's page, or named a host that is not loopback.",
    408: "The body took too long to arrive.",
    413: "The body is past the size limit.",
    415: "The body is compressed, or its type or charset cannot be read.",
    422: "A parameter is wrong, or the page is not HTML or has too many elements.",
    500: "The page killed its worker.",
    503: "The service is overloaded, and Retry-After says when to try again; or something that it needs is down.",
    504: "The page took longer than the deadline.",
}


def _as_in_to_dict(result: type, **more: Any) -> Any:
    own: dict[str, Any] = {field.name: field.type for field in fields(result) if field.name != "paragraphs"}
    own["version"] = Literal[RECORD_VERSION]
    return create_model(result.__name__, **own, **more)


Extracted: Any = (
    _as_in_to_dict(selection.Article, body=(str, Field(description="The paragraphs, one to a line.")))
    | _as_in_to_dict(records.Thread)
    | _as_in_to_dict(records.Listing)
)


class Error(BaseModel):
    error: str = Field(description="What went wrong, in words.")


class FailedPage(Error):
    status: int = Field(description="What POST /extract would have answered.")


class BatchResults(BaseModel):
    results: list[Extracted | FailedPage]


class StoredRecord(BaseModel):
    """As `newsloom export` writes it. Only a thread has `posts`, and only an article `authors` and `body`."""

    model_config = ConfigDict(extra="allow")

    id: str
    site: str
    url: str
    kind: Literal["article", "thread"]
    language: str | None
    title: str | None
    published: str | None
    authors: list[str] = []
    body: str = ""
    posts: list[StoredPost] = []
    story: str | None = Field(description="Shared by a group of duplicates.")
    revision: int
    bundle: str
    fetched_at: str


class RecordsPage(BaseModel):
    records: list[StoredRecord]
    after: int = Field(description="Send it back for the next page, or later for what has been stored since.")
    more: bool = Field(description="Whether a next page exists already.")


def _described(*statuses: int) -> Replies:
    return {status: {"model": Error, "description": _MEANINGS[status]} for status in sorted(statuses)}


ACCESS_REPLIES = _described(401, 403)


def replies(*own: int) -> Replies:
    """A route's own errors, with those of the guards."""
    return _described(401, 403, 408, 413, 415, 503, *own)


def declare_token(app: FastAPI) -> None:
    """FastAPI knows only of the checks that routes make, and the token is checked before any route."""
    schemes = {scheme: {"type": "http", "scheme": scheme} for scheme in ("bearer", "basic")}
    description = app.openapi()
    description["components"]["securitySchemes"] = schemes
    description["security"] = [{scheme: []} for scheme in schemes]

"""From what went wrong to a status and a message."""

from http import HTTPStatus
from json import JSONDecodeError

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from newsloom.errors import NewsloomError
from newsloom.extractor.worker_process import Failure, WorkerError
from newsloom.service.replies import error_reply
from newsloom.service.serving import LanguageModelError
from newsloom.store.database import StoreError

STATUS_OF_FAILURE = {"error": 422, "died": 500, "timeout": 504}

_FAULTS_NAMED = 5


def succeeded[Answer](outcome: Answer | Failure) -> Answer:
    """A worker's answer. Its failure ends the request."""
    if isinstance(outcome, Failure):
        raise HTTPException(STATUS_OF_FAILURE[outcome.kind], outcome.message)
    return outcome


def answer_errors_as_json(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        message = error.detail
        if message == HTTPStatus(error.status_code).phrase:  # The router's own, which says no more than the status.
            message = f"there is no route {request.method} {request.url.path}; GET /openapi.json lists them"
        return error_reply(error.status_code, message, error.headers)

    @app.exception_handler(NewsloomError)
    async def explained(_: Request, error: NewsloomError) -> Response:
        return error_reply(503 if isinstance(error, StoreError | WorkerError | LanguageModelError) else 422, str(error))

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        if isinstance(error.body, bytes):
            return error_reply(415, "send JSON, with the header `Content-Type: application/json`")
        if isinstance(cause := error.__cause__, JSONDecodeError):
            return error_reply(400, f"the body is not valid JSON: {cause}")
        # FastAPI's own reply repeats the input, which may be megabytes of pages.
        faults = (
            f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()[:_FAULTS_NAMED]
        )
        return error_reply(422, "; ".join(faults))

    @app.exception_handler(Exception)
    async def unforeseen(_: Request, error: Exception) -> Response:
        return error_reply(500, f"an unexpected {type(error).__name__}; the service's log has the details")

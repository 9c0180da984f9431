"""vLLM as an OpenAI-compatible server."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http import HTTPStatus
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

import urllib3
from pydantic import AliasChoices, AliasPath, BaseModel, Field, ValidationError

from newsloom.errors import InputError, NewsloomError
from newsloom.llm.adapter import Adapter
from newsloom.llm.backends import BackendDownError, Request
from newsloom.progress import log

_KEY_VARIABLE = "NEWSLOOM_LLM_API_KEY"
_CONNECT_SECONDS = 3
# vLLM answers 503 while its queue is full, and a gateway 429 or 502. A timeout is too costly to risk twice.
_RETRY = urllib3.Retry(
    total=3,
    connect=0,
    read=0,
    other=0,
    allowed_methods=None,
    status_forcelist=(HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE),
    backoff_factor=0.2,
    raise_on_status=False,
    respect_retry_after_header=False,
)


class _Model(BaseModel):
    id: str
    root: str | None = None
    max_model_len: int | None = None


class _Models(BaseModel):
    """The base model comes first, and adapters after it."""

    data: list[_Model] = Field(min_length=1)


class _Completion(BaseModel):
    text: str = Field(validation_alias=AliasPath("choices", 0, "text"))


class _Refusal(BaseModel):
    message: str = Field(validation_alias=AliasChoices(AliasPath("error", "message"), "detail"))


class ServerBackend:
    def __init__(
        self, url: str, base_model: str, adapter: Adapter | None, context_tokens: int, batch_size: int, timeout: float
    ) -> None:
        self._base_model, self._adapter = base_model, adapter
        self._context_tokens, self._batch_size = context_tokens, batch_size
        self._url, credentials = _split(url)
        self._http = urllib3.PoolManager(
            # The server drops an idle connection after seconds, and a request that met that would pass for an outage.
            headers=credentials | {"connection": "close"},
            maxsize=batch_size,
            retries=_RETRY,
            timeout=urllib3.Timeout(connect=_CONNECT_SECONDS, read=timeout),
        )

    def complete(self, requests: Sequence[Request]) -> list[str]:
        # Asked each time, since a server that has restarted may hold another model, and no adapter.
        model = self._served_name()
        # A grammar belongs to a request, so each page is one, and the server batches those in flight.
        with ThreadPoolExecutor(self._batch_size) as pool:
            return list(pool.map(partial(self._complete, model), requests))

    def _complete(self, model: str, request: Request) -> str:
        body = {
            "model": model,
            "prompt": request.prompt,
            "max_tokens": min(request.max_tokens, self._context_tokens - len(request.prompt)),
            # Whatever is not stated comes from the model's own settings, and an answer repeats what it has read.
            "temperature": 0,
            "repetition_penalty": 1,
            "presence_penalty": 0,
            "frequency_penalty": 0,
            "structured_outputs": {"regex": request.grammar},
        }
        reply = self._call("POST", "completions", body)
        if reply.status == HTTPStatus.BAD_REQUEST:  # As for a grammar that takes too long to compile.
            log.warning("%s refused a page: %s", self._url, _cause(reply))
            return ""
        return self._content(reply, _Completion).text

    def _served_name(self) -> str:
        base, *others = self._models()
        if _short(self._base_model) not in (_short(base.id), _short(base.root or "")):
            raise NewsloomError(f"{self._url} serves {base.id}, but the answers need {self._base_model}.")
        if base.max_model_len and base.max_model_len < self._context_tokens:
            raise NewsloomError(
                f"{self._url} has room for {base.max_model_len} tokens, which would cut answers short. "
                f"Start it with --max-model-len {self._context_tokens}"
            )
        if not self._adapter:
            return base.id
        if all(model.id != self._adapter.name for model in others):
            self._load(self._adapter)
        return self._adapter.name

    def _models(self) -> list[_Model]:
        reply = self._call("GET", "models")
        if reply.status == HTTPStatus.NOT_FOUND:
            raise NewsloomError(f"{self._url} is not a vLLM server: it has no /v1/models.")
        return self._content(reply, _Models).data

    def _load(self, adapter: Adapter) -> None:
        reply = self._call("POST", "load_lora_adapter", {"lora_name": adapter.name, "lora_path": str(adapter.folder)})
        if reply.status in _RETRY.status_forcelist:
            raise BackendDownError(f"{self._url} answered {_cause(reply)}")
        # It also refuses an adapter that another client has just loaded.
        if reply.status != HTTPStatus.OK and all(model.id != adapter.name for model in self._models()):
            raise NewsloomError(
                f"{self._url} does not hold the adapter and would not load it ({_cause(reply)}). Start it with "
                f"--enable-lora --max-lora-rank {adapter.vllm_rank} --lora-modules {adapter.name}={adapter.folder}"
            )

    def _call(self, method: str, path: str, body: dict[str, Any] | None = None) -> urllib3.BaseHTTPResponse:
        try:
            reply = self._http.request(method, f"{self._url}/v1/{path}", json=body, redirect=False)
        except urllib3.exceptions.HTTPError as error:
            cause = type(getattr(error, "reason", error)).__name__
            raise BackendDownError(f"{self._url} did not answer ({cause})") from error
        if reply.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise NewsloomError(f"{self._url} refused the request (HTTP {reply.status}); set {_KEY_VARIABLE}.")
        return reply

    def _content[Content: BaseModel](self, reply: urllib3.BaseHTTPResponse, shape: type[Content]) -> Content:
        if reply.status != HTTPStatus.OK:
            raise BackendDownError(f"{self._url} answered HTTP {reply.status}")
        try:
            return shape.model_validate_json(reply.data)
        except ValidationError as error:
            raise BackendDownError(f"{self._url} did not answer as vLLM does") from error


def _split(url: str) -> tuple[str, dict[str, str]]:
    """The server's address, which messages and records may show, and the headers that hold any secret."""
    try:
        address = urllib3.util.parse_url(url)
    except urllib3.exceptions.LocationParseError:
        address = urllib3.util.Url()
    if not address.host or address.query or address.fragment or "@" in (address.path or ""):
        raise InputError(f"A server's URL is such as http://host:8000, and its key goes in {_KEY_VARIABLE}.")
    headers = urllib3.make_headers(basic_auth=address.auth and unquote(address.auth, "latin-1"))
    if key := os.environ.get(_KEY_VARIABLE, "").strip():
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{_KEY_VARIABLE} holds a character that cannot be part of a key.")
        headers["authorization"] = f"Bearer {key}"
    return address._replace(auth=None).url.rstrip("/").removesuffix("/v1"), headers


def _cause(reply: urllib3.BaseHTTPResponse) -> str:
    try:
        return f"HTTP {reply.status}: {_Refusal.model_validate_json(reply.data).message}"
    except ValidationError:
        return f"HTTP {reply.status}"


def _short(model: str) -> str:
    """A hub name and a local copy of it end alike."""
    return PurePosixPath(model).name.lower()

"""vLLM as an OpenAI-compatible server."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from pathlib import PurePosixPath
from typing import Any

import urllib3

from newsloom.errors import NewsloomError
from newsloom.llm.adapter import Adapter
from newsloom.llm.backends import BackendDownError, Request

_CONNECT_SECONDS = 3


class ServerBackend:
    def __init__(self, url: str, base_model: str, adapter: Adapter | None, batch_size: int, timeout: float) -> None:
        address = urllib3.util.parse_url(url)
        self._url = address._replace(auth=None).url.rstrip("/").removesuffix("/v1")
        self._base_model, self._adapter, self._batch_size = base_model, adapter, batch_size
        headers = urllib3.make_headers(basic_auth=address.auth)
        if key := os.environ.get("NEWSLOOM_LLM_API_KEY"):
            headers["authorization"] = f"Bearer {key}"
        self._http = urllib3.PoolManager(
            headers=headers,
            maxsize=batch_size,
            retries=False,
            timeout=urllib3.Timeout(connect=_CONNECT_SECONDS, read=timeout),
        )

    def complete(self, requests: Sequence[Request]) -> list[str]:
        # Asked each time, since a server that has restarted may hold another model, and no adapter.
        model = self._served_name()
        # A grammar belongs to a request, so each page is one, and the server batches those in flight.
        with ThreadPoolExecutor(self._batch_size) as pool:
            return list(pool.map(lambda request: self._complete(model, request), requests))

    def _complete(self, model: str, request: Request) -> str:
        body = {
            "model": model,
            "prompt": request.prompt,
            "max_tokens": request.max_tokens,
            "temperature": 0,
            "repetition_penalty": 1,
            "structured_outputs": {"regex": request.grammar},
        }
        reply = self._call("POST", "completions", body)
        # One page that the server will not take, as too long, is that page's loss alone.
        return "" if reply.status == HTTPStatus.BAD_REQUEST else str(self._json(reply)["choices"][0]["text"])

    def _served_name(self) -> str:
        models = self._json(self._call("GET", "models"))["data"]
        base = next(model for model in models if not model.get("parent"))
        if _short(self._base_model) not in (_short(base["id"]), _short(base.get("root") or "")):
            raise NewsloomError(f"{self._url} serves {base['id']}, but the answers need {self._base_model}.")
        if not self._adapter:
            return str(base["id"])
        name, folder = self._adapter.name, self._adapter.folder
        if all(model["id"] != name for model in models):
            reply = self._call("POST", "load_lora_adapter", {"lora_name": name, "lora_path": str(folder)})
            if reply.status != HTTPStatus.OK:
                raise NewsloomError(
                    f"{self._url} does not hold the adapter and would not load it (HTTP {reply.status}). Start it with "
                    f"--enable-lora --max-lora-rank {self._adapter.card.rank} --lora-modules {name}={folder}"
                )
        return name

    def _call(self, method: str, path: str, body: dict[str, Any] | None = None) -> urllib3.BaseHTTPResponse:
        try:
            return self._http.request(method, f"{self._url}/v1/{path}", json=body)
        except urllib3.exceptions.HTTPError as error:
            raise BackendDownError(f"{self._url} did not answer ({type(error).__name__})") from error

    def _json(self, reply: urllib3.BaseHTTPResponse) -> Any:
        if reply.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise NewsloomError(f"{self._url} refused the request (HTTP {reply.status}); set NEWSLOOM_LLM_API_KEY.")
        if reply.status != HTTPStatus.OK:
            raise BackendDownError(f"{self._url} answered HTTP {reply.status}")
        try:
            return reply.json()
        except ValueError as error:
            raise BackendDownError(f"{self._url} did not answer in JSON") from error


def _short(model: str) -> str:
    """A hub name and a local copy of it end alike."""
    return PurePosixPath(model).name.lower()

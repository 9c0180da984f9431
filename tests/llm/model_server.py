"""A small server that speaks the part of vLLM's protocol that newsloom uses, with a real model behind it."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from newsloom.llm.adapter import Adapter
from newsloom.llm.backends import Request
from newsloom.llm.backends.transformers import TransformersBackend

_DEFAULTS = {
    "loads_adapters": True,
    # Another client loads each adapter a moment sooner.
    "has_rival": False,
    "obeys_grammar": True,
    "max_model_len": 4096,
    # Of every reply.
    "status": None,
    # The statuses with which the next completions are refused.
    "refusals": (),
}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.authorization = self.headers["authorization"]
        if self.path != "/v1/models":
            return self._reply({"detail": "Not Found"}, 404)
        base, *adapters = self.server.models
        cards = [{"id": name, "parent": base, "max_model_len": None} for name in adapters]
        return self._reply({"data": [{"id": base, "parent": None, "max_model_len": self.server.max_model_len}, *cards]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        {"/v1/load_lora_adapter": self._load, "/v1/completions": self._complete}[self.path](body)

    def _load(self, body):
        if not self.server.loads_adapters:
            return self._reply({"detail": "Not Found"}, 404)
        self.server.models[body["lora_name"]] = Adapter.load(Path(body["lora_path"]))
        return self._refuse(400, "It has been loaded.") if self.server.has_rival else self._reply("")

    def _complete(self, body):
        if status := next(self.server.refusals, None):
            return self._refuse(status, "Not this one.")
        if len(body["prompt"]) + body["max_tokens"] > self.server.max_model_len:
            return self._refuse(400, "Too long.")
        self.server.completions += 1
        grammar = body["structured_outputs"]["regex"] if self.server.obeys_grammar else "[a-z ]{9}"
        backend = TransformersBackend(self.server.base_model, self.server.models[body["model"]], batch_size=1)
        [text] = backend.complete([Request(body["prompt"], grammar, body["max_tokens"])])
        return self._reply({"choices": [{"text": text}]})

    def _refuse(self, status, message):
        self._reply({"error": {"message": message, "code": status}}, status)

    def _reply(self, body, status=200):
        self.send_response(self.server.status or status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@contextmanager
def model_server(base_model, **settings):
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        vars(server).update(_DEFAULTS | settings, base_model=base_model, models={base_model: None}, completions=0)
        server.refusals = iter(server.refusals)
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

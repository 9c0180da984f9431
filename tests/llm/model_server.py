"""A small server that speaks the part of vLLM's protocol that newsloom uses, with a real model behind it."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from newsloom.llm.adapter import Adapter
from newsloom.llm.backends import Request
from newsloom.llm.backends.transformers import TransformersBackend


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        base = self.server.base_model
        self._reply({"data": [{"id": name, "parent": None if name == base else base} for name in self.server.models]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.path == "/v1/load_lora_adapter":
            if self.server.loads_adapters:
                self.server.models[body["lora_name"]] = Adapter.load(Path(body["lora_path"]))
            return self._reply("", 200 if self.server.loads_adapters else 404)
        self.server.completions += 1
        grammar = body["structured_outputs"]["regex"] if self.server.obeys_grammar else "[a-z ]{9}"
        backend = TransformersBackend(self.server.base_model, self.server.models[body["model"]], batch_size=1)
        [text] = backend.complete([Request(body["prompt"], grammar, body["max_tokens"])])
        return self._reply({"choices": [{"text": text}]})

    def _reply(self, body, status=200):
        self.send_response(self.server.status or status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@contextmanager
def model_server(base_model, *, loads_adapters=True, obeys_grammar=True, status=None):
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        vars(server).update(base_model=base_model, loads_adapters=loads_adapters, obeys_grammar=obeys_grammar)
        vars(server).update(models={base_model: None}, completions=0, status=status)
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

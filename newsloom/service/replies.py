"""JSON out. Every error is `{"error": message}`, as a failed page is in `newsloom extract`."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi.responses import JSONResponse


class Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        # Half a surrogate pair, which UTF-8 cannot hold, becomes its JSON escape.
        return json.dumps(content, ensure_ascii=False).encode(errors="backslashreplace")


def error_reply(status: int, message: str, headers: Mapping[str, str] | None = None) -> Json:
    return Json({"error": message}, status, headers)

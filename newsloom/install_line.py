"""The command that adds an extra to this installation."""

import json
import shlex
import sys
from importlib.metadata import distribution
from pathlib import Path


def install_line(extra: str) -> str:
    """It names the place that newsloom came from. The bare name would fetch whatever an index has under it."""
    installed = distribution("newsloom")
    by_uv = (installed.read_text("INSTALLER") or "").strip() == "uv"
    pip = ["uv", "pip", "install", "--python", sys.executable] if by_uv else [sys.executable, "-m", "pip", "install"]
    match json.loads(installed.read_text("direct_url.json") or "{}"):
        case {"url": url, "dir_info": {"editable": True}}:
            return shlex.join([*pip, "--editable", f"{Path.from_uri(url)}[{extra}]"])
        case {"url": url, "vcs_info": {"vcs": vcs, "commit_id": commit}}:
            return shlex.join([*pip, f"newsloom[{extra}] @ {vcs}+{url}@{commit}"])
        case {"url": url}:
            return shlex.join([*pip, f"newsloom[{extra}] @ {url}"])
    return f"{shlex.join([*pip, f'.[{extra}]'])}, in a copy of newsloom's source"

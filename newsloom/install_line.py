"""The command that adds an extra to this installation."""

import json
import shlex
import sys
from importlib.metadata import distribution
from urllib.parse import urlsplit
from urllib.request import url2pathname


def install_line(extra: str) -> str:
    """It names the place that newsloom came from. The bare name would fetch whatever an index has under it."""
    installed = distribution("newsloom")
    by_uv = (installed.read_text("INSTALLER") or "").strip() == "uv"
    pip = ["uv", "pip", "install", "--python", sys.executable] if by_uv else [sys.executable, "-m", "pip", "install"]
    match json.loads(installed.read_text("direct_url.json") or "{}"):
        case {"url": url, "dir_info": {"editable": True}}:
            return shlex.join([*pip, "--editable", f"{url2pathname(urlsplit(url).path)}[{extra}]"])
        case {"url": url, "vcs_info": {"vcs": vcs, "commit_id": commit}}:
            url = url.replace("file:///", "file://localhost/")  # The pip that comes with Python 3.11 wants a host.
            return shlex.join([*pip, f"newsloom[{extra}] @ {vcs}+{url}@{commit}"])
        case {"url": url}:
            return shlex.join([*pip, f"newsloom[{extra}] @ {url}"])
    return f"{shlex.join([*pip, f'.[{extra}]'])}, in a copy of newsloom's source"

"""Where a browser finds Dagster and MLflow."""

import os
from urllib.parse import urlsplit


def dagster_address() -> str:
    return f"http://127.0.0.1:{int(os.environ.get('NEWSLOOM_DAGSTER_PORT', '3000'))}"


def mlflow_port() -> int:
    return int(os.environ.get("NEWSLOOM_MLFLOW_PORT", "5000"))


def is_server(uri: str) -> bool:
    return urlsplit(uri).scheme in ("http", "https")


def mlflow_address(tracking_uri: str) -> str:
    """The user's server, less any password, or the one that `newsloom ui` starts."""
    if not is_server(tracking_uri):
        return f"http://127.0.0.1:{mlflow_port()}"
    parts = urlsplit(tracking_uri)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"

"""What a subcommand says when the libraries that it needs are not installed."""

from importlib.util import find_spec

from newsloom.errors import NewsloomError

_MODULES = {
    "crawl": ["alembic", "filelock", "isal", "scrapy", "sqlalchemy"],
    "serve": ["alembic", "fastapi", "prometheus_client", "scrapy", "uvicorn"],
    "ray": ["ray"],
    "pipeline": ["dagster", "mlflow", "torch"],
}


def require_extra(extra: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        raise NewsloomError(f"This needs the {extra} extra: pip install '.[{extra}]'")

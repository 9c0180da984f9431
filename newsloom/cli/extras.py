"""What a subcommand says when the libraries that it needs are not installed."""

from importlib.util import find_spec

from newsloom.errors import NewsloomError
from newsloom.install_line import install_line

_CRAWL = ["alembic", "filelock", "isal", "scrapy", "sqlalchemy"]
_SERVE = [*_CRAWL, "fastapi", "prometheus_client", "uvicorn"]
_BASELINES = ["gne", "jinja2", "matplotlib", "newspaper", "trafilatura"]
_PIPELINE = ["dagster", "dagster_webserver", "datasets", "datasketch", "great_expectations", "mlflow"]
_LLM = ["llguidance", "peft", "torch", "transformers"]
_MODULES = {
    "crawl": _CRAWL,
    "serve": _SERVE,
    "ray": ["ray", "pandas"],
    "baselines": _BASELINES,
    "pipeline": [*_PIPELINE, *_SERVE, *_BASELINES, *_LLM],
}


def require_extra(extra: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        raise NewsloomError(f"This needs the {extra} extra: {install_line(extra)}")

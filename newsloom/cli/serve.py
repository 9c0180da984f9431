"""`newsloom serve`: the HTTP API and the review page."""

import os
from pathlib import Path
from typing import Annotated

import typer

from newsloom.cli.extras import require_extra
from newsloom.cli.options import AdapterOption, BackendOption, LlmOption, ServingModelOption, WorkersOption
from newsloom.home import Home
from newsloom.progress import show_progress


def serve(
    host: Annotated[str, typer.Option(help="Any address but loopback needs NEWSLOOM_TOKEN.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    templates: Annotated[
        Path | None, typer.Option(help="A site file, or a folder of them. [default: the home's]", metavar="PATH")
    ] = None,
    model: ServingModelOption = None,
    adapter: AdapterOption = None,
    llm: LlmOption = None,
    backend: BackendOption = "auto",
    workers: WorkersOption = None,
    timeout: Annotated[float, typer.Option(min=0.001, help="Seconds that one page may take.")] = 30,
    max_bytes: Annotated[int, typer.Option(min=1, help="The largest request body.")] = 32_000_000,
    max_requests: Annotated[
        int | None, typer.Option(min=1, help="Requests at once, past which 503 is the answer. [default: 64 a worker]")
    ] = None,
) -> None:
    """Serve the HTTP API and the review page.

    A new champion and changed site files are taken up without a restart.
    """
    require_extra("serve")
    from newsloom.extractor.llm_setup import Llm
    from newsloom.extractor.workers import usable_cores
    from newsloom.service.server import run_server
    from newsloom.service.settings import TOKEN_VARIABLE, Settings

    settings = Settings(
        home=Home.from_environment(),
        token=os.environ.get(TOKEN_VARIABLE, "").strip() or None,
        templates=templates,
        model=model,
        llm=Llm(adapter, llm, backend),
        workers=workers or usable_cores(),
        deadline=timeout,
        max_bytes=max_bytes,
        max_requests=max_requests,
    )
    show_progress()
    run_server(settings, host, port)

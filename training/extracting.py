"""Records from the archive, by the champion: into the home's store, or on Ray into a Parquet folder."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from filelock import FileLock, Timeout

from newsloom.cli.extras import require_extra
from newsloom.errors import NewsloomError
from newsloom.extractor.llm_setup import Llm
from newsloom.extractor.registry import current_champion
from newsloom.home import Home
from newsloom.monitor.rereading import reextract
from newsloom.progress import log
from newsloom.templates.site_file import Site

_SECONDS_TO_WAIT = 300


def extract_to_store(home: Home, sites: Sequence[Site]) -> Counter[str]:
    """Runs take turns, or two with different champions would undo each other's work. None waits for long."""
    if not home.snapshots.exists():
        return Counter()
    home.locks.mkdir(exist_ok=True)
    try:
        turn = FileLock(home.locks / "rereading").acquire(_SECONDS_TO_WAIT)
    except Timeout:
        log.warning("Another run is reading the archive again. What it leaves follows at the next crawl.")
        return Counter()
    with turn:
        return reextract(home, sites)


def extract_to_parquet(
    home: Home, sites: Sequence[Site], address: str, inputs: Sequence[str], output: str, backend: str
) -> dict[str, int]:
    """Without `inputs`, the home's archive. A rerun does only what is left."""
    require_extra("ray")
    from newsloom.cluster.run import extract_on_ray

    templates = home.sites if any(site.has_templates for site in sites) else None
    model, llm = current_champion(home), Llm(backend=backend)
    counts = asdict(
        extract_on_ray(inputs or [home.snapshots], output, address, model=model, templates=templates, llm=llm)
    )
    if problems := counts.pop("problems"):
        raise NewsloomError("\n".join(problems))
    return counts

"""Records from the archive, by the champion: into the home's store, or on Ray into a Parquet folder."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from newsloom.cli.extras import require_extra
from newsloom.errors import NewsloomError
from newsloom.extractor.llm_setup import Llm
from newsloom.extractor.registry import current_champion
from newsloom.home import Home
from newsloom.monitor.rereading import reextract
from newsloom.templates.site_file import Site


def extract_to_store(home: Home, sites: Sequence[Site]) -> Counter[str]:
    """A home with no archive does not even load the champion."""
    return reextract(home, sites) if home.snapshots.exists() else Counter()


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

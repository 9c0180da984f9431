"""What a home reads its pages with: the champion, the site files' templates, and the filters."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from newsloom.extractor.cascade import outage_in
from newsloom.extractor.extractor import Extractor
from newsloom.extractor.llm_setup import Llm
from newsloom.extractor.registry import current_champion
from newsloom.home import Home
from newsloom.processing.assembly import Sheet
from newsloom.processing.filters.chain import Chain
from newsloom.store.snapshot_index import UNREAD
from newsloom.templates import Templates
from newsloom.templates.site_file import Site


class Toolkit:
    def __init__(self, extractor: Extractor, sites: Sequence[Site], chain: Chain) -> None:
        self.extractor = extractor
        self.chain = chain
        self.bundle = extractor.bundle.digest
        self._templates = {site.name: _digest_of_templates(site) for site in sites if site.has_templates}

    @classmethod
    def load(cls, home: Home, sites: Sequence[Site], model: Path | str | None = None, backend: str = "auto") -> Toolkit:
        """Without a `model`, the home's champion, or the shipped ranker until there is one."""
        chain = Chain.load(home.filters)
        templates = Templates(site for site in sites if site.has_templates)
        extractor = Extractor(templates=templates, model=model or current_champion(home), llm=Llm(backend=backend))
        return cls(extractor, sites, chain)

    def name_for(self, site: str) -> str:
        """It changes whenever the site's pages would be read differently."""
        return "+".join(filter(None, [self.bundle, self._templates.get(site)]))

    def credit_for(self, site: str, sheets: Sequence[Sheet]) -> str:
        """What is to be noted as having read these pages. If the language model was down, they are still to be read."""
        return UNREAD if any(sheet.result and outage_in(sheet.result) for sheet in sheets) else self.name_for(site)


def _digest_of_templates(site: Site) -> str:
    rules = site.model_dump_json(include={"article", "thread", "listing"}, exclude_defaults=True)
    return hashlib.sha256(rules.encode()).hexdigest()[:8]

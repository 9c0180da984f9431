"""A page as it was fetched or saved."""

import hashlib
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from newsloom.page import Page, parse_page


@dataclass(frozen=True)
class Snapshot:
    html: bytes = field(repr=False)
    site: str
    url: str | None = None
    fetched_at: datetime | None = None
    language: str | None = None
    status: int = 200

    @cached_property
    def digest(self) -> str:
        """What labels name the snapshot by."""
        return hashlib.sha256(self.html).hexdigest()

    def parse(self) -> Page:
        """As articles are read in service."""
        return parse_page(self.html, self.url, self.fetched_at, fold_menus=True)

    @property
    def name(self) -> str:
        return page_name(self.url, self.site, self.digest)


def page_name(url: str | None, site: str, digest: str) -> str:
    """What messages and reports call a page."""
    return url or f"{site} (snapshot {digest[:12]})"

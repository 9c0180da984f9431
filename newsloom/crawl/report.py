"""How the crawl of one site went."""

from dataclasses import dataclass


@dataclass
class SiteReport:
    site: str
    pages: int = 0
    """Pages stored, not counting error pages."""
    failures: int = 0
    """Requests that ended in an error status, or in no answer."""
    error: str | None = None
    """Why there are no pages, if there are none."""

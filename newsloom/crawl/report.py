"""How the crawl of one site went."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class SiteReport:
    site: str
    pages: int = 0
    """Addresses that were fetched or tried, feeds and sitemaps among them."""
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    """Stories that were fetched again, and said nothing new."""
    dropped: Counter[str] = field(default_factory=Counter)
    """Pages that gave no record, by the filter's reason."""
    failures: int = 0
    """Requests that ended in an error status, or in no answer."""
    links: int = 0
    """How many the start pages, feeds and sitemaps hold. One that has not changed counts as 1."""
    waiting: int = 0
    """Addresses that are left for the next crawl."""
    stopped: str | None = None
    """Why they are."""
    error: str | None = None
    """Why nothing could be read, if nothing could."""

    def summary(self) -> str:
        if self.error:
            return f"{self.site}: no pages: {self.error}"
        counts = {"changed": self.changed, "unchanged": self.unchanged, **self.dropped, "failed": self.failures}
        told = ", ".join([f"{self.new} new", *(f"{count} {name}" for name, count in counts.items() if count)])
        left = f"; stopped {self.stopped}, with {self.waiting} left for the next crawl" if self.stopped else ""
        return f"{self.site}: {told}{left}"

"""What a user can say about the service."""

from dataclasses import dataclass, field
from pathlib import Path

from newsloom.extractor.llm_setup import Llm
from newsloom.extractor.workers import DEADLINE, usable_cores
from newsloom.home import Home
from newsloom.page.document import MAX_BYTES

TOKEN_VARIABLE = "NEWSLOOM_TOKEN"

_REQUESTS_PER_WORKER = 64


@dataclass(frozen=True, kw_only=True)
class Settings:
    home: Home
    token: str | None = field(default=None, repr=False)

    templates: Path | None = None
    """A site file or a folder of them, in place of the home's."""
    model: str | None = None
    """As for an `Extractor`, except that the default is the champion if the home has one."""
    llm: Llm = field(default_factory=Llm)
    reload_seconds: float = 2.0

    workers: int = field(default_factory=usable_cores)
    deadline: float = DEADLINE
    """Seconds that a page may take in its worker."""
    max_bytes: int = MAX_BYTES
    arrival_seconds: float = 30.0
    """For a request's headers to arrive, and again for its body."""
    max_requests: int | None = None

    @property
    def site_files(self) -> Path:
        return self.templates or self.home.sites

    @property
    def capacity(self) -> int:
        """The requests that are worked on or wait their turn, past which the service is overloaded."""
        return self.max_requests or _REQUESTS_PER_WORKER * self.workers

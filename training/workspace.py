"""Where in the home folder each stage leaves what it derives."""

from dataclasses import dataclass
from pathlib import Path

from newsloom.errors import NewsloomError
from newsloom.home import Home


@dataclass(frozen=True)
class Workspace(Home):
    named_sites: Path | None = None

    @property
    def sites(self) -> Path:
        return self.named_sites or super().sites

    def output(self, stage: str) -> Path:
        """The stage's folder. A rerun replaces it whole."""
        return self.derived / stage

    def input(self, stage: str) -> Path:
        """The folder of a stage that must already have run."""
        if not self.output(stage).is_dir():
            raise NewsloomError(f"{self.output(stage)} does not exist yet: materialize {stage} first.")
        return self.output(stage)

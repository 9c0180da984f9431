"""Where in the home folder each stage leaves what it derives."""

from pathlib import Path

from newsloom.errors import NewsloomError
from newsloom.home import Home


class Workspace(Home):
    def output(self, stage: str) -> Path:
        """The stage's folder. A rerun replaces it whole."""
        return self.derived / stage

    def input(self, stage: str) -> Path:
        """The folder of a stage that must already have run."""
        if not self.output(stage).is_dir():
            raise NewsloomError(f"{self.output(stage)} does not exist yet: materialize {stage} first.")
        return self.output(stage)

"""The one folder under which everything is written."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def from_environment(cls) -> Self:
        return cls(Path(os.environ.get("NEWSLOOM_HOME") or ".newsloom").expanduser().resolve())

    @property
    def sites(self) -> Path:
        return self.root / "sites"

    @property
    def snapshots(self) -> Path:
        """WARC files, in a folder for each day. Append-only."""
        return self.root / "snapshots"

    @property
    def corpora(self) -> Path:
        """Copies of the corpus files that were imported. Append-only."""
        return self.root / "corpora"

    @property
    def labels(self) -> Path:
        """Batches of labels. Append-only."""
        return self.root / "labels"

    @property
    def derived(self) -> Path:
        """What a rerun rebuilds from the folders above."""
        return self.root / "derived"

    @property
    def dagster(self) -> Path:
        return self.root / "dagster"

    @property
    def artifacts(self) -> Path:
        return self.root / "artifacts"

    @property
    def tracking_uri(self) -> str:
        return os.environ.get("MLFLOW_TRACKING_URI") or f"sqlite:///{self.root / 'mlflow.db'}"

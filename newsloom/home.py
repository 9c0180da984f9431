"""The one folder under which everything is written."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import quote


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def from_environment(cls) -> Self:
        return cls(Path(os.environ.get("NEWSLOOM_HOME") or ".newsloom").expanduser().resolve())

    @property
    def sites(self) -> Path:
        named = os.environ.get("NEWSLOOM_SITES")
        return Path(named).expanduser() if named else self.root / "sites"

    @property
    def snapshots(self) -> Path:
        """WARC files, in a folder for each day. Append-only."""
        return self.root / "snapshots"

    @property
    def corpora(self) -> Path:
        """Copies of the corpus files that were imported. Append-only."""
        return self.root / "corpora"

    @property
    def filters(self) -> Path:
        return self.root / "filters.yaml"

    @property
    def proposals(self) -> Path:
        """Site files with a template for a changed layout, which wait for the user's word."""
        return self.root / "proposals"

    @property
    def locks(self) -> Path:
        return self.root / "locks"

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
        return os.environ.get("MLFLOW_TRACKING_URI") or f"sqlite:///{quote(str(self.registry_file))}"

    @property
    def registry_file(self) -> Path:
        return self.root / "mlflow.db"

    @property
    def has_registry(self) -> bool:
        """Told without MLflow, which monitoring does not need until a model has been trained."""
        return bool(os.environ.get("MLFLOW_TRACKING_URI")) or self.registry_file.exists()

    @property
    def database_url(self) -> str:
        return os.environ.get("NEWSLOOM_DATABASE_URL") or f"sqlite:///{self.root / 'newsloom.db'}"

    @property
    def database_files(self) -> list[Path]:
        """The SQLite file, unless a server holds the records."""
        url = self.database_url
        return [Path(url.removeprefix("sqlite:///"))] if url.startswith("sqlite:///") else []

"""A bundle: all that serves, promoted and rolled back as a whole."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from newsloom.files import read_yaml
from newsloom.llm.adapter import Adapter
from newsloom.llm.options import Field

MANIFEST = "bundle.json"


class _Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1] = 1
    thresholds: dict[Field, float]


@dataclass(frozen=True)
class Bundle:
    ranker: Path
    adapter: Path | None
    """Its card records the base model, and the prompt and outline versions."""
    thresholds: dict[Field, float]
    """A field goes to the language model where the ranker's confidence is below this. One left out never goes."""

    @classmethod
    def load(cls, folder: Path) -> "Bundle":
        manifest = read_yaml(folder / MANIFEST, _Manifest)
        return cls(
            folder / "ranker", folder / "adapter" if (folder / "adapter").is_dir() else None, manifest.thresholds
        )

    def save(self, folder: Path) -> None:
        shutil.copytree(self.ranker, folder / "ranker")
        if self.adapter:
            shutil.copytree(Adapter.load(self.adapter).folder, folder / "adapter")
        (folder / MANIFEST).write_text(
            _Manifest(thresholds=self.thresholds).model_dump_json(indent=1), encoding="utf-8"
        )

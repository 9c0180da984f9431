"""A bundle: all that serves, promoted and rolled back as a whole."""

import hashlib
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from newsloom.errors import InputError
from newsloom.extractor.registry import CHAMPION, fetch_champion
from newsloom.files import read_yaml
from newsloom.home import Home
from newsloom.llm.adapter import Adapter
from newsloom.ranker import SHIPPED
from newsloom.selection import FieldName

MANIFEST = "bundle.json"


class _Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1] = 1
    thresholds: dict[FieldName, float]


@dataclass(frozen=True)
class Bundle:
    ranker: Path
    adapter: Path | None
    """Its card records the base model, and the prompt and outline versions."""
    thresholds: dict[FieldName, float]
    """A field goes to the language model where the ranker's confidence is below this. One left out never goes."""

    @cached_property
    def digest(self) -> str:
        """What records name it by. A copy has the same digest, wherever it lies."""
        digest = hashlib.sha256(repr(sorted(self.thresholds.items())).encode())
        for folder in filter(None, [self.ranker, self.adapter]):
            for path in sorted(filter(Path.is_file, folder.rglob("*"))):
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:12]

    @classmethod
    def named(cls, model: Path | str | None) -> Bundle:
        """The shipped ranker, the champion, or what is in a folder: a bundle, or a ranker alone."""
        if model is None:
            return cls(SHIPPED, None, {})
        folder = fetch_champion(Home.from_environment()) if model == CHAMPION else Path(model)
        if not folder.is_dir():
            raise InputError(f"{folder}: no such folder; a model is a bundle's or a ranker's folder, or `{CHAMPION}`")
        return cls.load(folder) if (folder / MANIFEST).exists() else cls(folder, None, {})

    @classmethod
    def load(cls, folder: Path) -> Bundle:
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

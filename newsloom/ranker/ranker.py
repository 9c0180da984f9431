"""The default extractor, and the folder that keeps it."""

import gzip
import json
import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from newsloom.errors import InputError
from newsloom.page import Page
from newsloom.ranker.choices import choose
from newsloom.ranker.forest import Forest
from newsloom.ranker.reading import Reading
from newsloom.selection import Selection

SHIPPED = Path(__file__).parent / "weights"
# Raised whenever the files or the features change, since a model is only right for the features it learnt.
FORMAT_VERSION = 1
DIGEST_LENGTH = 12

_MANIFEST, _ANCHORS = "ranker.json", "anchors.npz"


def logit(chance: float) -> float:
    chance = min(max(chance, 1e-3), 1 - 1e-3)
    return math.log(chance / (1 - chance))


class Calibration(NamedTuple):
    """Platt scaling from a raw score to the chance of being right."""

    slope: float = 1.0
    intercept: float = 0.0

    def __call__(self, score: float) -> float:
        return 1 / (1 + math.exp(-self.slope * logit(score) - self.intercept))


@dataclass(frozen=True, repr=False)
class Ranker:
    forests: Mapping[str, Forest]
    calibrations: Mapping[str, Calibration] = field(default_factory=dict)
    seen: frozenset[str] = frozenset()
    """The start of the digest of every page that it learnt from."""
    anchors: bytes = b""
    """For training that continues from it: see `training.ranker.anchors`."""

    @staticmethod
    @cache
    def shipped() -> Ranker:
        return Ranker.load(SHIPPED)

    @staticmethod
    def load(folder: Path | str) -> Ranker:
        """Raises an `InputError` that names the folder and the cause."""
        folder = Path(folder)
        try:
            manifest = json.loads((folder / _MANIFEST).read_bytes())
            if manifest["version"] != FORMAT_VERSION:
                raise InputError(
                    f"{folder}: this ranker has format {manifest['version']}, and this newsloom reads format "
                    f"{FORMAT_VERSION}; train it again"
                )
            texts = {stage: gzip.decompress(_model_file(folder, stage).read_bytes()) for stage in manifest["stages"]}
            return Ranker(
                {stage: Forest(text.decode()) for stage, text in texts.items()},
                {name: Calibration(*numbers) for name, numbers in manifest["calibrations"].items()},
                frozenset(manifest["seen"].split()),
                (folder / _ANCHORS).read_bytes(),
            )
        except FileNotFoundError as error:
            raise InputError(f"{folder}: not a ranker's folder: it has no {Path(error.filename).name}") from error
        except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{folder}: the ranker cannot be read: {error}") from error

    def save(self, folder: Path | str) -> None:
        folder = Path(folder)
        folder.mkdir(parents=True, exist_ok=True)
        # Until the manifest is back, a folder that is half old and half new does not load.
        (folder / _MANIFEST).unlink(missing_ok=True)
        for stage, forest in self.forests.items():
            _model_file(folder, stage).write_bytes(gzip.compress(forest.text.encode(), mtime=0))
        (folder / _ANCHORS).write_bytes(self.anchors)
        manifest = {
            "version": FORMAT_VERSION,
            "stages": list(self.forests),
            "calibrations": dict(self.calibrations),
            "seen": " ".join(sorted(self.seen)),
        }
        (folder / _MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")

    def select(self, page: Page) -> Selection:
        reading = Reading.of(page)
        reading.score_all(self.forests)
        selection = choose(reading)
        chances = {name: self.calibrations.get(name, Calibration())(raw) for name, raw in selection.confidence.items()}
        return replace(selection, confidence=chances).unfolded(page)

    def has_seen(self, snapshot_digest: str) -> bool:
        """Whether it, or a ranker that it continued from, trained on this snapshot."""
        return snapshot_digest[:DIGEST_LENGTH] in self.seen


def _model_file(folder: Path, stage: str) -> Path:
    return folder / f"{stage}.txt.gz"

"""Labels: the right values for a snapshot, and where they came from.

They hold values and never block numbers, so they outlive any change in how pages are cut into blocks.
"""

import uuid
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from newsloom.errors import InputError
from newsloom.files import describe, replacing
from newsloom.selection import FIELDS, FieldName
from newsloom.store.snapshot import Snapshot
from newsloom.store.spool import Spool

# Least trusted first. "extractor" descends from newsloom's own answers: it may train, but never validate or test.
Origin = Literal["extractor", "site-rules", "corpus", "correction"]
_TRUST: tuple[Origin, ...] = get_args(Origin)


class Fields(BaseModel):
    """An article's four fields. None is "not labelled"; an empty value is "the page lacks it"."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    title: str | None = None
    authors: list[str] | None = None
    published: str | None = None
    body: str | None = None

    def labelled(self) -> list[FieldName]:
        return [field for field in FIELDS if getattr(self, field) is not None]

    def updated_by(self, other: "Fields") -> "Fields":
        return self.model_copy(update=other.model_dump(exclude_none=True))


class Label(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Literal[1] = 1
    kind: Literal["article"] = "article"
    snapshot: str
    origin: Origin
    # Who or what made it, in the origin's own words: a site file's name, a corpus's `label_origin`.
    made_by: str | None = None
    # False keeps the page out of every figure.
    benchmark: bool = True
    fields: Fields


@dataclass(frozen=True)
class LabelledPage:
    snapshot: Snapshot
    fields: Fields
    benchmark: bool = True


class LabelStore:
    """An append-only folder of JSON Lines batches. A label supersedes older ones of its snapshot and origin."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add(self, labels: Iterable[Label]) -> int:
        """Store the labels that say something new, all or none, and count them."""
        current = self._current()
        latest = _latest(labels)
        new = [key for key, label in latest.items() if current.get(key) != label]
        if new:
            number = len(self._batches()) + 1
            name = f"{number:06}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}-{uuid.uuid4().hex[:8]}.jsonl"
            with replacing(self._folder / name) as scratch, scratch.open("w", encoding="utf-8") as batch:
                batch.writelines(f"{latest[key].model_dump_json()}\n" for key in new)
        return len(new)

    def merged(self) -> Mapping[str, Label]:
        """One label for each snapshot, with every field from the most trusted origin that has it."""
        current, merged = self._current(), Spool[str, Label]()
        by_trust = (current[key] for key in sorted(current, key=lambda key: _TRUST.index(key[1])))
        for label in filter(lambda label: label.fields.labelled(), by_trust):
            below = merged.get(label.snapshot)
            # Our own answers must not ride into a test under a better origin's name.
            if below and below.origin != "extractor":
                label = label.model_copy(update={"fields": below.fields.updated_by(label.fields)})
            merged[label.snapshot] = label
        return merged

    def revision(self) -> str:
        """A name that changes whenever a label is added, and is empty before the first."""
        batches = self._batches()
        return batches[-1].stem if batches else ""

    def _batches(self) -> list[Path]:
        return sorted(self._folder.glob("*.jsonl"))

    def _current(self) -> Mapping[tuple[str, Origin], Label]:
        return _latest(label for batch in self._batches() for label in _read(batch))


def _latest(labels: Iterable[Label]) -> Mapping[tuple[str, Origin], Label]:
    return Spool(((label.snapshot, label.origin), label) for label in labels)


def _read(batch: Path) -> Iterator[Label]:
    with batch.open("rb") as lines:
        for number, line in enumerate(lines, start=1):
            try:
                yield Label.model_validate_json(line)
            except ValidationError as error:
                raise InputError(f"{batch}, line {number}: {describe(error)}") from error

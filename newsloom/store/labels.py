"""Labels: the right values for a snapshot, and where they came from.

They hold values and never block numbers, so they outlive any change in how pages are cut into blocks.
"""

from dataclasses import dataclass
from typing import get_args

from pydantic import BaseModel, ConfigDict

from newsloom.selection import FIELDS, FieldName
from newsloom.store.origins import Origin
from newsloom.store.snapshot import Snapshot

ORIGINS: tuple[Origin, ...] = get_args(Origin)


class Fields(BaseModel):
    """An article's four fields. None is "not labelled"; an empty value is "the page lacks it"."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    title: str | None = None
    authors: list[str] | None = None
    published: str | None = None
    body: str | None = None

    def labelled(self) -> list[FieldName]:
        return [field for field in FIELDS if getattr(self, field) is not None]

    def updated_by(self, other: Fields) -> Fields:
        return self.model_copy(update=other.model_dump(exclude_none=True))


class Label(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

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

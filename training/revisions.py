"""Whether there are labels that no training has had yet."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa

from newsloom.files import replacing
from newsloom.store.database import Database
from newsloom.store.label_store import LabelStore
from newsloom.store.labels import ORIGINS, Origin
from newsloom.store.schema import labels
from training.workspace import Workspace

_FILE = "labels-revision"
FROM_PEOPLE: tuple[Origin, ...] = ("corpus", "correction")


@dataclass(frozen=True)
class Revision:
    number: int
    made_at: datetime


def current_revision(workspace: Workspace) -> int:
    with Database(workspace) as database:
        return LabelStore(database).revision()


def read_revision(folder: Path) -> int:
    """That of the labels which a stage's folder was made from."""
    return int((folder / _FILE).read_text(encoding="utf-8"))


def write_revision(folder: Path, revision: int) -> None:
    with replacing(folder / _FILE) as scratch:
        scratch.write_text(str(revision), encoding="utf-8")


def mark_trained(workspace: Workspace, revision: int) -> None:
    write_revision(workspace.derived, revision)


def untrained_revision(workspace: Workspace, origins: tuple[Origin, ...] = ORIGINS) -> Revision | None:
    """The newest label of these origins, if it came after the last training that reached a verdict."""
    trained = read_revision(workspace.derived) if (workspace.derived / _FILE).exists() else 0
    newer = sa.select(*labels.c["number", "made_at"]).where(labels.c.number > trained, labels.c.origin.in_(origins))
    with Database(workspace) as database, database.reading() as connection:
        row = connection.execute(newer.order_by(labels.c.number.desc()).limit(1)).first()
    return Revision(*row) if row else None

"""Whether there are labels that no training has had yet."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from newsloom.files import replacing
from newsloom.store.database import Database
from newsloom.store.labels import ORIGINS, Origin
from newsloom.store.schema import labels
from training.workspace import Workspace

REVISION_FILE = "labels-revision"
FROM_PEOPLE: tuple[Origin, ...] = ("corpus", "correction")


@dataclass(frozen=True)
class Revision:
    number: int
    made_at: datetime


def labelled_revision(workspace: Workspace) -> int:
    """That of the labels in `labelled_pages`."""
    return int((workspace.input("labelled_pages") / REVISION_FILE).read_text(encoding="utf-8"))


def mark_trained(workspace: Workspace, revision: int) -> None:
    with replacing(workspace.derived / REVISION_FILE) as scratch:
        scratch.write_text(str(revision), encoding="utf-8")


def untrained_revision(workspace: Workspace, origins: tuple[Origin, ...] = ORIGINS) -> Revision | None:
    """The newest label of these origins, if it came after the last training that reached a verdict."""
    mark = workspace.derived / REVISION_FILE
    trained = int(mark.read_text(encoding="utf-8")) if mark.exists() else 0
    newer = sa.select(*labels.c["number", "made_at"]).where(labels.c.number > trained, labels.c.origin.in_(origins))
    with Database(workspace) as database, database.reading() as connection:
        row = connection.execute(newer.order_by(labels.c.number.desc()).limit(1)).first()
    return Revision(*row) if row else None

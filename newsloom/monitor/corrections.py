"""A person's word on a page: a label for the next training, which also fixes the page's record at once."""

from collections.abc import Sequence

import sqlalchemy as sa

from newsloom.monitor import review_queue
from newsloom.monitor.rereading import Rereader, Story
from newsloom.store.label_store import add_label
from newsloom.store.labels import Fields, Label
from newsloom.store.snapshot_index import mark_unread


async def correct(rereader: Rereader, snapshot: str, fields: Fields, made_by: str) -> None:
    """It replaces the snapshot's earlier correction. Without any field it withdraws that, and the page waits again."""
    label = Label(snapshot=snapshot, origin="correction", made_by=made_by, fields=fields)
    with rereader.database.writing() as connection:
        stories = add_correction(connection, label)
    for story in stories:
        await rereader.reread(*story)


def add_correction(connection: sa.Connection, label: Label) -> Sequence[Story]:
    """Gives the stories whose records are now to be made again. If that never happens, `reextract` does it."""
    add_label(connection, label)
    review_queue.set_done(connection, label.snapshot, done=bool(label.fields.labelled()))
    return mark_unread(connection, label.snapshot)

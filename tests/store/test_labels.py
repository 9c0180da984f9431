import pytest
import sqlalchemy as sa

from newsloom.store import schema
from newsloom.store.label_store import LabelStore
from newsloom.store.labels import Fields, Label


@pytest.fixture
def store(database):
    return LabelStore(database)


def label(origin="corpus", **fields):
    return Label(snapshot="abc", origin=origin, fields=Fields(**fields))


def test_a_label_that_says_nothing_new_is_not_stored_again(store):
    assert store.add([label(title="One")]) == 1
    revision = store.revision()
    assert store.add([label(title="One")]) == 0
    assert (store.revision(), store.revision(["correction"])) == (revision, 0)


def test_a_newer_label_supersedes_but_never_erases(store, database):
    for fields in ({"title": "One", "published": "0001-01-01"}, {"title": "Two"}, {"title": "One"}):
        store.add([label(**fields)])
    assert store.merged()["abc"].fields == Fields(title="One")
    with database.reading() as connection:
        kept = connection.scalars(sa.select(schema.labels.c.fields).order_by("number")).all()
    assert [fields["published"] for fields in kept] == ["0001-01-01", None, None]


def test_a_label_without_fields_withdraws_the_one_before(store):
    store.add([label("correction", title="Slip"), label("site-rules", title="Rule")])
    store.add([label("correction")])
    assert list(store.current()) == [store.merged()["abc"]] == [label("site-rules", title="Rule")]


def test_each_field_comes_from_the_most_trusted_origin_that_has_it(store):
    store.add([label("correction", authors=[]), label("site-rules", title="Rule", authors=["Editor"])])
    assert store.merged()["abc"].fields == Fields(title="Rule", authors=[])


def test_our_own_answers_do_not_fill_the_gaps_of_a_trusted_label(store):
    store.add([label("extractor", title="Guess", body="Guess"), label("corpus", title="Known")])
    assert store.merged()["abc"].fields == Fields(title="Known")

import pytest

from newsloom.errors import InputError, NewsloomError
from newsloom.store.database import Database
from newsloom.store.label_store import LabelStore
from newsloom.store.labels import Label
from tests.stories import row_of, sites_on, stories, story, write_corpus
from training.importing import import_corpus
from training.labelling import label_pages, labelled_pages
from training.revisions import read_revision, untrained_revision


def test_pages_go_to_their_sites_side_with_their_labels(workspace, label):
    summary = label()
    assert summary.pages == {"train": 12, "validation": 4, "test": 4}
    assert summary.shortage is None
    assert list(labelled_pages(workspace, "test")) == stories(train=0, validation=0)


def test_a_wire_story_stays_on_the_held_out_side_only(workspace, label):
    original = story(sites_on("test", 1)[0], paragraphs=8)
    copy = row_of(
        original, site=sites_on("train", 1)[0], url=None, body=f"{original.fields.body}\nWith our own reporting."
    )
    copy["html"] = copy["html"].replace("Daily Paper", "Other Paper")
    summary = label([*map(row_of, stories(test=0)), row_of(original), copy])
    assert summary.dropped == {"near-duplicate of a held-out or corrected page": 1}
    assert list(labelled_pages(workspace, "test")) == [original]


def test_our_own_answers_may_train_but_never_test(workspace, label):
    unlabelled = [story(sites_on(side, 1)[0], 9) for side in ("train", "test")]
    blank = dict.fromkeys(["title", "authors", "published", "body"])
    assert label([*map(row_of, stories()), *(row_of(page, **blank) for page in unlabelled)]).dropped == {"no label": 2}
    guesses = [Label(snapshot=page.snapshot.digest, origin="extractor", fields=page.fields) for page in unlabelled]
    with Database(workspace) as database:
        LabelStore(database).add(guesses)
    assert label_pages(workspace, []).pages == {"train": 13, "validation": 4, "test": 4}


def test_a_label_that_comes_while_training_is_under_way_stays_new(workspace, label):
    label()
    revision, late = read_revision(workspace.input("labelled_pages")), story("late.example")
    assert revision == untrained_revision(workspace).number
    with Database(workspace) as database:
        LabelStore(database).add([Label(snapshot=late.snapshot.digest, origin="correction", fields=late.fields)])
    label_pages(workspace, [])
    assert read_revision(workspace.input("labelled_pages")) == revision


def test_too_few_sites_are_said_and_no_training_site_is_an_error(label):
    with pytest.raises(NewsloomError, match="0 train, 0 validation, 1 test"):
        label([row_of(page) for page in stories(train=0, validation=0, test=1)])
    assert "Without a validation site" in label([row_of(page) for page in stories(validation=0)]).shortage


def test_a_corpus_with_a_bad_row_imports_nothing(workspace, tmp_path):
    corpus = write_corpus(tmp_path / "c.jsonl", [row_of(story("a.example")), {"site": "a.example"}])
    with pytest.raises(InputError, match="row 2"):
        import_corpus(corpus, workspace)
    assert not untrained_revision(workspace)
    assert not workspace.corpora.exists()


def test_importing_twice_adds_nothing(workspace, tmp_path):
    corpus = write_corpus(tmp_path / "c.jsonl", map(row_of, stories()))
    assert [import_corpus(corpus, workspace).new_labels for _ in range(2)] == [20, 0]
    assert len(list(workspace.corpora.iterdir())) == 1

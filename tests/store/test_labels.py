import pytest

from newsloom.errors import InputError
from newsloom.store.labels import Fields, Label, LabelStore


def label(origin="corpus", **fields):
    return Label(snapshot="abc", origin=origin, fields=Fields(**fields))


def test_a_label_that_says_nothing_new_is_not_stored_again(tmp_path):
    store = LabelStore(tmp_path)
    assert store.add([label(title="One")]) == 1
    revision = store.revision()
    assert store.add([label(title="One")]) == 0
    assert store.revision() == revision


def test_a_newer_label_supersedes_but_never_erases(tmp_path):
    store = LabelStore(tmp_path)
    for fields in ({"title": "One", "published": "0001-01-01"}, {"title": "Two"}, {"title": "One"}):
        store.add([label(**fields)])
    assert store.merged()["abc"].fields == Fields(title="One")
    assert "0001-01-01" in min(tmp_path.glob("*.jsonl")).read_text()


def test_each_field_comes_from_the_most_trusted_origin_that_has_it(tmp_path):
    store = LabelStore(tmp_path)
    store.add([label("correction", authors=[]), label("site-rules", title="Rule", authors=["Editor"])])
    assert store.merged()["abc"].fields == Fields(title="Rule", authors=[])


def test_our_own_answers_do_not_fill_the_gaps_of_a_trusted_label(tmp_path):
    store = LabelStore(tmp_path)
    store.add([label("extractor", title="Guess", body="Guess"), label("corpus", title="Known")])
    assert store.merged()["abc"].fields == Fields(title="Known")


def test_format_1_opens_and_a_later_one_is_refused_by_name(tmp_path):
    line = '{"version":1,"kind":"article","snapshot":"abc","origin":"corpus","fields":{"title":"One"}}\n'
    (tmp_path / "000001.jsonl").write_text(line)
    assert LabelStore(tmp_path).merged() == {"abc": label(title="One")}
    (tmp_path / "000002.jsonl").write_text(line.replace('"version":1', '"version":2'))
    with pytest.raises(InputError, match=r"000002\.jsonl, line 1: version"):
        LabelStore(tmp_path).merged()

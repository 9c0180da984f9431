import pytest

from newsloom.store.parquet import write_rows
from tests.stories import row_of, stories
from training.checks.labels import check_labels
from training.checks.snapshots import check_snapshots
from training.labelling import SCHEMA, read_labelled_rows


def outcomes(*dropped):
    return [
        {"url": f"https://a.example/{n}", "site": "a", "snapshot": "", "dropped": why} for n, why in enumerate(dropped)
    ]


def test_a_few_bad_pages_pass_and_many_do_not():
    assert not check_snapshots(outcomes("error page", *[None] * 9, "garbled")).faults
    [fault] = check_snapshots(outcomes(None, "error page", "empty")).faults
    assert "2 of 3 rows break this: https://a.example/1 (error page), https://a.example/2 (empty)" in fault
    assert "garbled" in check_snapshots(outcomes(None, None, "garbled")).message


def test_a_handful_of_pages_need_not_be_judged():
    assert check_snapshots(outcomes("error page"), fewest=2).message == "Too few rows to judge: 1."


def test_a_bad_day_is_put_right_by_a_good_one():
    assert not check_snapshots(outcomes("error page", "error page") + outcomes(None, None)).faults


def test_each_kind_of_bad_label_is_caught_and_its_rows_named(workspace, label):
    label()
    assert not check_labels(workspace).faults
    sound = list(read_labelled_rows(workspace))
    first, last = sound[0], sound[-1]
    damage = {
        "after the fetch": {0: {"published": "2999-01-01"}},
        "1970-01-01": {0: {"published": "1970-01-01T00:00"}},
        "garbled": {0: {"authors": ["Ð˜Ð²Ð°Ð½"]}},
        "not empty": {n: {"title": "", "authors": [], "published": None, "body": None} for n in range(3)},
        "most of the words": {n: {"title": "Quite other", "body": "Nothing like this page"} for n in range(5)},
        "No site": {0: {"site": last["site"]}},
        "No story": {0: {"body": last["body"]}},
    }
    for rule, changes in damage.items():
        rows = [row | changes.get(number, {}) for number, row in enumerate(sound)]
        write_rows(workspace.input("labelled_pages") / "pages.parquet", rows, SCHEMA)
        [fault] = check_labels(workspace).faults
        assert rule in fault
        assert first["url"] in fault


@pytest.mark.parametrize("kept", ["title", "published"])
def test_a_corpus_with_one_field_passes(workspace, label, kept):
    blank = dict.fromkeys({"title", "authors", "published", "body"} - {kept})
    label([row_of(page, **blank) for page in stories()])
    assert not check_labels(workspace).faults

import pytest

from evaluation.scores import intervals, judge, summarise, summarise_sites
from newsloom.store.labels import Fields, LabelledPage
from newsloom.store.snapshot import Snapshot


def judged(answer, label, site="a", language="en"):
    return judge(Fields(**answer), LabelledPage(Snapshot(b"", site, language=language), Fields(**label)))


def titled(right, **where):
    return judged({"title": "yes" if right else "no"}, {"title": "yes"}, **where)


def test_a_large_language_group_cannot_dominate():
    figures = summarise([*[titled(True)] * 9, titled(False, language="de")])
    assert (figures["accuracy"], figures["en/accuracy"], figures["other/accuracy"]) == (50, 100, 0)


def test_accuracy_is_the_mean_of_the_fields_and_skips_what_is_not_labelled():
    figures = summarise([titled(True), titled(True), judged({"body": "x"}, {"title": "yes", "authors": []})])
    assert figures["accuracy"] == pytest.approx((200 / 3 + 100) / 2)
    assert "body/accuracy" not in figures
    assert "all_four" not in figures


def test_precision_is_over_answers_and_recall_over_labels():
    pairs = [(["Jo"], ["Jo"]), (["Jo"], []), ([], ["Jo"]), ([], ["Al"]), ([], [])]
    figures = summarise([judged({"authors": answer}, {"authors": label}) for answer, label in pairs])
    names = ["accuracy", "precision", "recall", "f1", "credited", "uncredited"]
    assert [figures[f"authors/{name}"] for name in names] == pytest.approx([40, 50, 100 / 3, 40, 100 / 3, 50])


def test_silence_has_no_precision():
    assert summarise([judged({}, {"title": "yes"})])["precision"] == 0


def test_intervals_resample_sites_and_not_pages():
    def width(sites):
        low, high = intervals([titled(n % 2 == 0, site=f"site-{n % sites}") for n in range(200)])["accuracy"]
        assert low < 50 < high
        return high - low

    assert width(sites=200) < 20 < 60 < width(sites=4)


def test_one_site_gives_no_interval():
    assert intervals([titled(True), titled(False)]) == {}
    assert "ru/accuracy" not in intervals(
        [titled(True), titled(False, site="b"), titled(True, site="c", language="ru")]
    )


def test_each_site_has_its_own_figures():
    sites = summarise_sites([titled(True), titled(False, site="b")])
    assert {site: figures["f1"] for site, figures in sites.items()} == {"a": 100, "b": 0}

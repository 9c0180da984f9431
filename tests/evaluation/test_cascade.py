import pytest

from evaluation.answers import Answer
from evaluation.cascade import fit_thresholds, trade_off, trade_off_curve
from newsloom.selection import FIELDS
from newsloom.store.labels import Fields
from tests.stories import story

PAGES = [story("paper.example", number) for number in range(20)]


def answers(wrong_titles):
    """Confidence rises with the page's number."""
    return {
        page.snapshot.digest: Answer(
            fields=page.fields.updated_by(Fields(title="Wrong" if number in wrong_titles else None)),
            confidence=dict.fromkeys(FIELDS, number / 20),
            costs={"milliseconds": 1},
        )
        for number, page in enumerate(PAGES)
    }


def test_only_the_field_and_the_pages_that_the_model_helps_go_to_it():
    ranker, model = answers(range(6)), answers(range(6, 20))
    thresholds = fit_thresholds(PAGES, ranker, model)
    assert thresholds == {"title": pytest.approx(5 / 20)}
    assert trade_off(PAGES, ranker, model, thresholds) == pytest.approx((30, 100))


@pytest.mark.parametrize("model_wrong", [range(20), range(2, 20)], ids=["no gain", "a gain that may be luck"])
def test_the_model_is_left_out_where_it_does_not_clearly_help(model_wrong):
    assert fit_thresholds(PAGES, answers(range(6)), answers(model_wrong)) == {}


def test_the_curve_runs_from_the_ranker_to_the_model():
    curve = trade_off_curve(PAGES, answers(range(4)), answers(range(12)))
    assert curve[0] == pytest.approx((0, 95))
    assert curve[-1] == pytest.approx((100, 85))

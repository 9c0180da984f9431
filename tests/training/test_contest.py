import pytest

from evaluation.scores import judge
from newsloom.store.labels import Fields
from tests.stories import story
from training.release.contest import Contest, Trial


def trial(marks, site):
    """`marks` is like "+- ++": which pages' titles the champion, and then the challenger, get right."""

    def judgement(mark):
        page = story(site)
        return judge(page.fields if mark == "+" else page.fields.updated_by(Fields(title="Other")), page)

    return Trial(*([judgement(mark) for mark in role] for role in marks.split(" ")))


@pytest.mark.parametrize(
    ("new", "earlier", "validation", "is_better", "why"),
    [
        ("-- +-", " ", "++ ++", True, "gains on the held-back"),
        ("-- ++", " ", "++ +-", False, "worse on the validation"),
        ("-- --", " ", "+- ++", False, "does not gain on the held-back"),
        ("-- ++", "++ +-", "++ ++", False, "worse on the held-back corrections of old.example"),
        ("-- ++", "++++ +++-", "++ ++", True, "gains on the held-back"),
        ("++ ++", " ", "++ ++", False, "the champion is right"),
        ("++ ++", " ", "+- ++", True, "gains on the validation"),
        (" ", "++ ++", "+- ++", True, "gains on the validation"),
        (" ", "-- --", "+- ++", True, "gains on the validation"),
        (" ", "-- ++", "++ ++", True, "gains on the held-back"),
        (" ", " ", "+- -+", False, "takes 3 new corrections"),
    ],
)
def test_a_challenger_must_gain_and_harm_no_other_site(new, earlier, validation, is_better, why):
    outcome = Contest(
        trial(new, "new.example"), trial(earlier, "old.example"), trial(validation, "v.example")
    ).outcome()
    assert outcome[0] == is_better
    assert why in outcome[1]


def test_a_slip_in_one_field_does_not_cancel_a_larger_gain_on_its_site():
    page = story("new.example")
    untitled, bodiless = (judge(page.fields.updated_by(Fields(**{name: ""})), page) for name in ("title", "body"))
    new = Trial([untitled, untitled], [judge(page.fields, page), bodiless])
    assert Contest(new, Trial([], []), trial("+ +", "v.example")).outcome()[0]

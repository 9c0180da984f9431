import pytest

from evaluation.matching import body_f1, is_right, same_minute

LONG = " ".join(f"word{number}" for number in range(100))


@pytest.mark.parametrize(
    ("field", "answer", "label", "right"),
    [
        ("title", "ＢＲＩＤＧＥ opens!", "Bridge opens", True),
        ("title", "新桥 通车", "新桥通车", True),
        ("title", "Bridge opens | Gazette", "Bridge opens", False),
        ("authors", ["Jo Lee and Al Roy"], ["Al Roy", "Jo Lee"], True),
        ("authors", ["By Jo Lee"], ["Jo Lee"], False),
        ("authors", [], [], True),
        ("authors", None, [], True),
        ("authors", ["Jo Lee"], [], False),
        ("published", "2024-03-05T23:30-05:00", "2024-03-06", True),
        ("published", "2024-03-05T23:30", "2024-03-06", False),
        ("published", "soon", "2024-03-06", False),
        ("published", None, "2024-03-06", False),
        ("body", f"{LONG} share this story", LONG, True),
        ("body", LONG[: len(LONG) // 2], LONG, False),
    ],
)
def test_what_counts_as_right(field, answer, label, right):
    assert is_right(field, answer, label) is right


def test_body_f1_counts_repeated_shingles():
    assert body_f1("a b c d e", "a b c d") == pytest.approx(2 / 3)
    assert body_f1("a b c d a b c d", "a b c d") == pytest.approx(2 / 6)


@pytest.mark.parametrize(
    ("answer", "label", "same"),
    [
        ("2024-03-05T10:30:59+01:00", "2024-03-05T09:30Z", True),
        ("2024-03-05T10:30+01:00", "2024-03-05T10:30Z", False),
        ("2024-03-05T10:30+01:00", "2024-03-05T10:30", True),
        ("2024-03-05", "2024-03-05T00:00", False),
    ],
)
def test_minutes_match_as_instants_or_by_the_clock(answer, label, same):
    assert same_minute(answer, label) is same

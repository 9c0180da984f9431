from collections import Counter

import pytest

from evaluation.sampling import balanced
from training.split import shortage, side_of, site_fraction
from training.split.near_duplicates import straddlers


def test_a_sites_place_never_changes():
    assert site_fraction("example.org") == pytest.approx(0xBFABC3743295 / 2**48)


def test_the_split_is_nine_to_one_with_validation_carved_from_training():
    sides = Counter(side_of(f"site-{number}.example") for number in range(20_000))
    assert [sides[side] / 20_000 for side in ("train", "validation", "test")] == pytest.approx(
        [0.81, 0.09, 0.1], abs=0.01
    )


def test_too_few_sites_are_explained():
    assert shortage({"train": 3, "validation": 1, "test": 1}) is None
    message = shortage({"train": 3})
    assert "3 train, 0 validation, 0 test" in message
    assert "label more sites" in message


def test_a_cap_is_shared_between_language_groups_and_then_sites():
    rows = [
        {"language": language, "site": site}
        for language, site in [("en", "a")] * 9 + [("en", "b"), ("ru", "c"), ("de", "d")]
    ]
    assert [row["site"] for row in balanced(rows, 4)] == ["a", "c", "d", "b"]
    assert len(balanced(rows, None)) == len(rows)


def test_every_copy_of_a_story_gives_way_to_the_highest_side_that_has_it():
    wall = "Subscribe today to read this story and every other story of the paper on any of your devices"
    copies = [(f"{rank}/{number}", rank, wall) for rank in range(3) for number in range(500)]
    others = [("reworded", 0, f"{wall} now"), ("own", 0, "The ferry sails again from the north quay on Monday")]
    assert straddlers(copies + others) == {name for name, rank, _ in copies if rank < 2} | {"reworded"}

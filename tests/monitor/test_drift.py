import random
from datetime import UTC, datetime, timedelta

import pytest

from newsloom.crawl.report import SiteReport
from newsloom.monitor.drift import Observation, find_changes
from newsloom.monitor.outages import find_outages

USUAL = {"missing": [], "by_template": ["title", "body"], "confidence": 0.9, "agrees": True}


def pages(*crawls):
    """Each crawl is a list of how its pages differ from the usual."""
    flat = [(crawl, changes) for crawl, changed in enumerate(crawls) for changes in changed]
    return [
        Observation(number, f"d{number}", "", crawl, True, changes.get("outcome", "article"), USUAL | changes)
        for number, (crawl, changes) in enumerate(flat)
    ]


def layout(name):
    return {"layout": [f"{name}1 {name}2 {name}3", f"{name}1", "/*"], "by_template": []}


@pytest.mark.parametrize(
    ("symptom", "what"),
    [
        ({"outcome": "blocked"}, "no story is found"),
        ({"missing": ["authors"]}, "`authors` is missing"),
        ({"by_template": ["title"]}, "the template gives no `body`"),
        ({"confidence": 0.2}, "the extractor is unsure"),
        ({"agrees": False}, "the template and the ranker disagree"),
    ],
)
def test_each_symptom_raises_its_alarm_until_it_passes(symptom, what):
    crawls = [[{}] * 10, [symptom] * 2, [symptom] * 2]
    assert find_changes(pages(*crawls[:2])) == []
    assert list(map(str, find_changes(pages(*crawls)))) == [f"{what} on 4 of the last 4 pages, against 0 of 10 before"]
    assert find_changes(pages(*crawls, [{}] * 3)) == []
    assert find_changes(pages([symptom] * 10, [symptom] * 4)) == []


def test_a_layout_is_an_alarm_if_it_is_new_until_a_person_finds_it_read_well():
    usual = [layout("story")] * 12 + [layout("video")] * 2
    assert find_changes(pages(usual, [layout("video")] * 6)) == []
    [change] = find_changes(pages(usual, [layout("new")] * 4))
    assert (change.what, change.since) == ("the layout is new", 14)
    for upheld in (False, True):
        reviewed = pages(usual, [layout("new") | {"upheld": upheld}, *[layout("new")] * 3])
        assert len(find_changes(reviewed)) == (not upheld)


def test_sites_that_only_vary_by_chance_seldom_raise_an_alarm():
    chance, alarms = random.Random(1), 0
    for unsigned in [0.02, 0.1, 0.3, 0.5, 0.7] * 20:
        crawls = [
            [{"missing": ["authors"] * (chance.random() < unsigned)} for _ in range(chance.choice([0, 1, 3, 9]))]
            for _ in range(40)
        ]
        alarms += sum(
            bool(
                find_changes(pages([{"missing": ["authors"] * (n < 20 * unsigned)} for n in range(20)], *crawls[:end]))
            )
            for end in range(0, 40, 4)
        )
    assert alarms <= 2


def outages(*reports):
    start = datetime(2027, 1, 1, tzinfo=UTC)
    usual = {"site": "a", "pages": 12, "links": 40}
    return list(
        find_outages([(start + timedelta(day), SiteReport(**usual | each)) for day, each in enumerate(reports)])
    )


def test_a_quiet_week_is_no_outage_but_silence_and_errors_are():
    busy, weekly = [{"new": 9}] * 5, ([{"new": 1}] + [{}] * 6) * 4
    assert outages(*busy, *[{}] * 7) == outages(*weekly, *[{}] * 10) == outages(*busy, {"failures": 2}) == []
    assert outages(*busy, *[{}] * 8) == ["nothing has been new for 8 days, which is unlike it"]
    assert outages(*busy, {"links": 0}) == ["its start pages and feeds no longer link to anything"]
    assert outages(*busy, {"failures": 10}) == ["10 of the last crawl's 12 requests failed"]
    assert outages({"error": "HTTP 403"}) == ["the last crawl got no page: HTTP 403"]

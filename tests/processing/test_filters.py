import random
from itertools import permutations
from math import log
from statistics import fmean, pstdev

import pytest

from newsloom.errors import InputError, NewsloomError
from newsloom.page.text import tokens
from newsloom.processing.likeness import minhash, similarity
from newsloom.store import schema
from newsloom.store.record import StoredPost
from tests.databases import on_sqlite
from tests.sites import sentence, stored

STORY = {"title": "Ferry returns", "published": "2024-03-04", "body": sentence("ferry", 200)}


def chinese(seed, characters=400):
    return "".join(
        random.Random(seed).choices(
            "渡轮码头恢复通航市民表示欢迎冬季维修工程提前完成班次增加票价不变游客乘坐", k=characters
        )
    )


def groups(home):
    by_story = {}
    for path, record in stored(home).items():
        by_story.setdefault(record.story, []).append(path)
    return sorted(map(sorted, by_story.values()))


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        ({"kind": "error", "status": 404}, "deleted"),
        ({"kind": "error", "status": 403}, "blocked"),
        ({"kind": "error", "status": 400}, "error page"),
        ({"kind": "blocked", "body": "Log in to read"}, "blocked"),
        ({"kind": "other"}, "deleted"),
        ({"kind": "listing"}, "list page"),
        (STORY | {"body": STORY["body"][:200]}, "cut short"),
        ({"title": "Our use of cookies", "body": sentence("cookies", 300)}, "deleted"),
    ],
)
def test_what_is_not_the_story_never_overwrites_it(home, file, page, reason):
    file(**STORY)
    good = stored(home)
    assert (file(**page).outcome, stored(home)) == (reason, good)


@on_sqlite
@pytest.mark.parametrize(
    ("path", "values", "outcome"),
    [
        ("/our-team/", {"title": "Our team"}, "not a story"),
        ("/gywm.htm", {"title": "关于我们"}, "not a story"),
        ("/terms-and-conditions/", {"title": "Terms and Conditions of Use", "published": "2019-05-01"}, "not a story"),
        ("/About_Us.html", {"title": "About", "listed": True}, "not a story"),
        ("/tag/ferry/", STORY, "list page"),
        ("/town/page/2/", STORY, "list page"),
        ("/contact/", STORY | {"listed": True}, "article"),
        ("/about-that-ferry/", STORY, "article"),
        ("/ferry", {"title": "Ferry", "listed": True}, "article"),
        ("/ferry", {"title": "Ferry", "authors": ["Ada Quill"]}, "article"),
        ("/ferry", {"title": "渡轮码头今日恢复通航"}, "article"),
        ("/news.php?id=8810", {"title": "Ferry"}, "article"),
        ("/about/", {"title": "About", "overruled": {"title": None}}, "article"),
    ],
)
def test_a_sites_own_pages_are_no_stories_but_an_undated_story_is(file, path, values, outcome):
    assert file(path, **{"body": STORY["body"], "listed": False} | values).outcome == outcome


@on_sqlite
def test_a_threads_corrected_title_holds_when_a_later_page_is_met_at_another_address(home, file):
    posts = [StoredPost(text, "Ada", position=n) for n, text in enumerate(["When?", "At nine.", "Thanks."], start=1)]
    file(kind="thread", title="Ferry times", overruled={"title": "Island Forum"}, posts=posts[:2])
    file("/last-post", kind="thread", title="Island Forum", posts=posts[1:])
    assert [(thread.title, len(thread.posts)) for thread in stored(home).values()] == [("Ferry times", 3)]


def test_a_notice_does_not_join_a_deleted_thread(home, file):
    file(kind="thread", posts=[StoredPost("When does it sail?", "Ada", date_text="4 March", snapshot="s0")])
    assert file(kind="thread", posts=[StoredPost("Tråden er borte.", snapshot="s1")]).outcome == "deleted"
    assert len(stored(home)["/a"].posts) == 1


@pytest.mark.parametrize("write", [lambda seed, size: f"{sentence(seed, size)}. ", chinese], ids=["English", "Chinese"])
def test_a_wire_story_is_grouped_across_sites_and_every_copy_is_kept(home, file, write):
    wire = write("wire", 400)
    file("/agency", "a", title="One", body=wire)
    file("/with-a-lead", "b", title="Two", body=write("lead", 50) + wire)
    file("/shortened", "c", title="Three", body=wire[: len(wire) * 3 // 4])
    file("/quotes-it", "d", title="Four", body=write("own", 400) + wire[: len(wire) // 5])
    file("/unrelated", "e", title="One", body=write("other", 400))
    assert groups(home) == [["/agency", "/shortened", "/with-a-lead"], ["/quotes-it"], ["/unrelated"]]
    assert sorted(stored(home, unique=True)) == ["/agency", "/quotes-it", "/unrelated"]
    assert list(stored(home, unique=True, sites=["c"])) == ["/shortened"]


def test_groups_do_not_depend_on_the_order_of_arrival(home, database, file):
    words = sentence("long", 520).split()
    # The first and the last are alike only by way of the second.
    copies = {f"/{start}": " ".join(words[start : start + 360]) for start in (0, 80, 160)}
    outcomes = set()
    for order in permutations(copies):
        for path in order:
            file(path, body=copies[path])
        outcomes |= {record.story for record in stored(home).values()}
        with database.writing() as connection:
            for table in (schema.records, schema.likeness_keys):
                connection.execute(table.delete())
    assert len(outcomes) == 1


def test_a_canonical_url_groups_unless_a_site_gives_one_to_all(home, file):
    origin, careless = "https://www.a.example.org/story/", "http://c.example.org/article.php"
    file("/story", **STORY)
    file("/summary", "b", title="Other words", body=sentence("summary", 60), canonical_url=origin)
    assert file("/story?from=home", canonical_url=origin, **STORY).outcome == "same page at another URL"
    for number in range(2):
        file(f"/{number}", "c", title=f"Story {number}", body=sentence(number, 200), canonical_url=careless)
        file(f"/video-{number}", "c", title=f"Video {number}", body="Watch the video.")
    assert groups(home) == [["/0"], ["/1"], ["/story", "/summary"], ["/video-0"], ["/video-1"]]


def test_stored_signatures_keep_their_meaning():
    assert (
        minhash(tokens("The ferry sails again from Monday, 渡轮复航")).tobytes()[:12].hex()
        == "4803a61a6c44390c92a11602"
    )


def test_similarity_estimates_the_share_of_common_runs():
    errors = []
    for seed in range(200):
        words, start = sentence(seed, 2400).split(), seed * 6
        texts = words[:1200], words[start : start + 1200]
        one, other = (set(zip(text, text[1:], text[2:], text[3:], strict=False)) for text in texts)
        errors.append(similarity(*(minhash(text).tobytes() for text in texts)) - len(one & other) / len(one | other))
    # With 128 independent values, the standard error is at most 0.044.
    assert abs(fmean(errors)) < 0.01
    assert pstdev(errors) < 0.045


def test_weights_follow_the_formula_and_its_settings(home, file):
    posts = [
        StoredPost("Notice", "Ada", position=1, level="Super Moderator", likes=3),
        StoredPost("Thanks", "Bram", position=2, level="Lv.4", reply_to=1),
        StoredPost("谢谢", "青岚", position=3, level="高级会员", reply_to=1),
        StoredPost("Ahoy", "Dov", position=4, level="Harbour Master"),
    ]
    file(kind="thread", posts=posts)
    thread, expected = stored(home)["/a"], [2 + log(4) / 2 + log(3) / 2, 1.4, 1.6, 1]
    assert [*(post.weight for post in thread.posts), thread.weight] == pytest.approx(
        [*expected, sum(expected)], abs=2e-3
    )

    home.filters.write_text(
        "filters: {weights: {base: 0, likes: 0, replies: 0, level: 2, standings: {harbour master: 3}}}"
    )
    file(kind="thread", posts=posts)
    assert [post.weight for post in stored(home)["/a"].posts] == [2, 0.8, 1.2, 6]


OWN_FILTERS = """
from dataclasses import dataclass, replace
from newsloom.processing.filters import Drop

@dataclass
class Topic:
    word: str

    def apply(self, record, context):
        if self.word not in record.title:
            return Drop("off topic")
        return replace(record, extra={"words": len(record.body.split()), "seen": context.previous is not None})

class Careless:
    def apply(self, record, context):
        record.title.upper()
"""


def test_a_users_filter_runs_after_the_built_in_ones(home, file):
    (home.root / "mine.py").write_text(OWN_FILTERS)
    home.filters.write_text("filters:\n  - mine.py:Topic: {word: Ferry}\n  - duplicates: off")
    outcomes = [file(**STORY), file("/b", **STORY | {"title": "Bridge"}), file("/c", kind="blocked")]
    assert [filed.outcome for filed in outcomes] == ["article", "off topic", "blocked"]
    assert [(record.extra, record.story) for record in stored(home).values()] == [({"words": 200, "seen": False}, None)]


@on_sqlite
@pytest.mark.parametrize(
    ("named", "error", "cause"),
    [
        ("wieghts", InputError, "wieghts is not validity, duplicates, weights"),
        ("weights: {like: 2}", InputError, "weights: like: Extra inputs"),
        ("gone.py:Topic", InputError, "FileNotFoundError"),
        ("mine.py:Topic", InputError, "missing 1 required positional argument: 'word'"),
        ("collections:Counter", InputError, "has no method apply"),
        ("mine.py:Careless", NewsloomError, "mine.py:Careless must return a Drop, or a Record"),
        ("mine.py:Topic: {word: 7}", NewsloomError, r"mine.py:Topic failed on http://a.example.org/a: TypeError"),
    ],
)
def test_a_filter_at_fault_is_named_and_stores_nothing(home, file, named, error, cause):
    (home.root / "mine.py").write_text(OWN_FILTERS)
    home.filters.write_text(f"filters:\n  - {named}")
    with pytest.raises(error, match=cause):
        file(**STORY)
    assert stored(home) == {}

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.processing.merging import merge_posts
from newsloom.store.record import StoredPost
from tests.sites import sentence, stored


def post(number, **changes):
    day = f"2024-03-{number % 28 + 1:02}"
    values = {"text": f"Post {number}", "author": f"Member {number % 3}", "published": f"{day}T10:{number:02}"}
    return StoredPost(**values | {"date_text": f"{day} 10:{number:02}"} | changes)


def page(*posts):
    return [
        replace(each if isinstance(each, StoredPost) else post(each), position=n) for n, each in enumerate(posts, 1)
    ]


def texts(posts):
    return [each.text.removeprefix("Post ") for each in posts]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sets(st.integers(0, 20)), min_size=1, max_size=5))
def test_every_post_that_was_ever_seen_is_kept_once(visits):
    known = []
    for numbers in visits:
        known = merge_posts(known, page(*sorted(numbers)))
    assert sorted(map(int, texts(known))) == sorted(set().union(*visits))
    assert [each.position for each in known] == list(range(1, len(known) + 1))
    assert merge_posts(known, page(*sorted(visits[-1]))) == known


def test_a_new_post_keeps_its_place_and_whom_it_answers():
    known = page(1, 2, post(3, reply_to=2))
    merged = merge_posts(known, page(9, 1, post(8, reply_to=2), 3, 4))
    assert list(zip(texts(merged), [each.reply_to for each in merged], strict=True)) == [
        *[("9", None), ("1", None), ("2", None)],
        *[("8", 2), ("3", 3), ("4", None)],
    ]


def test_an_edit_or_a_moving_time_is_the_same_post_and_saying_it_again_is_not():
    recent = post(2, published="2024-03-03T10:00", date_text="5 minutes ago")
    later = replace(recent, published="2024-03-03T09:30", date_text="2 hours ago")
    merged = merge_posts(page(1, recent), page(post(1, text="Edited"), later))
    assert (texts(merged), merged[1].published) == (["Edited", "2"], "2024-03-03T10:00")
    assert len(merge_posts(merge_posts(merged, page(2)), page(2))) == 2
    assert texts(merge_posts(page(post(3, text="+1")), page(post(6, text="+1")))) == ["+1", "+1"]


def test_a_thread_reached_by_a_later_page_is_still_one_thread(home, file):
    def visit(path, *posts):
        return file(path, kind="thread", title="Ferry times", posts=page(*posts))

    visit("/t?page=2", 3, 4)
    visit("/t", 1, 2, 3, 4)
    assert visit("/post/5", 3, 4, 5).url.endswith("/t")
    visit("/another-with-that-title", 11, 12)
    threads = {path: texts(thread.posts) for path, thread in stored(home).items()}
    assert threads == {"/t": list("12345"), "/another-with-that-title": ["11", "12"]}


def test_a_correction_outlives_a_revisit_until_the_page_says_something_else(home, file):
    story = {"title": "Ferry returns", "body": sentence(1, 100)}
    file(**story, authors=["Ada Quill"], overruled={"authors": ["Share this"]})
    assert file(**story, authors=["Share this"]).change == "unchanged"
    assert stored(home)["/a"].authors == ["Ada Quill"]
    file(**story, authors=["Bram Olsen"])
    assert (stored(home)["/a"].authors, stored(home)["/a"].revision) == (["Bram Olsen"], 2)


def test_text_that_a_database_cannot_hold_costs_no_record(home, file):
    file(title="A\0B", authors=["\ud83d"], body=f"{sentence(1, 50)} \ud83d", posts=[post(1, text="\0", likes=10**30)])
    assert (stored(home)["/a"].title, stored(home)["/a"].authors) == ("AB", ["?"])

from dataclasses import replace

import pytest

import newsloom
from newsloom.templates import Templates
from newsloom.templates.site_file import Site
from tests.stories import NAMES, story, thread

URL = "https://forum.example/topic/1"


def page_of(whole, numbers, next_url=None):
    posts = [replace(whole.posts[number], position=place) for place, number in enumerate(numbers, start=1)]
    return replace(whole, posts=posts, next_url=next_url)


@pytest.mark.parametrize("length", [1, 2, 7, 5000])
def test_a_thread_of_any_length_gives_every_post(length):
    posts = newsloom.extract_thread(thread(length), URL).posts
    expected = [(n + 1, NAMES[n % 6], f"2024-03-{n % 28 + 1:02}T10:15") for n in range(length)]
    assert [(post.position, post.author, post.published) for post in posts] == expected


def test_joining_leaves_out_a_pinned_opening_post_and_an_overlap():
    whole = newsloom.extract_thread(thread(6), URL)
    pages = [page_of(whole, [0, 1, 2], f"{URL}?page=2"), page_of(whole, [0, 2, 3, 4, 5])]
    assert newsloom.join_pages(pages) == replace(whole, next_url=None)


def test_joining_keeps_a_reply_pointing_at_its_post():
    whole = newsloom.extract_thread(thread(5), URL)
    first, second = page_of(whole, [0, 1, 2]), page_of(whole, [3, 4])
    second.posts[1] = replace(second.posts[1], reply_to=1)
    assert [post.reply_to for post in newsloom.join_pages([first, second]).posts] == [None, None, None, None, 4]


def test_joining_keeps_the_same_words_posted_twice():
    whole = newsloom.extract_thread(thread(2), URL)
    again = replace(whole.posts[0], permalink=f"{URL}#p9", date_text="9 April 2024")
    assert len(newsloom.join_pages([whole, replace(whole, posts=[again])]).posts) == 3


def test_joining_an_article_gives_each_paragraph_once():
    first, second = (story("paper.example", number) for number in range(2))
    pages = [newsloom.extract(page.snapshot.html) for page in (first, second, first)]
    joined = newsloom.join_pages(pages)
    assert (joined.title, joined.body) == (first.fields.title, f"{first.fields.body}\n{second.fields.body}")


def test_comments_may_stand_loose_in_their_list():
    comment = """<div><a href="/user/{0}"><span class="author">·</span>ann{0}</a> <span>2024-4-2 10:1{0}</span></div>
        <p class="reply-text">We took the ferry last week, and stage {0} was open again.</p>"""
    comments = "".join(f"Ivo {comment.format(number)}" for number in range(3))
    html = story("paper.example").snapshot.html.decode().partition("<aside")[0] + f'<ul class="replies">{comments}</ul>'
    assert [post.published for post in newsloom.extract(html).comments] == [f"2024-04-02T10:1{n}" for n in range(3)]


@pytest.mark.parametrize("rule", ["span.date::attr(data-utc)", "//span/@data-utc"])
def test_a_template_may_take_the_time_from_an_attribute(rule):
    html = thread(3).replace('class="date"', 'class="date" data-utc="2020-01-02T03:04Z"')
    site = Site(start_urls=URL, thread={"text": ".message", "published": rule})
    posts = newsloom.Extractor(templates=Templates([site])).extract_thread(html, URL).posts
    assert [post.published for post in posts] == ["2020-01-02T03:04+00:00"] * 3


def test_the_sites_name_as_the_top_heading_is_not_the_subject():
    html = thread(3).replace("Island Forum", "Island Boaters")
    html = html.replace("<h1>Ferry times</h1>", "<h1>Island Boaters</h1><h2>Ferry times</h2>")
    assert newsloom.extract_thread(html, URL).title == "Ferry times"

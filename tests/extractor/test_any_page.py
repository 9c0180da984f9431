"""Whatever the markup, a result is well formed, and the work grows in step with the page."""

import json
import pickle
import random
import re
import sys
from datetime import datetime
from pathlib import Path

import pytest

from newsloom.extractor.reader import RawPage, Reader
from newsloom.ranker import Ranker
from newsloom.templates import Templates
from newsloom.templates.site_file import Site

PAGES = sorted(Path(__file__).parents[1].glob("r*/pages/*.html"))
ODDITIES = ["\u200b", "İ", "²", "<pre>", "<h1>", "<td>", "<noscript>", '<a href="//[">x</a>', '<time datetime=" ">']
HEAD = "<h1>Ferry returns to the north quay</h1><p>By Ada Quill, 4 May 2024</p>"
SENTENCE = "The ferry sails again from Monday, after a winter of repairs to landing stage {n}."
BYLINE = '<a class="username" href="/member/{n}">ann{n}</a> <span class="date">05/03/2024, 10:15</span>'


def repeated(markup, times):
    return "".join(markup.format(n=n) for n in range(times))


def posts(times, text=f"<p>{SENTENCE}</p>"):
    return repeated(f'<div class="post">{BYLINE}<div class="message">{text}</div></div>', times)


def reader(**layouts):
    return Reader(Ranker.shipped(), Templates([Site(start_urls="https://paper.example/", **layouts)]))


def damaged(page):
    chance, pieces = random.Random(page.name), re.findall("<[^>]*>|[^<]+", page.read_text(encoding="utf-8"))
    for _ in range(6):
        start = chance.randrange(len(pieces))
        stretch = slice(start, start + chance.choice([1, 2, 6]))
        pieces[stretch] = chance.choice([[], pieces[stretch] * 3, [chance.choice(ODDITIES)]])
    return RawPage("<html>" + "".join(pieces), "https://paper.example/topic/1", datetime(2025, 3, 1))


@pytest.mark.parametrize("kind", ["article", "thread", "listing"])
def test_a_damaged_page_gives_real_times_and_a_result_that_travels(kind):
    for result in map(reader().for_kind(kind), map(damaged, PAGES)):
        record = json.loads(json.dumps(result.to_dict(), allow_nan=False))
        for part in [record, *record.get("posts", []), *record.get("entries", [])]:
            assert part.get("published") is None or datetime.fromisoformat(part["published"]).year > 1900
        assert pickle.loads(pickle.dumps(result)) == result


def lines_run(read, html):
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    read(RawPage(html))  # Fills the caches, whatever has run before.
    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        read(RawPage(html))
    finally:
        sys.settrace(previous)
    return count


GROWING = {
    "paragraphs": ("article", {}, lambda n: HEAD + repeated(f"<p>{SENTENCE}</p>", n)),
    "comments": ("article", {}, lambda n: f'{HEAD}<p>{SENTENCE * 9}</p><div id="comments">{posts(n)}'),
    "stated days": ("thread", {}, lambda n: repeated('<meta name="d{n}" content="2024-05-01">', 9 * n) + posts(n)),
    "a long quote": (
        "thread",
        {"thread": {"text": ".message"}},
        lambda n: posts(2, f"<blockquote>{repeated(f'<p>{SENTENCE}</p>', 2 * n)}</blockquote>"),
    ),
    "entries": ("listing", {}, lambda n: repeated(f'<div><h3><a href="/t/{{n}}">{SENTENCE}</a></h3>{BYLINE}</div>', n)),
    "posts with no frames": (
        "thread",
        {"thread": {"post": "h3", "text": "p"}},
        lambda n: repeated(f"<h3>{BYLINE}</h3><p>{SENTENCE}</p>", 2 * n),
    ),
}


@pytest.mark.parametrize(("kind", "layouts", "page"), GROWING.values(), ids=GROWING)
def test_the_work_grows_in_step_with_the_page(kind, layouts, page):
    short, long = (lines_run(reader(**layouts).for_kind(kind), page(size)) for size in (30, 150))
    assert long < 6 * short

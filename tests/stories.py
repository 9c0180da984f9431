"""Invented news pages with known labels, in any number."""

import json
import random
from itertools import count, islice

from newsloom.store.labels import Fields, LabelledPage
from newsloom.store.snapshot import Snapshot
from training.split import side_of

WORDS = """harbour council bridge ferry market school river station garden library museum tunnel orchard mill
    island valley farmers pupils nurses drivers traders voters builders plan budget repair survey permit contract
    opens closes delays approves rejects funds widens moves early late new old northern southern quiet busy
    the a of in after before while and with for"""
NAMES = ["Ada Quill", "Bram Olsen", "Cleo Marsh", "Dov Tanner", "Edie Frost", "Finn Aldous"]


def sites_on(side, how_many):
    names = (f"paper-{number}.example" for number in count())
    return list(islice((name for name in names if side_of(name) == side), how_many))


def story(site, number=0, paragraphs=4):
    """A page with the usual decoys: a menu, an editor, an update time, teasers, a comment and a footer."""
    chance = random.Random(f"{site}/{number}")

    def words(how_many):
        return " ".join(chance.choices(WORDS.split(), k=how_many)).capitalize()

    title, author, day = words(6), chance.choice(NAMES), chance.randint(1, 20)
    body = [f"{words(14)}, {words(12).lower()}." for _ in range(paragraphs)]
    html = f"""<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>{title} | Daily Paper</title></head>
        <body><nav><a href="/">Front page</a> <a href="/sport">Sport</a></nav>
        <article><h1>{title}</h1><div class="byline">By <a rel="author" href="/author/1">{author}</a></div>
        <div class="dateline">Published {day} March 2024, 09:30 | Updated {day + 2} March 2024, 18:05</div>
        <div class="story-text">{"".join(f"<p>{paragraph}</p>" for paragraph in body)}</div>
        <div class="credits">Edited by Gwen Harlow</div></article>
        <aside class="related"><a href="/a">{words(5)}</a><br><a href="/b">{words(5)}</a></aside>
        <div id="comments"><div class="comment"><p>First comment of the day, and what a story it is.</p></div></div>
        <footer>All rights reserved.</footer></body></html>"""
    fields = Fields(title=title, authors=[author], published=f"2024-03-{day:02}T09:30", body="\n".join(body))
    return LabelledPage(Snapshot(html.encode(), site, f"https://{site}/story/{number}", language="en"), fields)


def thread(posts=4):
    """A forum thread's HTML. Post number n is by NAMES[n % 6] on day n % 28 + 1."""
    chance = random.Random(posts)
    boxes = (
        f"""<div class="post" id="p{n}"><div class="profile">
        <a class="username" href="/member/{n % 6}">{NAMES[n % 6]}</a></div>
        <span class="date">{n % 28 + 1} March 2024, 10:15</span>
        <div class="message">{" ".join(chance.choices(WORDS.split(), k=30)).capitalize()}.</div></div>"""
        for n in range(posts)
    )
    return f"""<html lang="en"><title>Ferry times - Island Forum</title><body><h1>Ferry times</h1>
        <div class="posts">{"".join(boxes)}</div>
        <div class="pagination"><a rel="next" href="?page=2">Next page</a></div>"""


def board(entries=12):
    """A forum board's HTML. Entry number n links to /topic/n and has n replies."""
    chance = random.Random(entries)
    rows = (
        f"""<tr><td><a class="topic-title" href="/topic/{n}">{" ".join(chance.choices(WORDS.split(), k=7))}</a></td>
        <td class="replies">{n}</td><td class="views">{100 + n}</td><td>{n % 28 + 1} March 2024</td></tr>"""
        for n in range(entries)
    )
    return f"""<html lang="en"><title>Travel - Island Forum</title><body><h1>Travel</h1><table class="topics">
        <tr><th>Topic</th><th>Replies</th><th>Views</th><th>Date</th></tr>{"".join(rows)}</table>"""


def stories(train=6, validation=2, test=2, each=2):
    sites = sites_on("train", train) + sites_on("validation", validation) + sites_on("test", test)
    return [story(site, number) for site in sites for number in range(each)]


def row_of(page, **changes):
    snapshot = page.snapshot
    return {"html": snapshot.html.decode(), "url": snapshot.url, "site": snapshot.site} | dict(page.fields) | changes


def write_corpus(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path

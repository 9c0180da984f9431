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


def stories(train=6, validation=2, test=2, each=2):
    sites = sites_on("train", train) + sites_on("validation", validation) + sites_on("test", test)
    return [story(site, number) for site in sites for number in range(each)]


def row_of(page, **changes):
    snapshot = page.snapshot
    return {"html": snapshot.html.decode(), "url": snapshot.url, "site": snapshot.site} | dict(page.fields) | changes


def write_corpus(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path

"""Invented news sites and forums that change while they are served."""

import hashlib
import random
import time
from urllib.parse import parse_qs, urlsplit

from newsloom.store.database import Database
from newsloom.store.query import Query, find_records
from newsloom.templates.site_file import Site
from tests.stories import NAMES, WORDS, story


def site(server, name="a", crawl=None, **keys):
    urls = keys if keys.keys() & {"start_urls", "feeds", "sitemaps"} else {"start_urls": server.url, **keys}
    return Site(name=name, crawl={"delay": 0, **(crawl or {})}, **urls)


def stored(home, **query):
    """The records, by the path of their address."""
    with Database(home) as database:
        records = [record for _, record in find_records(database, Query(**query))]
    by_path = {record.url.removeprefix("http://").partition("/")[2]: record for record in records}
    assert len(by_path) == len(records)
    return {f"/{path}": record for path, record in by_path.items()}


def links(*urls):
    return "".join(f'<a href="{url}">link</a> ' for url in urls)


def reply(*args, **headers):
    return lambda handler: handler.reply(*args, **headers)


def redirect(url):
    return reply("", 302, Location=url)


def rss(*urls):
    return f"<rss version='2.0'><channel>{''.join(f'<item><link>{url}</link></item>' for url in urls)}</channel></rss>"


def sitemap(*entries, root="urlset"):
    """Each entry is an address, or an address and the XML that follows it."""
    tag = "url" if root == "urlset" else "sitemap"
    pairs = [(entry, "") if isinstance(entry, str) else entry for entry in entries]
    spaces = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"'
    return f"<{root} {spaces}>{''.join(f'<{tag}><loc>{url}</loc>{more}</{tag}>' for url, more in pairs)}</{root}>"


def sentence(seed, words=14):
    return " ".join(random.Random(seed).choices(WORDS.split(), k=words)).capitalize()


def article(number, name="a", paragraphs=4):
    return story(name, number, paragraphs).snapshot.html.decode()


class Paper:
    """A front page of teasers, newest first, and stories that answer conditional requests."""

    def __init__(self, serve, name="a", stories=5):
        self.name, self.labels, self.pages = name, {}, {}
        self.server = serve({"/": lambda handler: handler.reply(self.front())}, self._answer)
        self.publish(stories)

    def publish(self, how_many, design=story):
        for number in range(len(self.pages), len(self.pages) + how_many):
            page = design(self.name, number)
            self.pages[f"/story/{number}"], self.labels[f"/story/{number}"] = page.snapshot.html.decode(), page.fields

    def front(self):
        teasers = (
            f'<li><h2><a href="{path}">{label.title}</a></h2><p>{sentence(path)}</p></li>'
            for path, label in reversed(self.labels.items())
        )
        return f'<html lang="en"><title>Daily Paper</title><h1>Daily Paper</h1><ul>{"".join(teasers)}</ul>'

    def _answer(self, handler):
        if (page := self.pages.get(handler.path)) is None:
            handler.reply("<h1>Not found</h1>", 404)
        elif callable(page):
            page(handler)
        else:
            tag = f'"{hashlib.md5(page.encode()).hexdigest()}"'
            handler.reply(*(("", 304) if handler.headers["If-None-Match"] == tag else (page, 200)), ETag=tag)


class Forum:
    """A board at /, and threads of four posts a page."""

    def __init__(self, serve, posts=(3, 10, 4, 2, 3, 2, 3, 2)):
        self.threads = {topic: [] for topic in range(len(posts))}
        self.views = 100
        for topic, how_many in enumerate(posts):
            self.post(topic, how_many)
        self.server = serve({"/": lambda handler: handler.reply(self.board())}, self._answer)

    def post(self, topic, how_many=1):
        posts = self.threads[topic]
        last = posts[-1][0] if posts else -1
        posts += [(n, f"{sentence(f'{topic}/{n}', 30)}.") for n in range(last + 1, last + 1 + how_many)]

    def board(self):
        self.views += 1
        rows = (
            f"""<tr><td><a class="topic-title" href="/topic/{topic}">{sentence(topic, 7)}</a></td>
            <td class="replies">{len(posts) - 1}</td><td class="views">{self.views}</td>
            <td>{posts[-1][0] % 28 + 1} March 2024</td></tr>"""
            for topic, posts in self.threads.items()
        )
        return f"""<html lang="en"><title>Travel - Island Forum</title><body><h1>Travel</h1><table class="topics">
            <tr><th>Topic</th><th>Replies</th><th>Views</th><th>Last post</th></tr>{"".join(rows)}</table>"""

    def page(self, topic, page):
        posts = self.threads[topic]
        boxes = (
            f"""<div class="post" id="p{n}"><div class="profile">
            <a class="username" href="/member/{n % 6}">{NAMES[n % 6]}</a>
            <div class="rank">{"Moderator" if n == 0 else "Newbie"}</div></div>
            <span class="date">{n % 28 + 1} March 2024, 10:{n % 60:02}</span><div class="message">{text}</div></div>"""
            for n, text in posts[4 * page - 4 : 4 * page]
        )
        pager = f'<a rel="next" href="?page={page + 1}">Next page</a>' * (len(posts) > 4 * page)
        return f"""<html lang="en"><title>{sentence(topic, 7)} - Island Forum</title><body><h1>{sentence(topic, 7)}</h1>
            <div class="posts">{"".join(boxes)}</div><div class="pagination">{pager}</div>"""

    def _answer(self, handler):
        parts = urlsplit(handler.path)
        topic, page = parts.path.removeprefix("/topic/"), int(parse_qs(parts.query).get("page", [1])[0])
        if topic.isdigit() and len(self.threads.get(int(topic), ())) > 4 * page - 4:
            handler.reply(self.page(int(topic), page))
        else:
            handler.reply("<h1>Not found</h1>", 404)


def hang(handler):
    handler.hang()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def in_turn(*answers):
    """A route that gives each answer once, and then the last one always."""
    left = list(answers)

    def answer(handler):
        route = left.pop(0) if len(left) > 1 else left[0]
        route(handler) if callable(route) else handler.reply(route)

    return answer

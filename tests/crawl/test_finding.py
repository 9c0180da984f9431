"""What a crawl finds, and what the next one fetches."""

import gzip
from itertools import count

from newsloom.crawl.run import crawl
from newsloom.monitor.rereading import reextract
from newsloom.store.records import Records
from tests.databases import on_sqlite
from tests.sites import Forum, Paper, article, in_turn, links, redirect, reply, rss, sentence, site, sitemap, stored


def fetched_since(server, earlier):
    return [path for path in server.paths[earlier:] if path not in ("/robots.txt", "/", "/sitemap.xml")]


def teasers(numbers, next_url=None):
    items = (f'<li><h2><a href="/s/{n}">{sentence(n, 7)}</a></h2><p>{sentence(-n)}</p></li>' for n in numbers)
    pager = f'<div class="pagination"><a rel="next" href="{next_url}">Next page</a></div>' if next_url else ""
    return f'<html lang="en"><title>Town</title><h1>Town</h1><ul>{"".join(items)}</ul>{pager}'


def any_story(handler):
    number = handler.path.removeprefix("/s/")
    handler.reply(article(number)) if number.isdigit() else handler.reply("<h1>Not found</h1>", 404)


def test_a_home_page_leads_to_every_story_and_the_next_crawl_fetches_only_new_ones(home, serve):
    server = serve({}, fallback=any_story)
    url, in_news = server.url, "<news:news><news:publication_date>2024-03-01</news:publication_date></news:news>"
    atom = "<feed xmlns='http://www.w3.org/2005/Atom'><entry><link href='/s/2?utm_source=feed'/></entry></feed>"
    feeds = '<link rel="alternate" type="application/rss+xml" href="/rss"><a href="/atom.xml">Atom</a>'
    server.routes |= {
        "/robots.txt": f"Sitemap: {url}/index.xml",
        "/": feeds + links("/town/", "/s/1#top", "/old", "/data"),
        "/old": redirect("/s/7"),
        "/data": reply("{}", Content_Type="application/json"),
        "/rss": rss("/s/1", f"{url}/s/3"),
        "/atom.xml": atom,
        "/index.xml": sitemap(f"{url}/news.xml", f"{url}/2024.xml.gz", f"{url}/plain.txt", root="sitemapindex"),
        "/news.xml": "\n<?xml version='1.0'?>" + sitemap((f"{url}/s/4", in_news)),
        "/2024.xml.gz": reply(
            gzip.compress(sitemap(f"{url}/s/5", f"{url}/s/7").encode()), Content_Type="application/gzip"
        ),
        "/plain.txt": reply(f"{url}/s/6\r\n", Content_Type="text/plain"),
        "/town/": teasers(range(10, 20), "/town/2"),
        "/town/2": teasers(range(20, 30)),
    }
    [first] = crawl([site(server)], home)
    assert sorted(stored(home)) == sorted(f"/s/{n}" for n in [*range(1, 8), *range(10, 30)])
    assert (first.new, first.failures, first.waiting) == (27, 0, 0)
    assert len(server.paths) == len(set(server.paths))

    before = len(server.paths)
    crawl([site(server)], home)
    assert not [path for path in server.paths[before:] if path.startswith(("/s/", "/old", "/town/2"))]

    # So much is new that some of it has already slid to the second page.
    server.routes |= {"/town/": teasers(range(40, 50), "/town/2"), "/town/2": teasers([50, *range(10, 19)])}
    server.routes |= {"/rss": rss("/s/8", "/s/1"), "/news.xml": sitemap((f"{url}/s/9", in_news))}
    before = len(server.paths)
    crawl([site(server)], home)
    stories = [path for path in server.paths[before:] if path.startswith("/s/")]
    assert sorted(stories) == sorted(f"/s/{n}" for n in [8, 9, *range(40, 51)])


def test_a_thread_is_joined_and_revisited_only_when_its_entry_changes(home, serve):
    forum = Forum(serve, posts=(3, 14, 4, 2, 3, 2, 3, 2))
    crawl([site(forum.server)], home)
    thread = stored(home)["/topic/1"]
    assert [(post.position - 1, post.text) for post in thread.posts] == forum.threads[1]
    assert (len(stored(home)), len(thread.snapshots)) == (8, 4)

    forum.post(1, 3)
    deleted = forum.threads[0].pop(1)
    forum.post(0, 2)
    forum.post(2)
    forum.server.routes["/topic/2"] = "<h1>This thread does not exist</h1>"
    before = len(forum.server.paths)
    [report] = crawl([site(forum.server)], home)
    skipping = ["/topic/1", "/topic/1?page=4", "/topic/1?page=5"]
    assert fetched_since(forum.server, before) == ["/topic/0", *skipping, "/topic/2"]
    assert (report.changed, report.dropped) == (2, {"deleted": 1})
    threads = stored(home)
    assert [post.text for post in threads["/topic/1"].posts] == [text for _, text in forum.threads[1]]
    assert [post.text for post in threads["/topic/0"].posts] == [
        text for _, text in sorted([deleted, *forum.threads[0]])
    ]
    assert len(threads["/topic/2"].posts) == 4


def test_articles_are_revisited_on_schedule_with_conditional_requests(home, database, serve):
    paper = Paper(serve, stories=9)
    crawl([site(paper.server)], home)
    first = stored(home)
    paper.pages["/story/0"] = paper.pages["/story/0"].replace("</p>", " And a correction.</p>", 1)
    paper.pages["/story/1"] = paper.pages["/story/1"].replace("All rights", "Another advert. All rights")
    paper.pages["/story/2"] = "<h1>Subscribe to continue</h1>"
    del paper.pages["/story/3"]

    due = site(paper.server, crawl={"revisit": ["0s", "1d"]})
    before = len(paper.server.paths)
    [report] = crawl([due], home)
    assert (report.changed, report.unchanged, report.dropped) == (1, 6, {"blocked": 1, "deleted": 1})
    assert sum(bool(headers["If-None-Match"]) for _, headers, _ in paper.server.requests[before:]) == 9
    now = stored(home)
    assert {path: record.revision for path, record in now.items() if record.body != first[path].body} == {"/story/0": 2}
    with database.reading() as connection:
        assert Records(connection).earlier_revisions(now["/story/0"]) == [first["/story/0"].to_dict()]

    before = len(paper.server.paths)
    crawl([due], home)
    assert fetched_since(paper.server, before) == []


@on_sqlite
def test_an_articles_pages_are_joined_but_not_the_next_story_nor_half_of_them(home, serve):
    def page(number, paragraphs, next_url=None):
        html = article(number, paragraphs=0).replace('"story-text">', f'"story-text">{paragraphs}')
        pager = f'<div class="pagination"><a rel="next" href="{next_url}">Next page</a></div>' if next_url else ""
        return html.replace("</article>", f"{pager}</article>")

    parts = ["".join(f"<p>{sentence(f'{part}{n}', 30)}.</p>" for n in range(3)) for part in "abcdef"]
    server = serve(
        {
            "/": links("/long", "/short", "/flaky", "/long?page=2"),
            "/long": page(1, parts[0], "/long?page=2"),
            "/long?page=2": page(1, parts[1]),
            "/short": page(2, parts[2], "/short?page=2"),
            "/short?page=2": page(3, parts[3]),
            "/flaky": page(4, parts[4], "/flaky?page=2"),
            "/flaky?page=2": in_turn(*[reply("", 500)] * 4, page(4, parts[5])),
        }
    )

    def paragraphs():
        return {path: record.body.count("\n") + 1 for path, record in stored(home).items()}

    crawl([site(server)], home)
    assert paragraphs() == {"/long": 6, "/short": 3}
    crawl([site(server)], home)
    assert paragraphs() == {"/long": 6, "/short": 3, "/flaky": 6}


@on_sqlite
def test_endless_sites_end_and_what_is_left_waits_for_the_next_crawl(home, serve):
    def calendar(handler):
        month = int(handler.path.partition("=")[2] or 0)
        handler.reply(
            f'<h1>Events</h1><a href="/?m={month - 1}">Back</a> <a rel="next" href="/?m={month + 1}">Next</a>'
        )

    def pager(handler):
        page = int(handler.path.partition("=")[2] or 1)
        listing = teasers(range(10 * page, 10 * page + 10), f"/?page={page + 1}")
        handler.reply(listing) if handler.path.partition("?")[0] == "/" else any_story(handler)

    def sitemaps(handler, numbers=count()):  # noqa: B008
        handler.reply(sitemap(f"http://{handler.headers['Host']}/{next(numbers)}.xml", root="sitemapindex"))

    tree = serve({}, fallback=lambda handler: handler.reply(links(f"{handler.path}1", f"{handler.path}2")))
    months, pages, nested = serve({}, fallback=calendar), serve({}, fallback=pager), serve({}, fallback=sitemaps)
    paper, forum = Paper(serve, "e", stories=12), Forum(serve, posts=(60, 2, 2, 2, 2, 2, 2, 2))
    bounded = [site(paper.server, "e", {"max_pages": 9}), site(forum.server, "f", {"max_pages": 17})]
    sites = [site(tree, "a", {"max_depth": 2}), site(months, "b"), site(pages, "c", {"max_list_pages": 3})]
    reports = crawl([*sites, site(nested, "d", sitemaps=f"{nested.url}/s.xml"), *bounded], home)

    assert fetched_since(tree, 0) == ["/1", "/2", "/21", "/22", "/11", "/12"]
    assert [report.stopped for report in reports] == [None] * 4 + [f"at crawl.max_pages ({n})" for n in (9, 17)]
    assert len(months.paths) < 30
    assert (reports[2].new, len(nested.paths)) == (30, 5)
    assert (reports[4].new, reports[4].waiting) == (7, 5)

    crawl(bounded, home)
    assert len(stored(home, sites=["e"])) == 12
    assert [len(thread.posts) for thread in stored(home, sites=["f"]).values()] == [60, 2, 2, 2, 2, 2, 2, 2]


@on_sqlite
def test_a_section_survives_a_wall_and_a_day_on_which_it_looks_like_an_article(home, serve):
    days = [reply("<h1>Access denied</h1>", 403), teasers(range(10)), article(99), teasers(range(11))]
    server = serve({"/": links("/town/"), "/town/": in_turn(*days)}, fallback=any_story)
    for _ in days:
        crawl([site(server, crawl={"revisit": 0})], home)
    assert stored(home).keys() >= {f"/s/{number}" for number in range(11)}


@on_sqlite
def test_a_portal_in_gbk_gives_its_stories_and_so_does_its_archive(home, serve):
    def page(title, body=f"<p>{'渡轮码头恢复通航，市民表示欢迎，冬季维修工程提前完成。' * 4}</p>" * 4):
        return reply(f'<meta charset="gb2312"><title>{title}</title><h1>{title}</h1>{body}'.encode("gbk"))

    server = serve(
        {
            "/robots.txt": "Sitemap: https://files.example.net/sitemap.xml",
            "/": page("青岚网", links("/list.asp?cat=本地", "/gywm.htm", "/moved", "/gone", "/rss.xml")),
            "/list.asp?cat=%B1%BE%B5%D8": teasers(range(10)),
            "/gywm.htm": page("关于我们"),
            "/moved": '<meta http-equiv="refresh" content="0; url=/s/10">',
            "/gone": reply('<meta http-equiv="refresh" content="5; url=/">页面不存在', 404),
            "/rss.xml": rss("/brief"),
            "/brief": page("简讯"),
            "/sitemap.xml": sitemap("/s/11"),
        },
        fallback=any_story,
    )
    [report] = crawl([site(server)], home)
    crawled = stored(home)
    assert sorted(crawled) == sorted(["/brief", *(f"/s/{number}" for number in range(12))])
    assert report.dropped == {"not found": 1, "not a story": 1}

    home.database_files[0].unlink()
    reextract(home, workers=1)
    assert stored(home) == crawled

from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.crawl.addresses import normalised
from newsloom.crawl.frontier import Frontier
from newsloom.crawl.index_leads import index_leads
from newsloom.crawl.leads import Rank
from newsloom.crawl.page_leads import Position, page_leads
from newsloom.errors import InputError
from newsloom.extractor.reader import Reader
from newsloom.ranker import Ranker
from newsloom.store.sites import add_site
from newsloom.store.snapshot import Snapshot
from newsloom.templates.site_file import Site
from tests.sites import rss, sentence, sitemap

URL = "https://example.org/"
NOW = datetime(2027, 1, 5, tzinfo=UTC)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        (" HTTPS://Example.ORG:443?utm_source=a&id=2&fbclid=x#top", "https://example.org/?id=2"),
        (f"/topic.php?t=1&sid={'a1' * 16}", "https://example.org/topic.php?t=1"),
        ("/news.php?sid=1234", "https://example.org/news.php?sid=1234"),
        ("/index.php?threads/ferry.12/", "https://example.org/index.php?threads/ferry.12/"),
        ("/a;jsessionid=ABC?b", "https://example.org/a?b"),
        ("/паром", "https://example.org/%D0%BF%D0%B0%D1%80%D0%BE%D0%BC"),
        ("mailto:desk@example.org", None),
        ("http://example.org:port/", None),
        ("/a" * 2000, None),
    ],
)
def test_an_address_has_one_spelling(link, expected):
    assert normalised(link, URL) == expected


@seeded
@given(st.text("/?&=#%:@.;[] aЯ\t8\0"), st.sampled_from(["", "http://", "http://a.org/", "//"]))
def test_normalising_twice_changes_nothing(text, start):
    if url := normalised(start + text, URL):
        assert normalised(url) == url


@seeded
@given(st.data(), st.sampled_from([rss("/a", "/b"), sitemap((f"{URL}a", "<lastmod>2024-03-01</lastmod>"), f"{URL}b")]))
def test_a_damaged_feed_or_sitemap_gives_links_or_a_cause(data, whole):
    start = data.draw(st.integers(0, len(whole)))
    damaged = (
        whole[:start]
        + data.draw(st.text('<>&;/"a:\0', max_size=4))
        + whole[data.draw(st.integers(start, len(whole))) :]
    )
    with suppress(InputError):
        assert all(lead.url.startswith("http") for lead in index_leads(damaged.encode(), URL, 0, NOW))


def test_a_sitemap_cannot_read_a_file_or_hide_a_query(tmp_path):
    (tmp_path / "secret").write_text("hunter2")
    xml = f'<!DOCTYPE urlset [<!ENTITY e SYSTEM "file://{tmp_path}/secret">]>' + sitemap(f"{URL}&e;")
    assert not any("hunter2" in lead.url for lead in index_leads(xml.encode(), URL, 0, NOW))
    sloppy = sitemap(f"{URL}?a=1&id=2", f"{URL}?a=1&amp;id=3", f"<![CDATA[{URL}?a=1&id=4]]>").encode()
    assert [lead.url for lead in index_leads(sloppy, URL, 0, NOW)] == [f"{URL}?a=1&id={n}" for n in (2, 3, 4)]


def test_a_time_such_as_two_hours_ago_is_a_change_only_if_it_is_after_our_visit(database):
    def leads(ago, at):
        row = '<tr><td><a class="topic-title" href="/topic/{}">{}</a></td><td>{} hours ago</td></tr>'
        rows = "".join(row.format(n, sentence(n, 7), ago if n == 0 else 9) for n in range(12))
        html = f'<html lang="en"><h1>Travel</h1><table><tr><th>Topic</th><th>Last post</th></tr>{rows}</table>'
        snapshot, reader = Snapshot(html.encode(), "a", f"{URL}forum", at), Reader(Ranker.shipped())
        page = snapshot.parse()
        return page_leads(Position(True, 0, 1), snapshot, page, reader.as_found(page), reader)

    site, now = Site(start_urls=URL), datetime.now(UTC)
    with database.writing() as connection:
        add_site(connection, site)
        (frontier := Frontier(site)).offer(connection, leads(2, now))
        while link := frontier.next(connection, with_known_hubs=True):
            frontier.fetched(connection, link, "thread")
        (frontier := Frontier(site)).offer(connection, leads(2, now + timedelta(minutes=20)))
        assert frontier.waiting(connection) == 0
        frontier.offer(connection, leads(2, now + timedelta(hours=3)))
        link = frontier.next(connection, with_known_hubs=True)
        assert (frontier.waiting(connection), link.url, link.rank) == (1, f"{URL}topic/0", Rank.NEWS)


ATOM = 'xmlns="http://www.w3.org/2005/Atom"'
SLOPPY_ITEMS = """<item><title>Fish &nbsp; & chips\x0b</title><link><![CDATA[/a?x=1&copy=2]]></link></item>
    <item><title/><link>/b?x=1&sect=2</link></item><item><guid>https://example.org/c</guid></item>
    <item><guid isPermaLink="false">https://example.org/?p=4</guid></item>"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("xml", "paths"),
    [
        (f'\n<?xml version="1.0"?><rss><channel>{SLOPPY_ITEMS}</channel></rss>', "c b?x=1&sect=2 a?x=1&copy=2"),
        (
            f"""<feed {ATOM} xml:base="/blog/"><entry xml:base="2026/">
            <link rel="replies" href="comments"/><link type="application/pdf" href="print"/>
            <link href="a"/></entry></feed>""",
            "blog/2026/a",
        ),
        (
            """<r:RDF xmlns="http://purl.org/rss/1.0/" xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
            <channel><link>/</link></channel><item><link>/a</link></item></r:RDF>""",
            "a",
        ),
        (
            """<b>Warning</b>: deprecated<rss version="0.91" xmlns:f="urn:f" xmlns:atom="urn:atom"><channel>
            <item><link>https://burner.example.net/1</link><f:origLink>/a</f:origLink></item>
            <item><title>1 < 2</title><atom:link rel="self" href="/rss"/><link>/b</link></item>
            <item><description>One<br>two</description><link>/c</link></item>
            <item><link>/d?x&amp;y</link></item></channel></rss>""",
            "c d?x&y b a",
        ),
        ('<!-- Made by <a href="/tool">a tool</a> -->' + sitemap(f"{URL}a&nbsp;z", f"{URL}?b&amp;c"), "a&nbsp;z ?b&c"),
        ('<s:urlset xmlns:s="urn:sitemap"><s:url><s:loc>/a</s:loc></s:url></s:urlset>', "a"),
    ],
    ids=["sloppy RSS", "Atom", "RDF", "old RSS", "commented sitemap", "prefixed sitemap"],
)
def test_feeds_and_sitemaps_as_sites_write_them(xml, paths, encoding):
    assert [lead.url.removeprefix(URL) for lead in index_leads(xml.encode(encoding), URL, 0, NOW)] == paths.split()

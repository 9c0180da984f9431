import socket
from collections import Counter
from datetime import datetime
from urllib.parse import urlsplit

import pytest

from newsloom.crawl.run import crawl
from newsloom.crawl.warc import read_snapshots, warc_files
from newsloom.home import Home
from newsloom.page import parse_page
from newsloom.templates.rules import apply_rules
from newsloom.templates.site_file import read_sites
from orchestration.sample import serve_sample
from orchestration.sample.render import render_site
from orchestration.sample.sites import sample_sites

SAMPLES = list(sample_sites())
each_site = pytest.mark.parametrize(("language", "sample"), SAMPLES, ids=[site.name for _, site in SAMPLES])


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    """Each site's file and its snapshots by path, by the site's name."""
    folder = tmp_path_factory.mktemp("sample")
    with serve_sample(folder / "sites"):
        sites = read_sites(folder / "sites")
        reports = crawl(sites, Home(folder))
    assert [report for report in reports if report.failures or report.error] == []
    snapshots = [snapshot for path in warc_files(folder / "snapshots") for snapshot in read_snapshots(path)]
    return {site.name: (site, {urlsplit(s.url).path: s for s in snapshots if s.site == site.name}) for site in sites}


@each_site
def test_rules_give_back_what_the_pages_were_made_from(crawled, language, sample):
    site, snapshots = crawled[sample.name]
    found = {path: apply_rules(site, parse_page(s.html, s.url, s.fetched_at)) for path, s in snapshots.items()}
    if not sample.feed:
        assert found.pop("/") is None
    assert set(found) == {story.path for story in sample.stories}
    assert {snapshot.language for snapshot in snapshots.values()} == {language.code}

    for story in sample.stories:
        values = found[story.path]
        published = datetime.fromisoformat(values.pop("published"))
        states_zone = story.published.isoformat().encode() in snapshots[story.path].html
        assert published == (story.published if states_zone else story.published.replace(tzinfo=None))
        assert values == {"title": story.title, "authors": story.authors, "body": "\n".join(story.body)}


@each_site
def test_pages_do_not_depend_on_the_port(crawled, language, sample):
    elsewhere = render_site(language, sample, "http://127.0.0.1:1")
    _, snapshots = crawled[sample.name]
    assert all(snapshot.html == elsewhere[path].body for path, snapshot in snapshots.items())


def test_every_language_group_has_sites_and_no_text_repeats():
    groups = Counter(lang.code if lang.code in {"zh-Hans", "zh-Hant", "en", "ru"} else "other" for lang, _ in SAMPLES)
    assert len(groups) == 5
    assert min(groups.values()) >= 4
    texts = [text for _, site in SAMPLES for story in site.stories for text in (story.title, *story.body)]
    assert len(set(texts)) == len(texts)


def test_the_servers_stop_with_the_block(crawled):
    for site, _ in crawled.values():
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", urlsplit(site.urls[0]).port))

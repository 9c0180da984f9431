import pytest

from newsloom.errors import InputError
from newsloom.templates.site_file import read_sites

START = "start_urls: https://news.example.org/\n"
FULL = """\
version: 1
name: 青岚日报
language: zh-Hans
start_urls: [https://news.example.org/]
feeds: [https://news.example.org/rss]
crawl: {max_pages: 50, delay: 2}
article:
  - {title: h1, body: "#story", drop: [.advert], may_lack: [authors]}
  - {title: //h2, published: "time::attr(datetime)"}
"""


def read(folder, text, name="site.yaml", encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    [site] = read_sites(folder)
    return site


def test_one_url_is_a_whole_site_file(tmp_path):
    site = read(tmp_path, START)
    assert (site.name, site.start_urls, site.article) == ("example.org", ("https://news.example.org/",), ())
    assert site.crawl.delay >= 1


@pytest.mark.parametrize(
    ("name", "newline", "encoding"),
    [("a.yaml", "\n", "utf-8"), ("a.yml", "\r\n", "utf-8-sig"), ("A.YAML", "\r\n", "utf-16")],
)
def test_reads_files_as_editors_save_them(tmp_path, name, newline, encoding):
    site = read(tmp_path, FULL.replace("\n", newline), name, encoding)
    assert (site.name, site.crawl.max_pages, site.feeds) == ("青岚日报", 50, ("https://news.example.org/rss",))
    assert [layout.title for layout in site.article] == ["h1", "//h2"]


def test_single_values_stand_for_lists(tmp_path):
    [layout] = read(tmp_path, START + "feeds:\narticle: {body: main, drop: aside, may_lack: authors}").article
    assert (layout.drop, layout.may_lack) == (("aside",), ("authors",))


def test_times_can_have_units(tmp_path):
    crawl = read(tmp_path, START + "crawl: {revisit: [2 days, 90, 1.5H, 30min], time_limit: 1h, delay: 2s}").crawl
    assert (crawl.revisit, crawl.time_limit, crawl.delay) == ((90, 1800, 5400, 172800), 3600, 2)


@pytest.mark.parametrize("text", ["crawl: {cookies: {id: hunter2: x}", "crawl: {cookies: [hunter2]}"])
def test_an_error_does_not_repeat_a_secret(tmp_path, text):
    with pytest.raises(InputError) as raised:
        read(tmp_path, START + text)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("typed", "code"),
    [("no", "no"), ("EN-gb", "en"), ("zh", "zh-Hans"), ("zh-CN", "zh-Hans"), ("zh_TW", "zh-Hant"), ("", None)],
)
def test_language_spellings(tmp_path, typed, code):
    assert read(tmp_path, f"{START}language: {typed}").language == code


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs start_urls, feeds or sitemaps"),
        ("name: x", "needs start_urls, feeds or sitemaps"),
        ("start_urls: [a", "not valid YAML"),
        ("start_urls: example.org", "starts with http"),
        ("feeds: file:///feed.xml", "starts with http"),
        ("start_urls: http://example.org:99999/", "starts with http"),
        ("start_urls:\n  https://example.org/a\n  https://example.org/b", "on a line of its own"),
        (START + "start_url: x", "start_url: Extra"),
        (START + "version: 2", "version"),
        (START + "language: Russian", "not a language code"),
        (START + "crawl: {delay: -1}", "crawl.delay"),
        (START + "article: {title: h1, author: b}", "author: Extra"),
        (START + "article: {title: '//h1['}", "title: the rule '//h1[' does not compile"),
        (START + "article: {body: 'p:nonsense'}", "does not compile"),
        (START + "article: {body: 'string(//p)[1]'}", "does not compile"),
        (START + "article: {body: 'count(//p)'}", "not text"),
        (START + "article:\n  title: h1\n  body: #story", "body: must be one XPath or CSS rule; put quotes"),
        (START + "article:\n  title: [itemprop=headline]", "put quotes"),
        (START + "article: {authors: b}", "needs a title or body rule"),
    ],
)
def test_errors_name_the_file_and_the_cause(tmp_path, text, cause):
    with pytest.raises(InputError) as raised:
        read(tmp_path, text)
    assert "site.yaml" in str(raised.value)
    assert cause in str(raised.value)


@pytest.mark.parametrize("url", ["https://ann:hunter2@example.org/", "ann:hunter2@example.org"])
def test_a_password_is_refused_and_not_repeated(tmp_path, url):
    with pytest.raises(InputError, match="password") as raised:
        read(tmp_path, f"start_urls: {url}")
    assert "hunter2" not in str(raised.value)


def test_two_files_with_one_name(tmp_path):
    (tmp_path / "a.yaml").write_text(START)
    (tmp_path / "b.yaml").write_text("feeds: https://www.example.org/rss")
    with pytest.raises(InputError, match=r"b\.yaml.*a\.yaml also describes example\.org"):
        read_sites(tmp_path)


def test_no_site_files_means_no_sites(tmp_path):
    (tmp_path / "notes.txt").write_text("to do")
    (tmp_path / "._site.yaml").write_bytes(b"\0")
    assert read_sites(tmp_path) == read_sites(tmp_path / "missing") == []


def test_a_file_in_place_of_the_folder(tmp_path):
    (tmp_path / "a.yaml").write_text(START)
    with pytest.raises(InputError, match="name the folder"):
        read_sites(tmp_path / "a.yaml")

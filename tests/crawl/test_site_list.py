import pytest

from newsloom.crawl.site_list import home_sites, named_sites
from newsloom.errors import InputError
from newsloom.home import Home

URLS = {"example.org": ("https://news.example.org/",), "example.com": ("https://example.com/a?b=1&c=2",)}
ONE, TWO = (urls[0] for urls in URLS.values())


@pytest.fixture
def read(tmp_path):
    def read_list(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return named_sites([str(tmp_path / name)], Home(tmp_path / "home"))

    return read_list


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", f"# Мои сайты, по одному в строке\r\n\r\n  {ONE}  # новости\r\n{TWO}\r\n{ONE}"),
        ("a.txt", f"news.example.org\n{TWO}\n"),
        ("a.CSV", f"Заметки,URL\nНовости острова,{ONE}\n,,\nФорум,{TWO}\n"),
        ("a.csv", f"sep=;\r\nМои сайты;\r\n\r\n Start_URL ;Notes\r\n{ONE};да, нет\r\n{TWO};\r\n"),
        ("a.csv", f'Список\n"Новости, остров",{ONE}\nФорум,"{TWO}"'),
        ("a.csv", f"Остров.рф,{ONE}\nForum.example,{TWO}"),
        ("a.tsv", f"Website\tOwner\nnews.example.org\tЯ\n{TWO}\tТы"),
        (
            "a.opml",
            f'<?xml version="1.0"?><opml><body><outline text="Папка"><outline htmlUrl="{ONE}"/><outline url="{TWO}"/>',
        ),
    ],
)
def test_lists_as_people_save_them(read, name, text, encoding):
    assert {site.name: site.start_urls for site in read(name, text, encoding)} == URLS


def test_a_name_saved_on_a_mac_is_the_same_name(read):
    assert [site.name for site in read("a.csv", "name,domain\nE\u0301cho,example.org")] == ["\u00c9cho"]


def test_a_list_can_give_feeds_names_and_languages(read):
    [row] = read("a.csv", f"name,url,RSS,language\n青岚日报,{ONE},{ONE}rss,zh_CN")
    assert (row.name, row.feeds, row.language) == ("青岚日报", (f"{ONE}rss",), "zh-Hans")
    [site] = read(
        "feeds.xml", f'<opml><outline xmlUrl="{ONE}a" htmlUrl="{ONE}"/><outline xmlUrl="feed:{ONE}b"/></opml>'
    )
    assert (site.start_urls, site.feeds) == ((ONE,), (f"{ONE}a", f"{ONE}b"))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", f"{ONE}\nthe other one", r"a.txt, line 2: .*'the other one' is not a URL"),
        (
            "a.txt",
            "https://me:hunter2@example.org/",
            r"line 1: start_urls.0: a URL cannot hold a user name or password$",
        ),
        ("a.csv", f"url,name\n{ONE},One\n,Two", "a.csv, row 3: needs start_urls"),
        ("a.csv", "name\nOne", "names no site"),
        ("a.txt", "", "names no site"),
    ],
)
def test_a_bad_list_is_named_with_its_line(read, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(name, text)


def test_a_url_takes_the_settings_of_its_hosts_site_file(tmp_path):
    home = Home(tmp_path)
    home.sites.mkdir()
    (home.sites / "one.yaml").write_text(f"name: Island\nstart_urls: {ONE}\ncrawl: {{cookies: {{id: x}}}}")
    (home.sites / "more.txt").write_text(TWO)
    own, other = named_sites([f"{ONE}sport"], home)[0], named_sites(["blog.example.org"], home)[0]
    assert (own.name, own.urls, list(own.crawl.cookies)) == ("Island", (f"{ONE}sport",), ["id"])
    assert (other.name, other.crawl.cookies) == ("example.org", {})
    assert [site.name for site in home_sites(home)] == ["Island", "example.com"]
    with pytest.raises(InputError, match=r"sites\.txt: No such file"):
        named_sites(["sites.txt"], home)


def test_both_domains_of_a_site_file_can_be_named(tmp_path):
    home = Home(tmp_path)
    home.sites.mkdir()
    (home.sites / "one.yaml").write_text(f"name: Island\nstart_urls: [{ONE}, https://example.com/]")
    assert [(site.name, site.urls) for site in named_sites([ONE, TWO], home)] == [("Island", (ONE, TWO))]


@pytest.mark.parametrize("stray", ["https://blog.example.org/", "http://news.example.org/"])
def test_a_list_cannot_send_a_site_files_cookies_to_another_host_or_without_https(tmp_path, stray):
    home = Home(tmp_path)
    home.sites.mkdir()
    (own := home.sites / "one.yaml").write_text(f"start_urls: {ONE}\ncrawl: {{cookies: {{id: x}}}}")
    (home.sites / "more.txt").write_text(stray)
    for names in ([str(home.sites)], [str(own), stray], [ONE, stray]):
        with pytest.raises(InputError, match=f"{stray} would get the cookies"):
            named_sites(names, home)

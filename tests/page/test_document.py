import gzip
from pathlib import Path

import pytest
from urllib3.util import parse_url

from newsloom.errors import InputError
from newsloom.page import NotHtmlError, PageLimitError, decode, parse_page
from newsloom.page.document import MAX_BYTES, MAX_ELEMENTS, MAX_UNCLOSED_FORMATTING

TEXTS = {
    "gb18030": "这座清代石拱桥将于下周一恢复行人通行，桥面青石板全部编号后按原位铺回，附近居民可绕行下游的新桥。",
    "big5": "有九十年歷史的燈塔本週六起首度開放，每天限額兩百人，民眾須事先上網預約，參觀時間約為二十分鐘。",
    "shift_jis": "港に残る築八十年のれんが倉庫が改修され、来月から市立図書館の分館として使われることになった。",
    "iso2022_jp": "港に残る築八十年のれんが倉庫が改修され、来月から市立図書館の分館として使われることになった。",
    "euc_kr": "주민들은 밤에도 안심하고 걸을 수 있도록 가로등을 충분히 설치해 달라고 군청에 요청했다.",
    "cp1251": "Каждое утро здесь выпускают около пятисот буханок, часть которых развозят по соседним деревням.",
    "utf-16": "Die Gemeinde trägt ein Drittel der Kosten.",
    "utf-8-sig": "Die Gemeinde trägt ein Drittel der Kosten.",
}


@pytest.mark.parametrize(("encoding", "text"), TEXTS.items(), ids=TEXTS)
def test_an_undeclared_encoding_is_detected(encoding, text):
    assert parse_page(f"<p>{text}</p>".encode(encoding)).blocks[0].text == text


@pytest.mark.parametrize(("encoding", "text"), TEXTS.items(), ids=TEXTS)
@pytest.mark.parametrize("statements", [2_000, 30_000])
def test_text_is_read_after_any_amount_of_ascii(encoding, text, statements):
    html = f"<title>{text[4:8]}</title><script>{'var a = 1; ' * statements}</script><p>{text * 3}</p>"
    assert decode(html.encode(encoding)) == html


@pytest.mark.parametrize(
    ("charset", "codec", "text"),
    [
        ("koi8-r", "koi8-r", "Я"),
        ("iso-8859-2", "iso-8859-2", "Śląsk"),
        ("iso-8859-7", "iso-8859-7", "Ά"),
        ("iso-8859-15", "iso-8859-15", "5 €"),
        ("iso-8859-1", "cp1252", "“5 €”"),
    ],
)
def test_a_charset_tag_decides_where_the_text_says_too_little(charset, codec, text):
    html = f'<!-- {"A long notice. " * 50} --><meta charset="{charset}"><p>{text}</p>'
    assert decode(html.encode(codec)) == html


def test_the_bytes_overrule_a_stale_charset_tag():
    html = f'<meta charset="gb2312"><p>{TEXTS["gb18030"]}</p>'
    assert decode(html.encode()) == html


def test_the_caller_overrules_the_bytes():
    assert decode("é".encode(), "latin-1") == "Ã©"
    with pytest.raises(InputError, match="unknown encoding: klingon"):
        decode(b"<p>", "klingon")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (" \r\n", "empty"),
        (b"%PDF-1.4 <a>", "PDF"),
        (b"GIF89a\x01\x00", "image"),
        (gzip.compress(b"<p>Hello</p>", mtime=0), "compressed"),
        ('{"html": "<p>Hello</p>"}', "JSON"),
        ('<?xml version="1.0"?><rss><channel/></rss>', "feed"),
        (bytes(range(1, 9)) * 50 + b"<a>", "binary"),
        ("Only words, and 1 < 2.", "no tags"),
        (None, "is None; give the page itself"),
        (Path("story.html"), "Path; give the page itself"),
        ("https://paper.example/story", "an address or a file's name"),
        ("saved pages/story.HTM", "an address or a file's name"),
    ],
)
def test_what_is_not_html_is_refused_with_the_cause(data, cause):
    with pytest.raises(NotHtmlError, match=cause):
        parse_page(data)


@pytest.mark.parametrize(
    ("piece", "limit", "cause"),
    [("x", MAX_BYTES, "bytes"), ("<br>", MAX_ELEMENTS, "element nodes"), ("<b>", MAX_UNCLOSED_FORMATTING, "nesting")],
)
def test_a_page_is_read_up_to_a_limit_and_refused_past_it(piece, limit, cause):
    opening = "<p>Hello</p><p hidden>"
    assert parse_page(opening + piece * (limit - len(opening))).blocks[0].text == "Hello"
    with pytest.raises(PageLimitError, match=cause):
        parse_page(opening + piece * (limit + 1))


def test_what_http_clients_hand_over_is_taken():
    page = parse_page(bytearray(b"<p>Hello</p>"), parse_url("https://paper.example/story"))
    assert (page.blocks[0].text, page.url) == ("Hello", "https://paper.example/story")
    with pytest.raises(InputError, match="fetched_at must be a datetime"):
        parse_page("<p>Hello</p>", fetched_at="2024-03-05")


def test_deep_nesting_keeps_its_text():
    assert [block.text for block in parse_page("<div>" * 20_000 + "<p>Hello</p>").blocks] == ["Hello"]

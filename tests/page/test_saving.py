import plistlib
from base64 import encodebytes
from datetime import datetime
from quopri import encodestring

import pytest

from newsloom.page import NotHtmlError, parse_page

URL = "https://paper.example/news/2024/03/the-bakery-opens-in-the-old-canteen?from=front"
TEXT = "Каждое утро здесь выпускают около пятисот буханок, часть которых развозят по соседним деревням."
HTML = f'<html lang="ru"><meta charset="windows-1251"><p class="lead">{TEXT}</p>'
SAVED_AT = datetime.fromisoformat("2024-03-05T23:30+01:00")
TRANSFERS = {"quoted-printable": encodestring, "base64": encodebytes, "binary": bytes}


def mhtml(transfer="quoted-printable", page_type="text/html"):
    def part(url, html):
        head = f"--cut\nContent-Type: {page_type}\nContent-Transfer-Encoding: {transfer}\nContent-Location: {url}\n\n"
        return head.encode() + TRANSFERS[transfer](html.encode("cp1251")) + b"\n"

    head = (
        f"From: <Saved by Blink>\nSnapshot-Content-Location: {URL}\nSubject: The bakery\n opens\n"
        "Date: Tue, 5 Mar 2024 23:30:00 +0100\nMIME-Version: 1.0\n"
        'Content-Type: multipart/related;\n\ttype="text/html";\n\tboundary="cut"\n\n'
    )
    parts = part(URL, HTML) + part("https://ads.example/", "<p>Buy now</p>")
    return (head.encode() + parts + b"--cut--\n").replace(b"\n", b"\r\n")


def web_archive(**resource):
    return plistlib.dumps({"WebMainResource": resource}, fmt=plistlib.FMT_BINARY)


SINGLE_FILE = f"""<!DOCTYPE html> <html><!--\r
 Page saved with SingleFile \r
 url: {URL} \r
 saved date: Tue Mar 05 2024 23:30:00 GMT+0100 (Central European Standard Time)\r
-->{HTML}"""
SAVED = {
    **{f"mhtml, {transfer}": (mhtml(transfer), SAVED_AT) for transfer in TRANSFERS},
    "mhtml, read as text": (mhtml().decode(), SAVED_AT),
    "Safari": (web_archive(WebResourceData=HTML.encode("cp1251"), WebResourceURL=URL), None),
    "complete": (f"<!DOCTYPE html>\n<!-- saved from url=({len(URL):04}){URL} -->\n{HTML}".encode("utf-16"), None),
    "SingleFile": (SINGLE_FILE.encode("utf-8-sig"), SAVED_AT),
}


@pytest.mark.parametrize(("saved", "fetched_at"), SAVED.values(), ids=SAVED)
def test_a_saved_page_gives_its_text_address_and_time(saved, fetched_at):
    page = parse_page(saved)
    assert ([block.text for block in page.blocks], page.url, page.fetched_at) == ([TEXT], URL, fetched_at)


def test_the_caller_overrules_what_the_browser_recorded():
    page = parse_page(mhtml(), "https://other.example/", datetime(2025, 1, 1))
    assert (page.url, page.fetched_at) == ("https://other.example/", datetime(2025, 1, 1))


def test_a_note_that_names_no_web_address_gives_none():
    assert parse_page(f"<!-- saved from url=(0014)about:internet -->{HTML}").url is None


@pytest.mark.parametrize("saved", [mhtml(page_type="image/png"), web_archive(), b"bplist00<p>"], ids=range(3))
def test_an_archive_without_a_page_is_refused(saved):
    with pytest.raises(NotHtmlError, match="no page in it"):
        parse_page(saved)

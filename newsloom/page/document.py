"""Bytes or text to a DOM, within limits that keep time and memory bounded."""

import re
from typing import cast

import chardet
import turbohtml

from newsloom.errors import InputError
from newsloom.page.errors import NotHtmlError, PageLimitError
from newsloom.page.saving import Origin, noted_origin, unpack

MAX_BYTES = 32_000_000
MAX_ELEMENTS = 150_000
# The parser's time grows with the square of this. Other nesting is harmless: it is flattened past 512 levels.
MAX_UNCLOSED_FORMATTING = 10_000

# Without the second, even a page that declares ISO-8859-2 or -7 would be read as some Windows code page.
_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO
_UNUSED_ON_THE_WEB = ("iso8859-3", "iso8859-10", "iso8859-14", "iso8859-16", "johab")
_OPENING = 1024
_CHARSET_TAG_REACH, _CHARSET_TAG_LENGTH = 4096, 128
_LONG_ASCII = re.compile(rb" [\t-\r -~]{64,}(?=[\t-\r -~]{32})")
_WHAT_TO_GIVE = "give the page itself as str or bytes, such as response.content or path.read_bytes()"
_SIGNATURES = {
    "a PDF file": "%PDF-",
    "an image": r".?PNG\r?\n|GIF8[79]a|.{1,6}JFIF|RIFF.{1,4}WEBP",
    "compressed data": "\x1f|PK\x03\x04",
    "JSON": r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])',
    "a feed or sitemap": r"\s*(?:<\?[^>]*>\s*)*<(?:rss|feed|urlset|sitemapindex)\b",
}
_ADDRESS = re.compile(r"\s*(?:https?://\S+|[^\n]+\.[a-z]?html?)\s*", re.IGNORECASE)
_DOCTYPE = re.compile(r"\s*<(?:!doctype )?html", re.IGNORECASE)
_CONTROL = re.compile("[\x01-\x08\x0e-\x1a]")
_START_TAG = re.compile("<[a-zA-Z]")
_FORMATTING_TAG = re.compile(r"<(/?)(?:b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)[\s/>]", re.IGNORECASE)


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a page. Its own charset tag is often stale, so the bytes decide unless `encoding` is given."""
    if not encoding:
        encoding = chardet.detect(
            _without_long_ascii(data),
            encoding_era=_ERAS,
            exclude_encodings=_UNUSED_ON_THE_WEB,
            prefer_superset=True,
            max_bytes=MAX_BYTES,
        )["encoding"]
    try:
        return data.decode(encoding or "utf-8", errors="replace")
    except LookupError as error:
        raise InputError(f"unknown encoding: {encoding}") from error


def _without_long_ascii(data: bytes) -> bytes:
    """The detector weighs only the start of what it is given, where scripts and styles would crowd out the text."""
    past_tag = data[:_CHARSET_TAG_REACH].lower().rfind(b"charset") + _CHARSET_TAG_LENGTH
    return data[:past_tag] + _LONG_ASCII.sub(b" ", data[past_tag:])


def parse_document(html: str | bytes, encoding: str | None = None) -> tuple[turbohtml.Document, Origin]:
    """The DOM, and whatever a browser that saved the page recorded of it."""
    html = bytes(html) if isinstance(html, bytearray | memoryview) else html
    if not isinstance(html, str | bytes):
        given = "None" if html is None else f"a {type(html).__name__}"
        raise NotHtmlError(f"not HTML: the input is {given}; {_WHAT_TO_GIVE}")
    if len(html) > MAX_BYTES:
        raise PageLimitError(f"the page is past the limit of {MAX_BYTES:,} bytes")
    html, origin = unpack(html)
    if isinstance(html, bytes):  # Decoding can garble a signature.
        _refuse_other_formats(html[:_OPENING].decode("latin-1"))
    text = (html if isinstance(html, str) else decode(html, encoding)).removeprefix("\ufeff")
    _require_html(text)
    _require_few_tags(text)
    document = turbohtml.parse(text, positions=False, allow_declarative_shadow_roots=False)
    # Repairing misnested tags makes elements that the source does not have.
    _require_few_elements(int(cast(float, document.xpath("count(//*)"))))
    return document, origin or noted_origin(text)


def _require_html(text: str) -> None:
    if not text or text.isspace():
        raise NotHtmlError("not HTML: the input is empty")
    opening = text[:_OPENING]
    if _DOCTYPE.match(opening):
        return
    _refuse_other_formats(opening)
    if len(_CONTROL.findall(opening)) > len(opening) / 20:
        raise NotHtmlError("not HTML: the input is binary data")
    if not _START_TAG.search(text):
        if text == opening and _ADDRESS.fullmatch(text):
            raise NotHtmlError(f"not HTML: the input is an address or a file's name; {_WHAT_TO_GIVE}")
        raise NotHtmlError("not HTML: the input has no tags")


def _refuse_other_formats(opening: str) -> None:
    for name, signature in _SIGNATURES.items():
        if re.match(signature, opening, re.DOTALL):
            raise NotHtmlError(f"not HTML: the input is {name}")


def _require_few_tags(text: str) -> None:
    tags_at_most = text.count("<")
    if tags_at_most > MAX_ELEMENTS:
        _require_few_elements(_START_TAG.subn("", text)[1])
    slashes = _FORMATTING_TAG.findall(text) if tags_at_most > MAX_UNCLOSED_FORMATTING else []
    if slashes.count("") - slashes.count("/") > MAX_UNCLOSED_FORMATTING:
        raise PageLimitError(f"the page is past the nesting limit of {MAX_UNCLOSED_FORMATTING:,} unclosed inline tags")


def _require_few_elements(count: int) -> None:
    if count > MAX_ELEMENTS:
        raise PageLimitError(f"the page is past the limit of {MAX_ELEMENTS:,} element nodes")
